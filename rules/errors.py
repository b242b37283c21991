"""The one exception that the rules raise on purpose."""


class RuleError(ValueError):
    """Something the rules refuse. The message is a sentence for the user."""
