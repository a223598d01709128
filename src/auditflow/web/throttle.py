"""Slowing whoever guesses at passwords."""

import math
import time

from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from auditflow.store.accounts import folded

_OF_A_NAME = RateLimitItemPerMinute(5, 5)  # five in five minutes
_OF_AN_ADDRESS = RateLimitItemPerMinute(30)  # an office, or a proxy's users, may share one


class Throttle:
    """Counts an attempt before its password is checked, so that parallel ones count too."""

    def __init__(self) -> None:
        self._limiter = FixedWindowRateLimiter(MemoryStorage())

    def attempt(self, address: str, name: str) -> int:
        """Returns 0 if it may go ahead, or else the seconds to wait."""
        counted = [(_OF_AN_ADDRESS, address), *([(_OF_A_NAME, folded(name))] if name else ())]
        for limit, key in counted:
            if not self._limiter.hit(limit, key):
                reset = self._limiter.get_window_stats(limit, key).reset_time
                return max(1, math.ceil(reset - time.time()))
        return 0

    def forgive(self, name: str) -> None:
        self._limiter.clear(_OF_A_NAME, folded(name))
