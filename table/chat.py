"""Doing what the text in the box asks. No command reaches further than the whisper that it is part of."""

from adventures.cues.in_posts import offer_cues
from campaign.chat.actions import Secrecy
from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from campaign.models import Membership
from table.posts import actions, asking, hearers, voices
from table.posts.reading import read_post
from table.posts.voices import OWN, Voice


def send_line(
    act: ActionContext,
    typed: str,
    picked: Membership | None = None,
    party_number: int = 1,
    *,
    voice: Voice = OWN,
    secrecy: str = Secrecy.PUBLIC,
    ask: bool = False,
) -> None:
    """The one way in for a post or a command. A GM's cues are offered, and never said.

    `picked` is whom it is whispered to, and `secrecy` is for its rolls. `ask` adds "What do you do?".
    """
    voice.must_be_open_to(act.seat)
    reading = read_post(act.seat, typed, picked)
    voice = voices.commanded(act.seat, reading.voiced, voice)
    hearer, asks = reading.hearer, reading.asks or [""] * ask
    if not (reading.text or reading.rolls or reading.secret or reading.cues or asks):
        raise Refusal("Type something first.", "text")
    for command, dice in reading.rolls:
        to, first = hearers.audience(act.seat, hearer), len(act.event.lines)
        actions.roll(act, dice, actions.secrecy_of(command, secrecy), hearer, voice, to, alone=True)
        if hearer:
            line = act.event.lines[first]
            line["data"] = {**line["data"], "hearer": hearer.label}
    if reading.text:
        actions.post(act, reading, voice, secrecy)
    if reading.secret:
        actions.keep_aside(act, reading, voice)
    if asks:
        asking.ask(act, " ".join(asks), hearer, party_number)
    if reading.cues:
        offer_cues(act, party_number, reading.cues)
