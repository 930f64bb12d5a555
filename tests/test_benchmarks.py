"""Nothing is timed here: the benchmarks must only keep up with the app."""

from importlib import import_module

import pytest

from benchmarks import pages, room
from nbcore import load_sample
from tests.support import loops
from tests.support.servers import free_port, serve

pytestmark = pytest.mark.long


@pytest.mark.parametrize("script", ["benchmarks.__main__", "docs.screenshots"])
def test_a_script_finds_all_that_it_imports(script):
    assert callable(import_module(script).main)


def test_a_simulated_student_finds_every_control():
    with serve(port := free_port()):
        times = loops.run(pages.control_times(port, load_sample("reviews")))
    assert len(times) == len(pages.CONTROLS)


def test_simulated_phones_join_and_vote(own_rooms):
    with serve(port := free_port()):
        assert loops.run(room.hall(port, size=20, seconds=0.1))["counted"] == 20
