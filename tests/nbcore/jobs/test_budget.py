import itertools
from types import SimpleNamespace

import pytest

from nbcore import InputError
from nbcore.jobs import budget as module
from nbcore.jobs import memory
from nbcore.jobs.memory import GB


class Thing:
    def __init__(self, size):
        self.size = size

    def drop(self):
        self.size = 0


@pytest.fixture
def things():
    return [Thing(2 * GB) for _ in range(4)]


@pytest.fixture
def budget(monkeypatch, things):
    """Of 10 GB, with the things in it. Its clock moves only when it sleeps, or is looked at."""
    clock = SimpleNamespace(monotonic=itertools.count(0, 0.01).__next__, sleep=lambda _: None)
    monkeypatch.setattr(module, "time", clock)
    made = module.Budget(10 * GB)
    made.used = lambda: sum(thing.size for thing in things)
    return made


def sizes(things):
    return [thing.size // GB for thing in things]


def test_only_as_much_is_dropped_as_is_needed_and_the_least_recent_first(budget, things):
    for place in (0, 1, 2, 3, 0):
        budget.may_drop(things[place])
    budget.promise(1 * GB)
    assert sizes(things) == [2, 2, 2, 2]
    budget.promise(4 * GB)
    assert sizes(things) == [2, 0, 0, 2]


def test_what_has_grown_without_asking_is_made_up_for(budget, things):
    budget.may_drop(things[0])
    things[3].size = 4 * GB
    budget.tidy()
    assert sizes(things) == [0, 2, 2, 4]


def test_work_waits_in_line_for_other_work_and_only_small_work_passes(budget):
    running, passed = [budget.promise(GB // 2)], []

    def give_up():
        raise TimeoutError

    def while_waiting():
        with pytest.raises(TimeoutError):
            budget.promise(GB // 4, give_up)  # it would fit
        passed.append(budget.promise(1000, give_up).size)
        if len(passed) == 1000:  # far longer than its patience
            running.clear()

    assert budget.promise(GB, while_waiting).size == GB
    assert len(passed) == 1000


def test_after_a_long_wait_work_is_not_refused_while_the_last_ones_memory_is_freed(budget, things):
    running, looks = [budget.promise(GB)], itertools.count()

    def while_waiting():
        look = next(looks)
        if look == 1000:
            running.clear()
        elif look == 1010:
            things[0].size = 0

    assert budget.promise(2 * GB, while_waiting).size == 2 * GB


def test_inputs_are_never_dropped_so_work_that_they_leave_no_room_for_is_refused(budget, things):
    with pytest.raises(InputError, match="memory is full"):
        budget.promise(2 * GB)
    assert sizes(things) == [2, 2, 2, 2]
    assert budget.promise(GB).size == GB


def test_a_slow_collection_is_not_due_again_as_soon_as_it_ends(budget, things, monkeypatch):
    collections = []

    def collect():
        assert not collections
        collections.append([module.time.monotonic() for _ in range(1000)])  # ten seconds

    monkeypatch.setattr(module, "gc", SimpleNamespace(collect=collect))
    things[0].size, budget._collected = 4 * GB, -60
    budget.tidy()
    assert collections


def test_work_that_could_never_fit_is_refused_before_anything_is_dropped(budget, things):
    budget.may_drop(things[0])
    with pytest.raises(InputError, match=r"about 9\.0 GB.*shorter n-grams"):
        budget.promise(9 * GB)
    assert sizes(things) == [2, 2, 2, 2]


@pytest.mark.parametrize(
    ("variable", "container", "allowed"),
    [("", "max\n", 4), ("", f"{2 * GB}\n", 1.6), ("", f"{2**63}", 4), ("2.5", f"{2 * GB}", 2.5)],
)
def test_the_limit_on_a_machine_of_8_gb(monkeypatch, tmp_path, variable, container, allowed):
    (tmp_path / "limit").write_text(container)
    monkeypatch.setattr(memory, "CONTAINER_LIMITS", [tmp_path / "none", tmp_path / "limit"])
    monkeypatch.setattr(memory.psutil, "virtual_memory", lambda: SimpleNamespace(total=8 * GB))
    monkeypatch.setenv(memory.VARIABLE, variable)
    assert memory.allowed() == allowed * GB


@pytest.mark.parametrize("written", ["3GB", "0", "-1", "nan", "inf"])
def test_a_limit_that_makes_no_sense_is_refused(monkeypatch, written):
    monkeypatch.setenv(memory.VARIABLE, written)
    with pytest.raises(SystemExit, match="NBLAB_MEMORY_GB must be a number"):
        memory.allowed()


def test_a_full_budget_gives_up_even_if_garbage_is_always_due(monkeypatch):
    full = module.Budget(GB)
    monkeypatch.setattr("nbcore.jobs.budget.PATIENCE_SECONDS", 0)
    monkeypatch.setattr(full, "used", lambda: full.usable)
    with pytest.raises(InputError, match="memory is full"):
        full.promise(1)
