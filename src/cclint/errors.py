"""The one exception that reaches users."""


class CclintError(Exception):
    """cclint could not do its job. The message names the cause, and is shown without a traceback."""
