import asyncio

import pytest

from nbcore.room import limits, pacing
from nbcore.room.pacing import Allowance, Busy, Turnstile
from tests.support import loops


def test_a_burst_is_free_and_the_rest_is_paced():
    now = [0.0]
    allowance = Allowance(at_once=3, a_second=2, clock=lambda: now[0])
    assert [allowance.take() for _ in range(5)] == [0, 0, 0, 0.5, 1]
    now[0] = 60
    assert [allowance.take() for _ in range(4)] == [0, 0, 0, 0.5]


@pytest.fixture
def pauses(monkeypatch):
    """The turnstile's, which take no time."""
    taken, sleep = [], asyncio.sleep

    async def pause(seconds):
        taken.append(seconds)
        await sleep(0)

    monkeypatch.setattr(pacing.asyncio, "sleep", pause)
    monkeypatch.setattr(pacing, "Allowance", lambda *rate: Allowance(*rate, clock=lambda: 0))
    return taken


async def through(codes):
    turnstile, order = Turnstile(), []

    async def one(place, is_right):
        await turnstile.wait(is_right)
        order.append(place)

    faults = await asyncio.gather(*map(one, range(len(codes)), codes), return_exceptions=True)
    return order, sum(isinstance(fault, Busy) for fault in faults)


def test_a_hall_with_its_typing_mistakes_never_waits(pauses):
    order, busy = loops.run(through([True] * 850 + [False] * 150))
    assert (len(order), busy, pauses) == (1000, 0, [])


def test_guessing_is_slowed_and_a_right_code_still_gets_its_turn(pauses):
    guesses = limits.MISSES_AT_ONCE + 100
    order, busy = loops.run(through([False] * guesses + [True]))
    assert (order[-1], busy) == (guesses, 0)
    assert pauses[-1] == pytest.approx(100 / limits.MISSES_A_SECOND)


def test_the_line_has_an_end(pauses):
    _, busy = loops.run(through([False] * (limits.MISSES_AT_ONCE + limits.CODES_WAITING + 50)))
    assert busy == 50
