"""Run benchmarks on fresh seeds, and print a table for each."""

import argparse
import secrets
from importlib import import_module
from pathlib import Path

from benchmarks import plots
from benchmarks.table import markdown
from grace_dash.solver import warm_up

GROUPS = {
    "solver": ["peers", "families", "authors", "scale", "ablation", "noisy"],
    "features": ["solving", "editing", "browsing", "curation", "learning", "estimating", "files"],
    "service": ["load", "cohort"],
}
TOPICS = [*GROUPS["solver"], "accuracy", *GROUPS["features"], *GROUPS["service"]]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("topics", nargs="*", metavar="TOPIC", help=f"{', '.join([*GROUPS, *TOPICS])} (all)")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6), help="default: a fresh one")
    parser.add_argument("--quick", action="store_true", help="fewer cases, to check that all of it runs")
    parser.add_argument("--plots", type=Path, metavar="FOLDER", help="save the plots there")
    arguments = parser.parse_args()
    topics = [topic for name in arguments.topics or TOPICS for topic in GROUPS.get(name, [name])]
    if unknown := set(topics) - set(TOPICS):
        parser.error(f"unknown topic: {', '.join(sorted(unknown))}")
    plots.folder = arguments.plots
    warm_up()  # so that no topic pays for compiling
    for topic in topics:
        rows = import_module(f"benchmarks.{topic}").run(arguments.seed, arguments.quick)
        print(f"\n## {topic} (seed {arguments.seed})\n\n{markdown(rows)}", flush=True)


if __name__ == "__main__":
    main()
