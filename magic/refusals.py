from collections.abc import Iterator
from contextlib import contextmanager

from campaign.engine.refusal import Refusal
from rules.errors import RuleError


@contextmanager
def beside(field: str) -> Iterator[None]:
    """Put a refusal beside this field, unless it is about real dice, which have their own."""
    try:
        yield
    except RuleError as error:
        if isinstance(error, Refusal) and "faces" in error.errors:
            raise
        raise Refusal(str(error), field) from error
