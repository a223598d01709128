"""The forms that an assertion applies to."""

import re
from typing import NamedTuple

ANNUAL = "10-K|10-KT|20-F"
REGISTRATION = "(S-(1|3|4|6|8|11|20)|10-12G)(/A)?|F-1|F-3"


class Forms(NamedTuple):
    """On other forms the assertion is not run; or, given a `reason`, its checks are skipped."""

    pattern: str
    excludes: bool
    reason: str | None

    def admits(self, form: str) -> bool:
        return bool(re.fullmatch(self.pattern, form)) != self.excludes

    @property
    def must_be_known(self) -> bool:
        """Where the cover names no form, only a plain exclusion can be taken not to apply."""
        return not self.excludes or self.reason is not None


def only(pattern: str, reason: str | None = None) -> Forms:
    return Forms(pattern, False, reason)


def all_but(pattern: str, reason: str | None = None) -> Forms:
    return Forms(pattern, True, reason)
