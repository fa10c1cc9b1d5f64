"""The ids that panels share. Each is a `dcc.Store` in the shell, so every page can use it."""

PROBLEM = "problem"
"""The `grace-dash/1` document being edited. None until the page has loaded it. Only the editor writes it."""

INCOMING = "incoming"
"""Set to `{"problem": document}` to replace the work, undoably, and show Explore.

With `"solve": True` it is also solved.
"""

FOCUS = "focus"
"""The names of the chosen nodes, whose neighbourhood the views show. Empty for the whole graph."""

RUN = "run"
"""`{"id", "revision"}` of the run on screen, or None."""

SOLVE_REQUEST = "solve-request"
"""Set to `{"at": a new number}`, with any settings beside it, to solve the current problem."""

PAGE = "page"
"""The page on show: "explore", "data" or "learn"."""

THEME = "theme"
"""The colour scheme on show: "light" or "dark"."""
