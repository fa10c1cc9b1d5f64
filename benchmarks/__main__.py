"""Run benchmarks on fresh seeds, and print a table for each."""

import argparse
import secrets
from importlib import import_module

from benchmarks.table import markdown


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("topics", nargs="+", metavar="TOPIC")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6), help="default: a fresh one")
    parser.add_argument("--quick", action="store_true", help="fewer cases, to check that all of it runs")
    arguments = parser.parse_args()
    for topic in arguments.topics:
        rows = import_module(f"benchmarks.{topic}").run(arguments.seed, arguments.quick)
        print(f"\n## {topic} (seed {arguments.seed})\n\n{markdown(rows)}", flush=True)


if __name__ == "__main__":
    main()
