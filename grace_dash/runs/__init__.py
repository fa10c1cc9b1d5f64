"""Background work: solves in worker processes, here or on other machines, and their stored results."""

from grace_dash.runs.batch import Batch
from grace_dash.runs.cohort import Group, Subject, group
from grace_dash.runs.config import Config
from grace_dash.runs.service import Runs
from grace_dash.runs.store import Run

__all__ = ["Batch", "Config", "Group", "Run", "Runs", "Subject", "group"]
