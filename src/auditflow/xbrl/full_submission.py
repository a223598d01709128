"""The SEC's full submission: all of a filing's files in one text, between SGML lines."""

import binascii
import hashlib
import re

from auditflow.errors import FilingError
from auditflow.xbrl.package import Package, Place, check_count

_START = re.compile(
    rb"(\xef\xbb\xbf)?\s*(<(SEC-DOCUMENT|SEC-HEADER|SUBMISSION)>|-----BEGIN PRIVACY-ENHANCED)"
)
_END = re.compile(rb"\s*</(SEC-DOCUMENT|SUBMISSION)>")
_NAME = re.compile(rb"^<FILENAME>(.*)", re.M)
_INNER = re.compile(rb"\s*(?:<(XBRL|XML|PDF)>\s*)?")
_UUENCODED = re.compile(rb"begin [0-7]{3} .*\n")


def is_full_submission(head: bytes) -> bool:
    return bool(_START.match(head))


class FullSubmission(Package):
    def __init__(self, data: bytes, place: Place, entry: str | None) -> None:
        super().__init__(entry)
        self._data, self._place = data, place
        self._members: dict[str, tuple[int, int]] = {}
        at = 0
        while (opening := data.find(b"<DOCUMENT>", at)) >= 0:
            at = self._add(opening)
        if not _END.match(data, at):
            raise _cut_short()
        check_count(list(self._members))

    def _add(self, opening: int) -> int:
        """Note the document that opens here, and return where it closes."""
        data = self._data
        closing = data.find(b"\n</DOCUMENT>", opening)
        start, end = (
            data.find(b"<TEXT>", opening, closing),
            data.rfind(b"</TEXT>", opening, closing),
        )
        if min(closing, start, end) < 0 or data.find(b"\n<DOCUMENT>", start, end) >= 0:
            raise _cut_short()
        named = _NAME.search(data, opening, start)
        inner = _INNER.match(data, start + len(b"<TEXT>"), end)
        assert inner
        if inner[1]:
            end = max(data.rfind(b"</%s>" % inner[1], start, end), inner.end())
        if named:  # documents had no names before 2000, long before XBRL
            name = named[1].strip().decode("utf-8", "replace")
            if name in self._members:
                raise FilingError(f"the full submission holds {name} twice; download it again")
            self._members[name] = inner.end(), end
        return closing + len(b"\n</DOCUMENT>")

    def place(self, name: str) -> Place:
        start, _ = self._members[name]
        if _UUENCODED.match(self._data, start):
            return Place(self._place.path, (*self._place.members, name))
        return self._place._replace(offset=start)

    def names(self) -> list[str]:
        return sorted(self._members)

    def size(self, name: str) -> int | None:
        """For a uuencoded file, the encoded size, which is a third larger."""
        start, end = self._members.get(name, (0, -1))
        return end - start if end >= 0 else None

    def sha256(self) -> str | None:
        return None if self.entry else hashlib.sha256(self._data).hexdigest()

    def _read(self, name: str, limit: int) -> bytes:
        start, end = self._members[name]
        if not (begin := _UUENCODED.match(self._data, start)):
            return self._data[start : min(end, start + limit)]
        lines = self._data[begin.end() : end].splitlines()
        try:
            rows = lines[: min(lines.index(b"end"), limit)]  # a line holds a byte at the least
            return b"".join(map(_decode, filter(None, rows)))[:limit]
        except ValueError:
            raise FilingError(
                f"{name} cannot be decoded from the full submission; download it again"
            ) from None


def _decode(line: bytes) -> bytes:
    """EDGAR pads a file's last line with bits that are not zero, which the decoder refuses."""
    size = (line[0] - 32) & 63
    return binascii.a2b_uu(line[: 1 + (4 * size + 2) // 3])


def _cut_short() -> FilingError:
    return FilingError("the full submission is cut short or damaged; download it again")
