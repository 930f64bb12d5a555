"""The one error that the core raises on purpose."""

OUT_OF_MEMORY = "This job ran out of memory. Try fewer texts or simpler settings."


class InputError(ValueError):
    """Something is wrong with the data or the settings. The message says what to do about it."""
