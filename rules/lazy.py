"""`cached_property` without its lock, which in Python 3.11 is one for all instances and can deadlock."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

Value = TypeVar("Value")


class cached_property(Generic[Value]):
    def __init__(self, work: Callable[[Any], Value]) -> None:
        self.work = work

    def __get__(self, instance: object, owner: type | None = None) -> Value:
        value = vars(instance)[self.work.__name__] = self.work(instance)
        return value
