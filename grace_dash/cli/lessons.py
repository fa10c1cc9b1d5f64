"""`grace-dash lessons`: check what lesson files claim."""

import argparse
from pathlib import Path

from grace_dash.errors import InputError
from grace_dash.learn import lesson_files, read_lesson


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", type=Path, metavar="PATH", help="a lesson file, or a folder of them")


def run(arguments: argparse.Namespace) -> int:
    """Exits 1 when a claim is false."""
    paths = lesson_files(arguments.path) if arguments.path.is_dir() else [arguments.path]
    if not paths:
        raise InputError(f"There is no .toml file in {arguments.path}.")
    failed = False
    for path in paths:
        lesson = read_lesson(path)
        wrong = lesson.false_claims()
        count = len(lesson.start.claims) + len(lesson.end.claims)
        print(f"{path.name}: {count - len(wrong)} of {count} claims hold", *wrong, sep="\n  ")
        failed |= bool(wrong)
    return int(failed)
