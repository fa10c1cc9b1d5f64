% The cost of a causal graph and its measurement: Equation 1 of the paper, and the priors.
% Input, over node numbers:
%   wanted(Kind, X, Y, Weight)    the weight is paid when this edge does not hold
%   unwanted(Kind, X, Y, Weight)  the weight is paid when it does
% Kind is directed or bidirected (X < Y) for a measured pair, and causal for a prior.
#defined wanted/4. #defined unwanted/4.

% A prior speaks of the causal graph itself.
holds(causal, Source, Target) :- edge(Source, Target).

% A misfit is a wanted edge that does not hold, or an unwanted one that does.
misfit(Kind, X, Y, Weight) :- wanted(Kind, X, Y, Weight), not holds(Kind, X, Y).
misfit(Kind, X, Y, Weight) :- unwanted(Kind, X, Y, Weight), holds(Kind, X, Y).

% Every misfit is paid. The kind is part of the tuple, so that two equal weights on one pair both count.
:~ misfit(Kind, X, Y, Weight). [Weight, Kind, X, Y]
