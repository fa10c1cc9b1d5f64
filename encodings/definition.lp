% The definition of undersampling, one step of time at a time, on top of rate_free.lp.
% Ground step(2), step(3), … in turn. G fits at rate t just when misfit(t) is false.
% Further input: near(X, Y), the pairs that a walk no longer than the rate can join.
#defined near/2.

walk(Source, Target, 1) :- edge(Source, Target).
cousins(Node, Node, 1) :- joined(Node, Node).

% The caller makes assumptions on overrun and misfit, so they exist even where no rule can derive them.
#external never.
overrun(1) :- never.

#program step(t).

% A walk of t steps is an edge and then a walk of t-1.
walk(Source, Target, t) :- edge(Source, Middle), walk(Middle, Target, t-1), near(Source, Target).

% Two nodes are joined at rate t when they are children of one node, or of two nodes joined at rate t-1.
aunt(Parent, Other, t) :- cousins(Parent, Partner, t-1), edge(Partner, Other).
linked(Child, Other, t) :- joined_next(Child, Other), Child < Other, edge(Parent, Child), aunt(Parent, Other, t).
cousins(Child, Other, t) :- linked(Child, Other, t), joined(Child, Other).
cousins(Other, Child, t) :- linked(Child, Other, t), joined(Child, Other).
cousins(Node, Node, t) :- joined(Node, Node).

% Bidirected edges only accumulate, so one too many rules out rate t and every higher rate.
% So does a walk of t steps between nodes that are not near.
overrun(t) :- linked(Child, Other, t), not joined(Child, Other).
overrun(t) :- edge(Source, Middle), walk(Middle, Target, t-1), not near(Source, Target).
overrun(t) :- overrun(t-1).

% Any difference from the measured graph is a misfit.
misfit(t) :- overrun(t).
misfit(t) :- walk(Source, Target, t), not directed(Source, Target).
misfit(t) :- directed(Source, Target), not walk(Source, Target, t).
misfit(t) :- joined(Child, Other), Child < Other, not linked(Child, Other, t).

#program beyond(t).

% Whether G could fit at some rate above t, and fit differently there than at t. It cannot when spent(t) holds.
% One query of this kind spares the grounding and the search of all the higher rates.
spent(t) :- overrun(t).

% At a higher rate u, D is G^(u-t) followed by G^t, and also G^t followed by G^(u-t). So G^(u-t) has no pair that
% gives an unmeasured edge with a walk of t steps before or after it, and its other pairs must give all of D.
barred(Source, Target, t) :- near(Source, Target), walk(Target, After, t), not directed(Source, After).
barred(Source, Target, t) :- near(Source, Target), walk(Before, Source, t), not directed(Before, Target).
begins(Source, Target, t) :-
    directed(Source, Target), walk(Source, Middle, t), near(Middle, Target), not barred(Middle, Target, t).
ends(Source, Target, t) :-
    directed(Source, Target), walk(Middle, Target, t), near(Source, Middle), not barred(Source, Middle, t).
spent(t) :- directed(Source, Target), not begins(Source, Target, t).
spent(t) :- directed(Source, Target), not ends(Source, Target, t).

% Each rate's graph follows from the one before, so once a step changes nothing, no later step does.
changing(t) :- walk(Source, Target, t), not walk(Source, Target, t-1).
changing(t) :- walk(Source, Target, t-1), not walk(Source, Target, t).
changing(t) :- cousins(Child, Other, t), not cousins(Child, Other, t-1).
spent(t) :- not changing(t).
