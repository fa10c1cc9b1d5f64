"""Exact search as equations between Boolean matrices, solved by clause learning on a row to a word."""
