"""Plots of benchmark results. They are saved when the runner is given a folder for them."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

folder: Path | None = None

Groups = Mapping[str, Sequence[float]]

_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#882255", "#000000")


def dots(name: str, title: str, unit: str, series: Mapping[str, Groups], log: bool = True) -> None:
    """One dot for each case and a bar at the median, by group along the axis and by series in colour."""
    if folder is None:
        return
    from matplotlib.figure import Figure

    labels = list(dict.fromkeys(label for groups in series.values() for label in groups))
    figure = Figure(figsize=(max(6.5, 0.8 * len(labels)), 3.4), layout="constrained")
    axes = figure.subplots()
    width = 0.8 / len(series)
    for place, (legend, groups) in enumerate(series.items()):
        colour = _COLOURS[place]
        for number, (label, values) in enumerate(groups.items()):
            middle = labels.index(label) - 0.4 + (place + 0.5) * width
            across = middle + np.linspace(-0.25, 0.25, len(values)) * width
            axes.plot(across, values, "o", color=colour, ms=3, alpha=0.6, label=None if number else legend)
            axes.hlines(np.median(values), middle - 0.4 * width, middle + 0.4 * width, color=colour)
    axes.set(title=title, ylabel=unit, yscale="log" if log else "linear")
    axes.set_xticks(range(len(labels)), labels, fontsize=8)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", alpha=0.25)
    if len(series) > 1:
        figure.legend(loc="outside lower center", ncols=min(len(series), 3), frameon=False, fontsize=9)
    folder.mkdir(parents=True, exist_ok=True)
    figure.savefig(folder / f"{name}.png", dpi=110)
