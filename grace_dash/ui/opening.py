"""Reading an uploaded file for Explore."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import PurePath
from typing import Any

import numpy as np
from flask import request

from grace_dash import formats
from grace_dash.figures.labels import lettering
from grace_dash.formats.reading import CHOICES
from grace_dash.problem import Problem
from grace_dash.ui import session

_ANSWERS = (*CHOICES, "threshold", "pick")
"""The options that a browser may set as text. The others would name files on the server."""
_CROWDED, _ROOM = 20, 76


def read(form: Mapping[str, str]) -> dict[str, Any]:
    """What the upload `file` holds, or the question that it raises. The form has the answers so far.

    The upload `bidirected` is an optional second matrix, and `current` is the problem on screen, with just
    its nodes and known edges, for a knowledge file to add to.
    """
    uploads = {key: formats.Upload(part.filename or key, part.read()) for key, part in request.files.items()}
    file, current = uploads["file"], formats.load(uploads["current"].data, "current.json").problem
    options = {option: form[option] for option in _ANSWERS if option in form}
    try:
        reading = formats.load(
            file.data, file.name, current=current, bidirected=uploads.get("bidirected"), **options
        )
    except formats.AmbiguityError as doubt:
        return {"question": doubt.question, "option": doubt.option, "choices": list(doubt.choices.items())}
    problem = replace(
        reading.problem,
        title=reading.problem.title or PurePath(file.name).stem,
        positions=in_pixels(reading.problem),
    )
    return {
        "kind": reading.kind,
        "problem": problem.to_dict(),
        "notices": reading.notices,
        "run": session.adopt(reading.result) if reading.result else None,
    }


def in_pixels(problem: Problem) -> Mapping[str, tuple[float, float]]:
    """The problem's positions, spread out if they are in small units, as DAGitty's are.

    >>> in_pixels(Problem.from_dict({"nodes": ["A", "B"], "positions": {"A": [0, 0], "B": [0, 0.5]}}))
    {'A': (0, 0), 'B': (0, 110)}
    """
    if len(problem.positions) < 2:
        return problem.positions
    from scipy.spatial import KDTree

    points = np.array(list(problem.positions.values()))
    gap = np.median(KDTree(points).query(points, k=2)[0][:, 1])
    if gap >= _CROWDED:
        return problem.positions
    if gap < 1e-9:
        return {}
    scale = (max(lettering(name)[1] for name in problem.nodes) + _ROOM) / gap
    return {name: (round(x * scale), round(y * scale)) for name, (x, y) in problem.positions.items()}
