% What nearest search adds to nearest.lp in order to read its models. Input: size(Nodes).

% An edge is shown as one number, its place in the matrix.
#show.
#show Source * Nodes + Target : edge(Source, Target), size(Nodes).

% Graphs with the same misfits cost the same, so a search for a cheaper graph needs only one of them.
#project misfit/4.
