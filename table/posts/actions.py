"""Saying a post, with the dice in it."""

from typing import cast

from campaign.chat import actions as chat
from campaign.chat.actions import Secrecy
from campaign.chat.commands import Hearer
from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal, beside
from campaign.log.lines import EVERYONE, GMS, Audience, Line, LineData
from characters.dice import actions as dice
from characters.models import Shown
from table.posts import hearers, mentions
from table.posts.composing import Composer
from table.posts.plain import lead
from table.posts.reading import ROLLS, Reading
from table.posts.voices import Voice

IN_SECRET = "in secret"


def post(act: ActionContext, reading: Reading, voice: Voice, secrecy: str) -> None:
    """Its rolls follow it as lines of their own, which no edit touches."""
    hearer = reading.hearer
    doer = (voice.speaker or str(act.seat.membership)) if reading.acts and not voice.narrates else ""
    names = {"speaker": voice.speaker, "hearer": hearer.label if hearer else "", "doer": doer}
    data = cast(LineData, {key: name for key, name in (names | voice.picture).items() if name})
    act.say("whisper" if hearer else voice.kind, "", to=hearers.audience(act.seat, hearer), data=data)
    _write(act, reading.text, voice, secrecy, hearer)


def keep_aside(act: ActionContext, reading: Reading, voice: Voice) -> None:
    """A GM's secret passages. Those of a whisper are not for the other GMs either."""
    alone = reading.hearer and not reading.hearer.gms
    act.say("whisper", "", to=Audience(users=(act.seat.user.pk,)) if alone else GMS, data={"aside": True})
    _write(act, reading.secret, voice, Secrecy.PUBLIC, None)


def roll(
    act: ActionContext,
    expression: str,
    secrecy: str,
    hearer: Hearer | None,
    voice: Voice,
    to: Audience,
    alone: bool = False,
) -> None:
    """`to` is who hears the post. The speaker's adds are used if the dice name nobody.

    A roll that is `alone` has no post to say whose it is, and so bears the speaker's name.
    """
    if not expression:
        raise Refusal(f"Add the dice, such as {act.seat.game.dice_hint}.", "text")
    if secrecy != Secrecy.PUBLIC:
        if act.campaign.narrated:
            raise Refusal("There is no GM here, so nothing was rolled. Use /r.", "text")
        hearers.stay_within(act.seat, hearer, hearers.gms(act.seat))
    whispered = to != EVERYONE and (secrecy == Secrecy.PUBLIC or not (hearer or to.gms))
    whose = voice.speaker if alone and not (voice.character and voice.character.shown == Shown.HIDDEN) else ""
    with beside("text"):
        dice.roll(act, expression, secrecy, to if whispered else None, speaker=voice.character, whose=whose)


def secrecy_of(command: str, chosen: str) -> str:
    """The list beside the box can only make a roll more secret than its command does."""
    return max(ROLLS[command], Secrecy(chosen), key=list(Secrecy).index)


def filled(act: ActionContext, line: Line, text: str, data: LineData) -> Line:
    """The line with this Markdown, filed under its speaker and the characters that it names."""
    data = line["data"] | data
    text = lead(data.get("hearer", ""), data.get("doer", "")) + text
    if data.get("mentioned"):
        act.outside_undo(mentions.TOPIC)
    about = chat.mentioned(act, f"{data.get('speaker', '')}: {text}")
    return {**line, "text": text, "data": data, "about": about}


def _write(act: ActionContext, typed: str, voice: Voice, secrecy: str, hearer: Hearer | None) -> None:
    """Fill in the line that was last said."""
    lines, place = act.event.lines, len(act.event.lines) - 1
    stored = lines[place]["to"]
    to = Audience(stored["gms"], stored["others"], tuple(stored["users"]))

    def rolled(command: str, expression: str) -> tuple[str, str]:
        first = len(lines)
        roll(act, expression, secrecy_of(command, secrecy), hearer, voice, to)
        line = lines[first]
        if line["to"] != stored:
            return IN_SECRET, ""
        return line["text"], ", ".join(filter(None, (str(line["total"]), line["outcome"])))

    act.outside_undo()
    lines[place] = filled(act, lines[place], *Composer(act.seat, rolled).compose(typed))
