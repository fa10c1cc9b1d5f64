% What holds for every member at a rate u of 2 or more, whatever u is.
% G is the causal graph, D = G^u the measured directed edges, and S the measured bidirected edges plus the
% pair of each node with itself. Input, over node numbers:
%   directed(X, Y)      D
%   joined(X, Y)        S, in both orders
%   joined_next(X, Y)   S at rate u+1, which is S plus the pairs with a common parent in D
%   merging(X, Y)       the pairs with a common child in D, in both orders
%   candidate(X, Y)     the edges that G may have, and required(X, Y), those that it must have
#defined directed/2. #defined joined/2. #defined joined_next/2. #defined merging/2.
#defined candidate/2. #defined required/2.

edge(Source, Target) :- required(Source, Target).
{ edge(Source, Target) } :- candidate(Source, Target).

% A walk of u+1 steps is one step and then u, and it is also u steps and then one: G·D = D·G.
step_first(Source, Target) :- edge(Source, Middle), directed(Middle, Target).
step_last(Source, Target) :- directed(Source, Middle), edge(Middle, Target).
:- step_first(Source, Target), not step_last(Source, Target).
:- step_last(Source, Target), not step_first(Source, Target).

% Two children of one node have a hidden common cause, one step back.
:- edge(Parent, Child), edge(Parent, Other), Child < Other, not joined(Child, Other).

% Two parents of a node both reach, in u steps, whatever that node reaches in u-1.
leads_on(Node) :- directed(Node, _).
:- edge(Parent, Child), edge(Other, Child), Parent < Other, leads_on(Child), not merging(Parent, Other).

% The pairs joined at rate u+1 are just the children of pairs joined at rate u.
beside(Parent, Other) :- joined(Parent, Partner), edge(Partner, Other).
:- edge(Parent, Child), beside(Parent, Other), Child < Other, not joined_next(Child, Other).
explained(Child, Other) :- joined_next(Child, Other), Child < Other, edge(Parent, Child), beside(Parent, Other).
:- joined_next(Child, Other), Child < Other, not explained(Child, Other).

% A walk has a first step and a last one.
:- leads_on(Node), not edge(Node, _).
:- directed(_, Node), not edge(_, Node).

% Edges are read as costs (listing.lp), not as symbols.
#show.
