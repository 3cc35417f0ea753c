"""The one error that users are meant to see."""


class InputError(Exception):
    """A fault in a user's file or config. The message names the file or key."""
