"""The tabs of the results pane that question a class. Each has a NAME, a TITLE, `layout` and `register`."""

from grace_dash.ui.curation import compare, consensus, hypothesis, near_misses, questions

TABS = (consensus, questions, compare, hypothesis, near_misses)
