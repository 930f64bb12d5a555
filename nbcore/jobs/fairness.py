"""Whose job is next: users take turns, so one student's twenty jobs do not delay another's one."""

from collections import Counter
from collections.abc import Hashable, Sequence

User = Hashable


def in_turns(waiting: Sequence[User], running: Sequence[User]) -> list[int]:
    """The places in `waiting`, in order of starting: everyone's first job, then their second."""
    ahead, rounds = Counter(running), []
    for user in waiting:
        rounds.append(ahead[user])
        ahead[user] += 1
    return sorted(range(len(waiting)), key=rounds.__getitem__)


def may_start(user: User, running: Sequence[User], workers: int) -> bool:
    """If one user has all the workers, there is a spare one for anybody else."""
    return len(running) < workers or (len(set(running)) == 1 and user not in running)
