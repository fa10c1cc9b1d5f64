% Shows each causal edge as one number, its place in the matrix. Input: size(Nodes).
#show.
#show Source * Nodes + Target : edge(Source, Target), size(Nodes).
