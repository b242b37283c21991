"""The shapes that every part of the API shares. Their names and fields are public."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from campaign.access import Seat
from campaign.log import entries as log, lines
from rules import explain

Text = Annotated[str, Field(max_length=200, pattern=r"^[^\x00]*$")]
Prose = Annotated[str, Field(pattern=r"^[^\x00]*$")]
Id = Annotated[int, Field(ge=1, le=2**53 - 1)]
Ids = Annotated[list[Id], Field(max_length=100)]
Whole = Annotated[int, Field(ge=-(10**9), le=10**9)]
Secrecy = Literal["public", "private", "blind"]


class Fault(BaseModel):
    field: str | None = Field(description="The field, parameter or header at fault, if one is.")
    message: str


class Error(BaseModel):
    errors: list[Fault]
    overridable: bool = Field(False, description="Whether sending it again with `overrule` would waive it.")


class Paging(BaseModel):
    limit: int = Field(50, ge=1, le=200)
    offset: int = Field(0, ge=0, le=10**9)

    @property
    def part(self) -> slice:
        return slice(self.offset, self.offset + self.limit)


class Choice(BaseModel):
    value: int | str = Field(description="What to send.")
    label: str


class Term(BaseModel):
    source: str
    amount: int
    applied: bool
    why: str = Field(description="Why it does not apply, if it does not.")


class Number(BaseModel):
    """A value, and the terms that add up to it."""

    value: int
    working: list[Term]

    @classmethod
    def of(cls, number: explain.Number) -> "Number":
        terms = [Term.model_validate(line, from_attributes=True) for line in number.lines]
        return cls(value=number.value, working=terms)


class Money(BaseModel):
    hundredths: int = Field(description="Of a gold piece.")
    text: str

    @classmethod
    def of(cls, seat: Seat, hundredths: int) -> "Money":
        return cls(hundredths=hundredths, text=seat.game.format_money(hundredths))


class Die(BaseModel):
    sides: int
    value: int
    kept: bool
    success: bool
    raised_by: int


class Throw(BaseModel):
    dice: list[Die]
    note: str


class Line(BaseModel):
    kind: str
    text: str = Field(description="A post's is Markdown.")
    speaker: str = Field(description="Whom a post is spoken as, if anyone.")
    throws: list[Throw]
    total: int | None
    outcome: str
    working: list[str]


class Event(BaseModel):
    """An entry of the log, with only the lines that you may read."""

    number: int
    kind: str
    who: str
    at: str = Field(json_schema_extra={"format": "date-time"})
    game_time: int = Field(description="In seconds.")
    lines: list[Line]
    details: list[Line] = Field(description="The lines that the log keeps folded.")
    typed_dice: bool
    undone: bool

    @classmethod
    def of(cls, entry: log.Entry) -> "Event":
        return cls(
            number=entry.number,
            kind=entry.kind,
            who=entry.who,
            at=entry.at,
            game_time=entry.game_time,
            lines=_lines(entry.lines),
            details=_lines(entry.folded),
            typed_dice=entry.typed,
            undone=entry.undone,
        )


class Result(BaseModel):
    event: Event | None = Field(description="Null if nothing changed, or you may read none of it.")


class Order(BaseModel):
    """What any action may carry beside its own fields."""

    model_config = ConfigDict(extra="forbid", strict=True)

    faces: list[Whole] = Field([], max_length=1000, description="Real dice. Without them the server rolls.")
    overrule: Text = Field("", description="A GM's reason to waive a rule that would refuse this.")


def _lines(stored: Iterable[lines.Line]) -> list[Line]:
    return [
        Line.model_validate(
            {**line, "speaker": line["data"].get("speaker", ""), "throws": list(map(_throw, line["throws"]))}
        )
        for line in stored
    ]


def _throw(stored: lines.StoredThrow) -> Throw:
    dice = [
        Die(sides=sides, value=value, kept=bool(kept), success=bool(success), raised_by=sum(raised))
        for sides, value, kept, success, *raised in stored["faces"]
    ]
    return Throw(dice=dice, note=stored["note"])
