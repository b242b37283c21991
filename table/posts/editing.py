"""An author changes or deletes a post. Its Event is revised in place, and the dice in it stay."""

from collections.abc import Iterator
from typing import cast

from django.core.exceptions import PermissionDenied
from django.http import Http404

from adventures.cues.in_posts import offer_cues
from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from campaign.log import withdrawal
from campaign.log.entries import event_to_read
from campaign.log.lines import GMS, Audience, Line, LineData, visible
from campaign.models import Event
from rules.markdown.post_marks import ROLL, Mark, marks, replaced, rolls_in
from table.posts import actions, mentions, reading
from table.posts.composing import KEYS, Composer
from table.posts.plain import DELETED, KINDS, is_post, markdown_of
from world.pictures import actions as pictures
from world.wiki.directory import Directory
from world.wiki.links import Address, written
from world.wiki.markup import digest

_FIXED_DICE = "An edit cannot add, remove or change dice. Leave each [[/r …]] as it was, and in its order."


class OwnPost:
    """An Event in which this person said something. `said` or `aside` may be missing, but not both."""

    def __init__(self, seat: Seat, number: int) -> None:
        self.seat, self.event = seat, event_to_read(seat, number)
        lines = [line for line in visible(self.event.lines, seat) if line["kind"] in KINDS]
        self.lines = [line for line in lines if not line["data"].get("deleted")]
        if not self.lines:
            raise Http404
        if self.event.actor_id != seat.user.pk or seat.borrowed:
            raise PermissionDenied("Only its author can change a post.")
        self.said = next((line for line in self.lines if not line["data"].get("aside")), None)
        self.aside = next((line for line in self.lines if line["data"].get("aside")), None)

    @property
    def editable(self) -> bool:
        return all(map(is_post, self.lines))

    @property
    def version(self) -> str:
        return digest(repr([(line["text"], line["data"].get("links")) for line in self.lines]))

    def source(self, line: Line | None) -> str:
        """As its author would type it."""
        directory, keys = Directory(self.seat), iter(line["data"].get("links", ()) if line else ())

        def spelt(mark: Mark) -> str:
            words = mark["inside"]
            key = next(keys, "") if words and not words.startswith(ROLL) else ""
            lead = directory.follow(Address.of(key)) if key else None
            if not (lead and lead.target and not lead.target.gone):
                return mark[0]
            to = directory.spelling(lead.target) + f"#{lead.heading}" * bool(lead.heading)
            return written(to, "" if words == lead.words else words)

        return reading.as_typed(self.seat, replaced(markdown_of(line), spelt)) if line else ""


def edit(
    act: ActionContext, number: int, version: str, text: str, secret: str, party_number: int = 1
) -> None:
    """`secret` is what a GM keeps from the players. Secret passages in `text` join it."""
    post = OwnPost(act.seat, number)
    if not post.editable:
        raise Refusal("This was said before posts could be edited. It can only be deleted.")
    if version != post.version:
        clash = "You have changed this post elsewhere since you opened it here. Save again to replace that."
        raise Refusal(clash, "text", fill={"version": post.version})
    parts = reading.parted(act.seat, text, secret)
    (text, asks), (secret, more) = map(reading.with_commands_read, (parts.text, parts.secret))
    if asks or more:
        raise Refusal("An edit cannot ask anything. Send /ask by itself.", "text")
    if text and not post.said:
        raise Refusal("The players never had this post. Tell them in a new one.", "text")
    if not (text if post.said else secret):
        raise Refusal("Add what you want to say, or delete the post.", "text")
    _revise(act, post.event, list(_edited(act, post, text, secret)))
    if parts.cues:
        offer_cues(act, party_number, parts.cues)


def delete(act: ActionContext, number: int) -> None:
    post = OwnPost(act.seat, number)
    kept = (line for line in post.event.lines if not (line is post.aside and post.said))
    _revise(act, post.event, [_emptied(line) if line in post.lines else line for line in kept])


def _edited(act: ActionContext, post: OwnPost, text: str, secret: str) -> Iterator[Line]:
    for line in post.event.lines:
        if line is post.said:
            yield _reworded(act, line, text)
            if secret and not post.aside:
                yield _reworded(act, _new_aside(act, line), secret)
        elif line is post.aside and act.seat.is_gm:
            if (aside := _reworded(act, line, secret))["text"]:
                yield aside
        else:
            yield line


def _new_aside(act: ActionContext, said: Line) -> Line:
    to = GMS if said["to"]["gms"] else Audience(users=(act.seat.user.pk,))
    return {**said, "kind": "whisper", "text": "", "to": to.stored(), "data": {"post": True, "aside": True}}


def _reworded(act: ActionContext, line: Line, typed: str) -> Line:
    before, data = markdown_of(line), line["data"]
    thrown = iter(zip(rolls_in(before), data.get("results", ()), strict=False))

    def same_roll(command: str, dice: str) -> tuple[str, str]:
        mark, result = next(thrown, ("", ""))
        words = mark[2 + len(ROLL) : -2]
        if not mark or command != "roll" or dice.split() != words.split():
            raise Refusal(_FIXED_DICE, "text")
        return words, result

    linked = (
        mark["inside"] for mark in marks(before) if mark["inside"] and not mark["inside"].startswith(ROLL)
    )
    earlier = dict(zip(linked, data.get("links", ()), strict=False))
    text, new = Composer(act.seat, same_roll, earlier).compose(typed)
    if rolls_in(text) != rolls_in(before):
        raise Refusal(_FIXED_DICE, "text")
    if text == before and new.get("links") == data.get("links"):
        return line
    return actions.filled(act, _without(line, *KEYS), text, new | {"edited": bool(before)})


def _emptied(line: Line) -> Line:
    line = _without(line, *KEYS, "speaker", "emblem", "portrait", "hearer", "doer", "edited")
    return {**line, "text": DELETED, "about": [], "data": line["data"] | {"post": True, "deleted": True}}


def _without(line: Line, *keys: str) -> Line:
    return {**line, "data": cast(LineData, {key: it for key, it in line["data"].items() if key not in keys})}


def _revise(act: ActionContext, event: Event, lines: list[Line]) -> None:
    if lines == event.lines:
        return
    held = {each[0] for line in event.lines for each in line["data"].get("pictures", ())}
    added = mentions.reached(act.seat, lines) - mentions.reached(act.seat, event.lines)
    withdrawal.rewrite(act, event, lines)
    data: LineData = {"revises": event.number, "mentioned": sorted(added)} if added else {}
    # Open pages follow an Event. Nobody reads this one, since the post itself bears the mark.
    act.say("revision", "", to=Audience(), data=data)
    pictures.drop_unused(act, held)
