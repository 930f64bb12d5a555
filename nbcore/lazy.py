"""An attribute that is worked out when first asked for."""

import functools
from typing import TYPE_CHECKING, Any


class _Unlocked(functools.cached_property):
    """Python 3.11's version holds one lock for all instances, so one student's slow attribute
    would make the whole class wait. Python 3.12 dropped the lock, as this does."""

    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        if instance is None:
            return self
        return vars(instance).setdefault(self.attrname, self.func(instance))


if TYPE_CHECKING:
    cached_property = functools.cached_property
else:
    cached_property = _Unlocked
