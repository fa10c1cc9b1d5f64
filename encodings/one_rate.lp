% For proofs with measurement.lp and cost.lp.
% Graphs with the same misfits cost the same, so a search for a cheaper graph needs only one of them.
#project misfit/4.
