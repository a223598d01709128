"""Changed documents as a unified diff."""

import difflib
import io
import json
from collections.abc import Iterator, Mapping

_NO_LINE_END = b"\n\\ No newline at end of file\n"


def unified_diff(old: Mapping[str, bytes], new: Mapping[str, bytes]) -> bytes:
    """In the documents' own bytes, for `patch -p1` in the filing's folder."""
    return b"".join(line for name in sorted(new) for line in _lines(name, old[name], new[name]))


def _lines(name: str, old: bytes, new: bytes) -> Iterator[bytes]:
    sides = (io.BytesIO(data).readlines() for data in (old, new))  # a lone CR ends no line
    names = (_quoted(f"{side}/{name}").encode("utf-8", "surrogateescape") for side in "ab")
    for line in difflib.diff_bytes(difflib.unified_diff, *sides, *names):  # type: ignore[arg-type]
        yield line if line.endswith(b"\n") else line + _NO_LINE_END


def _quoted(name: str) -> str:
    """`patch` reads an odd name as a C string."""
    is_plain = name.isprintable() and not set(name) & set(' "\\')
    return name if is_plain else json.dumps(name, ensure_ascii=False)
