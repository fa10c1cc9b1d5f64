"""`grace-dash batch`."""

import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from grace_dash import formats
from grace_dash.cli.settings import add_settings_arguments, settings_from, with_rates
from grace_dash.cli.source import add_reading_arguments, as_flags, reading_options
from grace_dash.cli.working import add_work_arguments, configuration, end_on_terminate
from grace_dash.errors import InputError
from grace_dash.runs import Batch, Subject
from grace_dash.runs.batch import TABLES


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="problem files, or folders of them")
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="FOLDER", help="where results and tables go"
    )
    add_settings_arguments(parser)
    add_reading_arguments(parser)
    add_work_arguments(parser)


def run(arguments: Namespace) -> int:
    """Exit with 2 if any file had no answer, once all the others are done."""
    options = reading_options(arguments)

    def read(content: bytes, name: str) -> formats.Reading:
        try:
            reading = formats.load(content, name, **options)
        except formats.AmbiguityError as doubt:
            raise InputError(as_flags(doubt)) from None
        return replace(reading, problem=with_rates(reading.problem, arguments.min_rate, arguments.max_rate))

    batch = Batch(arguments.files, arguments.output, settings_from(arguments), read)
    reused = 0

    def progress(subject: Subject, earlier: bool) -> None:
        nonlocal reused
        reused += earlier
        if subject.message and not earlier:
            file = batch.files[subject.name]
            bar.write(f"{file}: {subject.message.removeprefix(f'{file.name}: ')}", file=sys.stderr)
        bar.update()

    end_on_terminate()
    try:
        with tqdm(
            total=len(batch.files), unit="subject", mininterval=0.1 if sys.stderr.isatty() else 10
        ) as bar:
            subjects = batch.run(configuration(arguments), progress)
    except KeyboardInterrupt:
        print("Stopped. The same command picks up from here.", file=sys.stderr)
        raise
    endings = Counter(subject.ending for subject in subjects)
    counts = ", ".join(f"{count:,} {ending}" for ending, count in endings.most_common())
    print(f"Subjects: {counts}." + (f" Kept from an earlier run: {reused:,}." if reused else ""))
    print(f"The results are in {arguments.output}, with the tables {' and '.join(TABLES)}.")
    return 2 if any(subject.status == "error" for subject in subjects) else 0
