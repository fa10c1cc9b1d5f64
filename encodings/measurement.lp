% A causal graph and what is measured of it, straight from the definition of undersampling.
% Input, over node numbers:
%   allowed(Rate)    the rates to choose from
%   candidate(X, Y)  the edges that the causal graph may have, and required(X, Y), those that it must have
#defined candidate/2. #defined required/2.

% A model is one causal graph, measured at one rate.
edge(Source, Target) :- required(Source, Target).
{ edge(Source, Target) } :- candidate(Source, Target).
{ rate(Rate) : allowed(Rate) } = 1.

% A walk of fewer steps than the rate starts between two samples, at a time that is not measured.
hidden(1..Rate-1) :- rate(Rate).

% A longer walk is a shorter one and then an edge.
walk(Source, Target, 1) :- edge(Source, Target).
walk(Source, Target, Steps+1) :- walk(Source, Middle, Steps), edge(Middle, Target), hidden(Steps).

% X -> Y is measured when a walk of exactly as many steps as the rate leads from X to Y.
holds(directed, Source, Target) :- walk(Source, Target, Rate), rate(Rate).

% X <-> Y is measured when walks of one length lead to both from one unmeasured cause.
holds(bidirected, First, Second) :-
    walk(Cause, First, Steps), walk(Cause, Second, Steps), First < Second, hidden(Steps).
