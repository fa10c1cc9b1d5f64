"""The input files of a batch, and a different name for each."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from grace_dash.formats.files import PathLike, matching


def expand(sources: Iterable[PathLike]) -> Iterator[Path]:
    """Files, the files in folders, and the matches of patterns."""
    for source in map(Path, sources):
        if source.is_dir():
            yield from sorted(file for file in source.iterdir() if file.is_file() and file.name[0] != ".")
        else:
            yield from matching(source)


def name_subjects(files: Iterable[Path]) -> dict[str, Path]:
    """Name each file by its stem. Where stems are equal, add the folders and suffixes that tell them apart.

    Names differ in more than their case, since they name files on systems that ignore it.

    >>> list(name_subjects(map(Path, ["a.json", "s/01/f/h.csv", "s/02/f/h.csv", "b.csv", "b.txt", "a.json"])))
    ['a', '01_h', '02_h', 'b.csv', 'b.txt']
    """
    paths = list(dict.fromkeys(Path(os.path.abspath(file)) for file in files))  # noqa: PTH100 - keeps links
    alike: dict[str, list[Path]] = {}
    for path in paths:
        alike.setdefault(path.stem.casefold(), []).append(path)
    wanted = {}
    for namesakes in alike.values():
        shared = set.intersection(*(set(path.parent.parts) for path in namesakes))
        folders = Counter(path.parent for path in namesakes)
        for path in namesakes:
            telling = dict.fromkeys(part for part in path.parent.parts[1:] if part not in shared)
            wanted[path] = "_".join([*telling, path.stem if folders[path.parent] == 1 else path.name])
    named, taken = {}, set()
    for path in paths:
        name, copy = wanted[path], 1
        while name.casefold() in taken:
            copy += 1
            name = f"{wanted[path]}_{copy}"
        named[name] = path
        taken.add(name.casefold())
    return named
