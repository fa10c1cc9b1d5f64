"""Questions about a class: what its members agree on, how to narrow it, and how a causal graph fits."""

from grace_dash.curation.asking import Question, questions
from grace_dash.curation.comparison import Comparison, Disagreement, Penalty, compare, disagreement
from grace_dash.curation.conflicts import Conflict, conflict
from grace_dash.curation.explanation import Explanation, explain
from grace_dash.curation.factoring import Choice, choices
from grace_dash.curation.hypothesis import Assessment, assess
from grace_dash.curation.marks import mark_of, marked_rows, row_of, with_mark
from grace_dash.curation.narrowing import agreeing, narrow, only_adds_known, with_known
from grace_dash.curation.near_misses import Overturned, RateCost, Survival, rate_profile, survival
from grace_dash.curation.selection import select
from grace_dash.curation.shares import Consensus, EdgeShare, consensus
from grace_dash.curation.times import rate_label, step_time

__all__ = [
    "Assessment",
    "Choice",
    "Comparison",
    "Conflict",
    "Consensus",
    "Disagreement",
    "EdgeShare",
    "Explanation",
    "Overturned",
    "Penalty",
    "Question",
    "RateCost",
    "Survival",
    "agreeing",
    "assess",
    "choices",
    "compare",
    "conflict",
    "consensus",
    "disagreement",
    "explain",
    "mark_of",
    "marked_rows",
    "narrow",
    "only_adds_known",
    "questions",
    "rate_label",
    "rate_profile",
    "row_of",
    "select",
    "step_time",
    "survival",
    "with_known",
    "with_mark",
]
