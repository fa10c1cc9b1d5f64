"""The solver: the only importer of clingo."""
