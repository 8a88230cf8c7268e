"""The one exception that people ever see."""


class UserError(Exception):
    """Something a person can mend. The message names the cause and is shown with no traceback."""
