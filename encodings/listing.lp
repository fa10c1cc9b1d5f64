% Hands each model's edges over as a few numbers, which is many times faster than as symbols.
% Input: open(Source, Target, Level, Bit), a different bit for every undecided edge.
#defined open/4.

% A model's cost at each level spells out which of that level's edges it has. Nothing is minimised.
:~ edge(Source, Target), open(Source, Target, Level, Bit). [Bit@Level]

% Every level has a cost, even when the program rules out all of its edges.
:~ open(_, _, Level, 1). [0@Level]
:~ . [0@0]
