"""Numbers that carry their own working, so that an explanation cannot disagree with its total."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Line:
    """One contribution to a number. A line that does not apply stays listed, with the reason in `why`."""

    source: str
    amount: int
    applied: bool = True
    why: str = ""


@dataclass(frozen=True, slots=True)
class Number:
    """The sum of its applied lines. Floors, caps and halvings are lines like any other."""

    lines: tuple[Line, ...] = ()
    value: int = field(init=False)

    def __post_init__(self) -> None:
        total = 0
        for line in self.lines:
            if line.applied:
                total += line.amount
        object.__setattr__(self, "value", total)

    def __str__(self) -> str:
        return str(self.value)

    @classmethod
    def of(cls, source: str, amount: int) -> "Number":
        return cls((Line(source, amount),))

    @property
    def signed(self) -> str:
        return f"{self.value:+d}"

    def plus(self, *lines: Line) -> "Number":
        return Number(self.lines + lines)

    def at_least(self, floor: int, source: str) -> "Number":
        return self if self.value >= floor else self.plus(Line(source, floor - self.value))

    def at_most(self, cap: int, source: str) -> "Number":
        return self if self.value <= cap else self.plus(Line(source, cap - self.value))
