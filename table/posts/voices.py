"""Whom a post is spoken as."""

from dataclasses import dataclass

from campaign.access import Seat
from campaign.engine.recording import untracked_reads
from campaign.engine.refusal import Refusal
from characters import access
from characters.faces.drawing import VERSION, emblem_of
from characters.models import Character, Shown, Standing

NARRATOR, NAMED = "narrator", "name"


@dataclass(frozen=True)
class Voice:
    """A character, a name that a GM types, or the narrator. With none of them, it is table talk."""

    character: Character | None = None
    name: str = ""
    narrates: bool = False

    @property
    def speaker(self) -> str:
        return self.character.name if self.character else self.name

    @property
    def picture(self) -> dict[str, str]:
        """A post tells the name of someone hidden, and no more."""
        if self.character is None or self.character.unseen:
            return {}
        return {"emblem": emblem_of(self.character), "portrait": self.character.portrait[:VERSION]}

    @property
    def kind(self) -> str:
        return "speech" if self.speaker else "narration" if self.narrates else "chat"

    def must_be_open_to(self, seat: Seat) -> None:
        if self.name or self.narrates:
            seat.must_be_gm()
        if self.character:
            access.must_control(seat, self.character)


OWN = Voice()


def chosen(seat: Seat, choice: str, name: str = "") -> Voice:
    """From the list beside the box: "", `NARRATOR`, `NAMED` with a `name`, or a character's id."""
    if not choice:
        return OWN
    if seat.is_gm and choice == NARRATOR:
        return Voice(narrates=True)
    if seat.is_gm and choice == NAMED:
        if not name:
            raise Refusal("Type the name of whoever speaks.", "name")
        return Voice(name=name)
    if choice.isascii() and choice.isdigit() and len(choice) < 16:
        with untracked_reads():
            character = access.readable(seat).filter(pk=choice).first()
        if character and access.controls(seat, character):
            return Voice(character)
    raise Refusal("You cannot speak as them now, so nothing was said. Choose another voice.", "voice")


def commanded(seat: Seat, command: str, voice: Voice) -> Voice:
    """After /ooc or /ic. In character with no voice chosen is a player's one character, or the narrator."""
    if command != "ic" or voice != OWN:
        return OWN if command == "ooc" else voice
    if seat.is_gm:
        return Voice(narrates=True)
    with untracked_reads():
        likely = list(filter(leads, playable(seat)))
    if len(likely) != 1:
        raise Refusal("Choose whom you speak as in the list beside the box. Nothing was said.", "voice")
    return Voice(likely[0])


def leads(character: Character) -> bool:
    """Whether its player would speak as it without saying so."""
    return character.standing == Standing.ACTIVE and not (character.dead or character.is_creature)


def label(character: Character) -> str:
    hidden = character.shown == Shown.HIDDEN
    return f"Hidden: {character} (a post tells its name)" if hidden else f"As {character}"


def playable(seat: Seat) -> list[Character]:
    """The players' characters come first."""
    characters = access.readable(seat).order_by("npc", "pk")
    return [each for each in characters if access.controls(seat, each)]
