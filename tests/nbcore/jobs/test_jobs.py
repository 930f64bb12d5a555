import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from nbcore import Corpus, InputError, jobs
from nbcore.errors import OUT_OF_MEMORY
from nbcore.jobs.budget import LAST_SHARE
from nbcore.jobs.pool import BUG, DIED
from tests.support.example_jobs import echo, fail, hoard, manners, process_id, stuck_in_c, tick

PATIENCE = 60  # only so that a broken pool fails instead of hanging
linux = pytest.mark.skipif(sys.platform != "linux", reason="looks at processes through /proc")


@pytest.fixture(scope="module")
def pool():
    return jobs.Pool(size=1, max_waiting=2, idle=30)


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def finished(job):
    assert job.wait(PATIENCE)
    return job


def first_update(job):
    until(lambda: job.updates)
    return job.updates[0]


def gone(pid):
    try:
        return "State:\tZ" in Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return True


def test_updates_arrive_in_order(pool):
    values = [1, None, Corpus(["é" * 200_000, "b"], ["x", "y"])]
    job = finished(pool.submit(echo, *values))
    job.stop()  # too late to matter
    assert (job.state, job.updates, job.error, job.position) == ("done", values, None, 0)


def test_only_generator_functions_are_taken():
    with pytest.raises(TypeError, match="generator"):
        jobs.submit(len, "text")


def test_a_job_stopped_between_yields_leaves_its_worker_warm(pool, monkeypatch):
    monkeypatch.setattr("nbcore.jobs.pool.GRACE_SECONDS", PATIENCE)
    job = pool.submit(tick)
    pid = first_update(job)
    assert (job.state, job.wait(0)) == ("running", False)
    job.stop()
    assert job.state == finished(job).state == "stopped"
    assert first_update(pool.submit(process_id)) == pid != os.getpid()


@linux
def test_stop_ends_a_long_c_call(pool):
    job = pool.submit(stuck_in_c)
    pid = first_update(job)
    assert not job.wait(0.3)
    job.stop()
    assert (finished(job).state, job.error, job.updates) == ("stopped", None, [pid])
    assert gone(pid)


def test_the_queue_is_bounded_and_forgets_jobs_that_nobody_wants(pool):
    running = pool.submit(tick)
    first_update(running)
    second, third = pool.submit(tick), pool.submit(tick)
    assert (second.state, second.position, third.position) == ("queued", 1, 2)
    with pytest.raises(InputError, match="too much work"):
        pool.submit(tick)
    del second
    last = pool.submit(echo, "ran")
    third.stop()
    assert (third.state, third.wait(0), last.position) == ("stopped", True, 1)
    del running
    assert finished(last).updates == ["ran"]


def test_users_take_turns_in_the_queue():
    pool = jobs.Pool(size=0)
    twenty = [pool.submit(tick, user="keen") for _ in range(20)]
    others = [pool.submit(tick, user=user) for user in ("a", "b", "a")]
    assert [job.position for job in others + twenty[:3]] == [2, 3, 5, 1, 4, 6]


def test_one_users_twenty_jobs_do_not_delay_anothers_one():
    pool = jobs.Pool(size=1, idle=2)
    endless = [pool.submit(tick, user="keen") for _ in range(20)]
    assert finished(pool.submit(echo, "mine", user="other")).updates == ["mine"]
    assert [job.state for job in endless] == ["running"] + ["queued"] * 19


@pytest.mark.parametrize(
    ("how", "message"),
    [
        ("input", "private words"),
        ("memory", OUT_OF_MEMORY),
        ("die", DIED),
        ("bug", BUG),
        ("unpicklable", BUG),
    ],
)
def test_a_failure_gives_a_message_and_the_next_job_runs(pool, how, message):
    job = finished(pool.submit(fail, how, "private words"))
    assert (job.state, job.error, job.updates) == ("failed", message, ["before"])
    assert finished(pool.submit(echo, "next")).updates == ["next"]


def test_a_job_waits_for_memory_and_can_be_stopped_meanwhile(pool, monkeypatch):
    monkeypatch.setattr(jobs.BUDGET, "used", lambda: 0)
    monkeypatch.setattr(jobs.BUDGET, "usable", 10**10)
    held = jobs.BUDGET.promise(6 * 10**9)
    stopped, waiting = (pool.submit(echo, "ran", needs=6 * 10**9) for _ in range(2))
    until(lambda: stopped.position == 0)
    stopped.stop()
    until(lambda: waiting.position == 0)
    assert (finished(stopped).updates, waiting.wait(0.3), waiting.state) == ([], False, "queued")
    del held
    assert finished(waiting).updates == ["ran"]


def test_a_job_that_outgrows_the_budget_is_ended(pool, monkeypatch):
    finished(pool.submit(process_id))
    monkeypatch.setattr(jobs.BUDGET, "limit", int((jobs.BUDGET.used() + 3e8) / LAST_SHARE))
    assert finished(pool.submit(hoard, 600_000_000)).error == OUT_OF_MEMORY
    assert finished(pool.submit(echo, "next")).updates == ["next"]


def test_the_log_has_the_place_of_a_fault_but_no_text(capfd, caplog):
    pool = jobs.Pool(size=1, idle=2)  # a new worker, which inherits the captured streams
    finished(pool.submit(echo, "private words"))
    finished(pool.submit(fail, "bug", "private words"))
    assert "KeyError" in caplog.text
    assert "example_jobs.py" in caplog.text
    assert "private words" not in caplog.text + "".join(capfd.readouterr())


def test_arguments_are_pickled_on_another_thread(pool):
    threads = []

    class Awkward:
        def __reduce__(self):
            threads.append(threading.current_thread())
            raise ValueError

    assert finished(pool.submit(echo, Awkward())).error == BUG
    assert threads != [] and threading.current_thread() not in threads
    assert finished(pool.submit(echo, "next")).state == "done"


@linux
def test_a_worker_killed_while_idle_is_replaced(pool):
    (pid,) = finished(pool.submit(process_id)).updates
    os.kill(pid, signal.SIGKILL)
    until(lambda: gone(pid) and len(list(Path(f"/proc/{pid}/task").iterdir())) == 1)
    assert finished(pool.submit(process_id)).state == "done"


@linux
def test_workers_are_polite_and_leave_when_idle(monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "2")
    pool = jobs.Pool(size=1, idle=0.2)
    assert finished(pool.submit(manners)).updates == [{1}, 19]
    pid = first_update(pool.submit(process_id))
    until(lambda: gone(pid))
    assert finished(pool.submit(process_id)).state == "done"


def test_many_users_share_a_few_workers_and_get_their_own_results():
    pool = jobs.Pool(size=2, idle=5)

    def user(number):
        assert finished(pool.submit(echo, number)).updates == [number]
        return finished(pool.submit(process_id)).updates[0]

    with ThreadPoolExecutor(20) as users:
        assert len(set(users.map(user, range(60)))) <= 2


@linux
@pytest.mark.parametrize("ending", ["", "os.kill(os.getpid(), 9)"])
def test_workers_end_with_the_server_and_never_run_its_script(tmp_path, ending):
    script = tmp_path / "server.py"
    script.write_text(
        f"import os, sys; sys.path[:0] = {sys.path!r}\n"
        "from tests.support.example_jobs import stuck_in_c\n"
        "from nbcore.jobs import submit\n"
        "job = submit(stuck_in_c)\n"
        "while not job.updates and not job.wait(0.01): pass\n"
        "job.wait(0.2)\n"
        f"print(*job.updates, flush=True)\n{ending}"
    )
    server = subprocess.run([sys.executable, script], capture_output=True, timeout=PATIENCE)
    assert server.stderr == b""
    pid = int(server.stdout)
    until(lambda: gone(pid))
