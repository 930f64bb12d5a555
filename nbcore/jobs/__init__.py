"""Long work, run in a few low-priority processes that all of a server's users share.

    job = submit(compare, corpus, recipe)  # compare is a module-level generator function
    job.updates                            # everything it has yielded so far

Keep the job for as long as its results are wanted: one that nobody holds is stopped.
"""

from collections.abc import Callable, Iterator
from typing import Any

from nbcore.errors import InputError
from nbcore.jobs.budget import BUDGET
from nbcore.jobs.fairness import User
from nbcore.jobs.pool import Job, Pool, Shared, Work

__all__ = ["BUDGET", "Job", "Pool", "Shared", "Work", "call", "submit", "submit_urgent"]

submit = Pool().submit
# These hold up every page of their user, so they never queue behind experiments.
submit_urgent = Pool(size=2).submit  # files to read
_submit_call = Pool(size=2).submit  # for pages that have their memory already


def call(function: Callable[..., Any], *arguments: object, user: User = None) -> Any:
    """`function(*arguments)` in a worker, for a caller that must wait for the result."""
    job = _submit_call(_once, function, *arguments, user=user)
    job.wait()
    if job.error:
        raise InputError(job.error)
    return job.updates[0]


def _once(function: Callable[..., Any], *arguments: object) -> Iterator[Any]:
    yield function(*arguments)
