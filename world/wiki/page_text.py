"""From what a writer typed to the body that is stored."""

from django.utils.text import Truncator

from campaign.access import Seat
from campaign.engine.refusal import Refusal
from rules.adventures.cues import cue_spans
from rules.markdown import passages, plain_braces, plain_definitions
from rules.markdown.links import LINK
from world.models import Page, Readers
from world.wiki import link_names, redaction
from world.wiki.directory import Directory

MOST_BYTES, MOST_LINKS, MOST_PASSAGES, MOST_CUES = 200_000, 4_000, 2_000, 2_000


def body_for(seat: Seat, page: Page, text: str | None, by_key: bool, retitled: bool) -> tuple[str, int]:
    """The new body, and how many secrets were set aside. The links of `text` are by name or `by_key`."""
    directory, private = Directory(seat, near=page), page.audience == Readers.PRIVATE
    before = redaction.read(directory, page.body, private)
    if text is None:
        text = before.text.strip()
    elif not by_key:
        must_fit(text, link_names.spelled(directory, before.text), seat.is_gm)
        text = link_names.keyed(directory, text, before.text, private)
    if not seat.is_gm:
        text = as_a_players(text)
    if text == before.text.strip():
        return redaction.merged(before, text, retitled) if retitled and before.withheld else (page.body, 0)
    if seat.is_gm or private:
        return text, 0
    must_hide_nothing(text)
    return redaction.merged(before, text, retitled)


def as_a_players(text: str) -> str:
    """What would be hidden without their having marked it so is made plain text."""
    return plain_definitions.escaped(plain_braces.escaped(text))


def must_hide_nothing(text: str) -> None:
    """A passage is the GMs' alone, so a player who shared one would lose it, and give it to them."""
    for passage in passages.find(text)[:1]:
        sign = passages.ANY_SIGN.search(text, passage.start)
        start = sign.start() if sign and not passage.front_matter else passage.start
        line, words = text.count("\n", 0, start) + 1, Truncator(text[start:].partition("\n")[0]).chars(40)
        raise Refusal(
            f"On line {line}, “{words}” marks hidden text, which on a shared page only a GM can write. "
            "Take the marks out, or keep it in a private note.",
            "body",
        )


def must_fit(typed: str, earlier: str = "", by_gm: bool = True) -> None:
    """A page that has outgrown a limit, as by what was set aside, can still be edited."""
    for most, what, measure in (
        (MOST_BYTES, "200 kB", str.encode),
        (MOST_LINKS, f"{MOST_LINKS:,} links", LINK.findall),
        (MOST_PASSAGES, f"{MOST_PASSAGES:,} secret passages", passages.find_marked),
        (MOST_CUES, f"{MOST_CUES:,} cues", lambda text: list(cue_spans(text)) if by_gm else []),
    ):
        if (size := len(measure(typed))) > most and size > len(measure(earlier)):
            raise Refusal(f"A page holds up to {what}. Move some of this to a page inside it.", "body")
