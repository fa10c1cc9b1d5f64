"""The project's own JSON documents, which hold everything: problems and results."""

import json
from collections import Counter
from typing import Any

import msgspec
import numpy as np

from grace_dash import limits, schema
from grace_dash.errors import InputError
from grace_dash.formats import gunfolds
from grace_dash.formats.reading import Options, Reading, Upload
from grace_dash.problem import Problem
from grace_dash.result import Result


def decode_json(text: str) -> Any:
    """Decoded JSON. A repeated key, which would hide the first one's value, is an error."""
    try:
        document = json.loads(text, object_pairs_hook=_without_repeats)
        if "\\ud" in text or "\\uD" in text:
            json.dumps(document, ensure_ascii=False).encode()
        return document
    except UnicodeError:
        raise InputError("The JSON holds a \\u escape that is half of a Unicode character.") from None
    except json.JSONDecodeError as error:
        raise InputError(f"Line {error.lineno}, column {error.colno}: not valid JSON. {error.msg}.") from None
    except RecursionError:
        raise InputError(f"The JSON is nested past the limit of {limits.NESTING} levels.") from None
    except InputError:
        raise
    except ValueError:
        raise InputError("The JSON holds a number with too many digits.") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        key = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise InputError(f"The key {key!r} appears more than once in one JSON object.")
    return found


def read(file: Upload, options: Options) -> Reading:
    document = decode_json(file.text)
    return (
        gunfolds.read_graphs(document, options)
        if gunfolds.holds_graphs(document)
        else read_document(document)
    )


def write(work: Problem | Result) -> bytes:
    return encode_json(work.to_dict())


def read_document(document: Any) -> Reading:
    name = schema.RESULT_FORMAT.partition("/")[0]
    if isinstance(document, dict) and str(document.get("format")).startswith(name):
        result = Result.from_dict(document)
        reading = Reading(result.problem, result=result)
    else:
        reading = Reading(Problem.from_dict(document))
    _require_shallow(reading.problem.provenance)
    return reading


def _require_shallow(provenance: object) -> None:
    """Provenance is the one part of a document whose shape is free."""
    level = [provenance]
    for _ in range(limits.NESTING):
        inside = (item.values() if isinstance(item, dict) else item for item in level)
        level = [item for items in inside for item in items if isinstance(item, dict | list)]  # type: ignore[attr-defined]
    if level:
        raise InputError(f"The provenance is nested past the limit of {limits.NESTING} levels.")


def encode_json(document: dict[str, Any]) -> bytes:
    """A document with one key a line, and one member a line, so that it can be read and compared."""
    encode = msgspec.json.Encoder(enc_hook=lambda value: np.asarray(value).tolist()).encode

    def entry(key: str, value: Any) -> bytes:
        if key == "members" and value:
            return b' "members": [\n  ' + b",\n  ".join(map(encode, value)) + b"\n ]"
        return b" " + encode(key) + b": " + msgspec.json.format(encode(value), indent=0)

    return b"{\n" + b",\n".join(entry(key, value) for key, value in document.items()) + b"\n}\n"
