% Stands in for measurement.lp at every rate from 2 on, with rate_free.lp and cost.lp.
% The measurement is guessed, and tied to the causal graph only by what holds whatever the rate. So every
% graph is a model together with its true measurement, at its true cost. A few models are no more than that.
% Input: size(Nodes), and most(Cost), which no model of interest exceeds.
node(0..Nodes-1) :- size(Nodes).

% A pair that outweighs the whole allowance is measured as given. Any other may be measured either way.
holds(Kind, X, Y) :- wanted(Kind, X, Y, Weight), Kind != causal, most(Cost), Weight > Cost.
barred(Kind, X, Y) :- unwanted(Kind, X, Y, Weight), most(Cost), Weight > Cost.
{ holds(directed, X, Y) } :- node(X), node(Y), not barred(directed, X, Y).
{ holds(bidirected, X, Y) } :- node(X), node(Y), X < Y, not barred(bidirected, X, Y).

% The input of rate_free.lp follows from that measurement.
directed(X, Y) :- holds(directed, X, Y).
joined(X, Y; Y, X) :- holds(bidirected, X, Y).
joined(X, X) :- node(X).
joined_next(X, Y) :- joined(X, Y).
joined_next(X, Y) :- directed(Parent, X), directed(Parent, Y), X < Y.
merging(X, Y) :- directed(X, Child), directed(Y, Child), X < Y.

% The allowance is a constraint, not a bound on optimisation, so that what clingo learns is kept.
:- most(Cost), #sum { Weight, Kind, X, Y : misfit(Kind, X, Y, Weight) } > Cost.

% One measurement of each causal graph is enough.
#project edge/2.
