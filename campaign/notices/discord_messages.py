"""An Event as a spectator reads it, in Discord's Markdown, with a button for each roll that it asks for."""

from collections.abc import Iterable, Sequence

from django.conf import settings
from django.utils.module_loading import import_string

from accounts.models import User
from campaign.access import Seat
from campaign.log.lines import Line, visible
from campaign.models import Campaign, Event, Membership, Role, Webhook
from campaign.notices.discord_game import Call, calls_in, commands_of
from campaign.notices.discord_text import Body, bodies, button, clipped, escaped, paragraphs

# A label, and the kinds of line that it covers.
TOPICS = {
    "rolls": ("Public rolls", ("roll", "save", "test")),
    "rounds": ("Rounds of a fight", ("round",)),
    "levels": ("Level-ups", ("level",)),
    "posts": ("Public posts", ("chat", "speech", "narration")),
}
USUAL_TOPICS = ("rolls", "rounds", "levels")
# As an Event's `answer`: it came from the campaign's channel, where its answer showed it.
ANSWERED = "discord"


def unfolded(lines: Iterable[Line]) -> list[Line]:
    return [line for line in lines if not line["folded"]]


def public_lines(lines: Iterable[Line]) -> list[Line]:
    """A side scene stays out even once the rest of the table has been shown it."""
    heard = unfolded(visible(lines, Seat(User(), Membership(role=Role.SPECTATOR))))
    return [line for line in heard if not ("scene" in line["data"] or line["data"].get("deleted"))]


def chosen(event: Event, topics: Iterable[str]) -> list[Line]:
    kinds = {kind for topic in topics for kind in TOPICS[topic][1]}
    return [line for line in public_lines(event.lines) if line["kind"] in kinds]


def messages(event: Event, webhook: Webhook) -> list[Body]:
    """Discord lets only an application's own messages have buttons, so a pasted webhook gets none."""
    if event.answer == ANSWERED or not event.standing:
        return []
    calls = _public_calls(event, webhook.campaign) if webhook.channel else []
    return _composed(event, webhook.campaign, chosen(event, webhook.topics), calls)


def in_full(event: Event, campaign: Campaign) -> list[Body]:
    """Whatever the topics are."""
    return _composed(event, campaign, public_lines(event.lines), _public_calls(event, campaign))


def worded(line: Line) -> list[str]:
    if "post" in line["data"]:
        return paragraphs(import_string(settings.POST_AS_TEXT)(line))
    hearer = line["data"].get("hearer")
    parts = [escaped(f"To {hearer}: {line['text']}" if hearer else line["text"])]
    for throw in line["throws"]:
        faces = (str(value) if kept else f"~~{value}~~" for _, value, kept, *_ in throw["faces"])
        parts.append(f"\\[{', '.join(faces)}\\]")
    if line["total"] is not None:
        parts.append(f"→ **{line['total']}**")
    if line["outcome"]:
        parts.append(f"({escaped(line['outcome'])})")
    return [" ".join(parts)]


def called(call: Call) -> str:
    return escaped(f"{call.character.name}: {call.text}")


def buttons(campaign: Campaign, calls: Sequence[Call]) -> list[Body]:
    commands = commands_of(campaign)
    return [
        button(
            f"{answer.verb} {call.on[0]} for {clipped(call.character.name, 40)}",
            f"{key}:{campaign.pk}:{call.key}",
        )
        for call in calls
        for key, answer in (commands.answers.items() if commands else ())
        if answer.what == call.what
    ]


def _public_calls(event: Event, campaign: Campaign) -> list[Call]:
    if any("scene" in line["data"] for line in event.lines):
        return []
    return calls_in(event, Seat(User(), Membership(campaign=campaign, role=Role.SPECTATOR)))


def _composed(event: Event, campaign: Campaign, lines: list[Line], calls: list[Call]) -> list[Body]:
    if not (lines or calls):
        return []
    typed = event.typed and any(line["throws"] for line in lines)
    heading = f"**{escaped(event.who)}**" + (" (real dice)" if typed else "")
    text = [each for line in lines for each in worded(line)]
    return bodies([heading, *text, *(f"Waiting for {called(it)}" for it in calls)], buttons(campaign, calls))
