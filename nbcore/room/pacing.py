"""Slowing what comes too fast. Nothing here knows an address: a whole hall may share one."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass

from nbcore.room import limits


@dataclass
class Allowance:
    at_once: int
    a_second: float
    clock: Callable[[], float] = time.monotonic
    _paid_until: float = float("-inf")

    def take(self) -> float:
        """The seconds to wait before doing one more."""
        now = self.clock()
        self._paid_until = max(self._paid_until, now) + 1 / self.a_second
        return max(0, round(self._paid_until - now - self.at_once / self.a_second, 6))


class Busy(Exception):
    """Too many typed codes are waiting. The phone asks again by itself."""


class Turnstile:
    """Typed codes hear their result in turn, and once there have been many wrong ones, each wrong
    one holds up the line. If right ones jumped it, silence would tell a guesser to move on.

    The QR code's ticket is too long to guess and goes round the line, as does a phone that returns.
    """

    def __init__(self) -> None:
        self._misses = Allowance(limits.MISSES_AT_ONCE, limits.MISSES_A_SECOND)
        self._turn = asyncio.Lock()
        self._waiting = 0

    async def wait(self, is_right: bool) -> None:
        if self._waiting >= limits.CODES_WAITING:
            raise Busy
        self._waiting += 1
        try:
            async with self._turn:
                if not is_right and (seconds := self._misses.take()):
                    await asyncio.sleep(seconds)
        finally:
            self._waiting -= 1
