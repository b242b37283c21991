from collections.abc import Iterator
from contextlib import contextmanager

from rules.errors import RuleError


class Refusal(RuleError):
    """Why an action was not done, in a sentence for the user. Raising it rolls the action back.

    `field` puts the sentence beside that input. `panel` is the address of a panel that offers a way on.
    `fill` holds values that the form should take before it is sent again.
    """

    def __init__(
        self,
        message: str,
        field: str = "",
        *,
        panel: str = "",
        overridable: bool = False,
        fill: dict[str, str] | None = None,
    ) -> None:
        super().__init__(message)
        self.errors = {field: [message]}
        self.panel = panel
        self.overridable = overridable
        self.fill = fill or {}


@contextmanager
def beside(field: str) -> Iterator[None]:
    """Put a refusal beside this field, unless it is about real dice, which have their own."""
    try:
        yield
    except RuleError as error:
        if isinstance(error, Refusal) and "faces" in error.errors:
            raise
        raise Refusal(str(error), field) from error
