"""The one error that the core raises on purpose."""


class InputError(ValueError):
    """Something is wrong with the data or the settings. The message says what to do about it."""
