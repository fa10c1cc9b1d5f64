% Finds the edges that some model has, and those that some model lacks, by brave reasoning.
% Uses open/4 of listing.lp. The caller releases unseen/3 once it has a witness.
#program consensus.

#external unseen(0..1, Source, Target) : open(Source, Target, _, _). [true]

% A model is news when it has (1) or lacks (0) an edge as no earlier model did.
news(1, Source, Target) :- unseen(1, Source, Target), edge(Source, Target).
news(0, Source, Target) :- unseen(0, Source, Target), not edge(Source, Target).
novel :- news(_, _, _).

% The caller makes assumptions on this atom, so it exists even where no rule can derive it.
#external never.
novel :- never.

#show news/3.
