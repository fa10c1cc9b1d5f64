"""A result as files for other people and programs: its members, its edge shares, and a report."""

from grace_dash.publish.methods import methods
from grace_dash.publish.report import report
from grace_dash.publish.tables import TABLE_FORMATS, members, shares

__all__ = ["TABLE_FORMATS", "members", "methods", "report", "shares"]
