% What makes measurement.lp and cost.lp a program for people.
% Input: name(Node, Text), and `exact` to admit no misfit.
#defined exact/0.

% An exact fit contradicts the measured graph nowhere.
:- exact, misfit(_, _, _, _).

% A model is shown as its rate and its causal edges, by name.
#show rate/1.
#show causes(From, To) : edge(Source, Target), name(Source, From), name(Target, To).
