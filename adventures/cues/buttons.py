"""The GM's text as markup, with each cue as a button. Nothing here is ever drawn for a player."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from urllib.parse import urlencode

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from adventures.cues.scope import scope_of
from adventures.models import RandomTable
from campaign.access import Seat
from campaign.templatetags.ui import address, icon
from rules.adventures.cue_check import Scope, problem_of
from rules.adventures.cue_values import PICTURE
from rules.adventures.cue_words import spoken
from rules.adventures.cues import Cue, Step, every_step, find_cues, in_words
from rules.adventures.narration import is_search
from rules.adventures.place_text import SLOT, slot, with_slots
from rules.adventures.values import Adventure, Place
from rules.markdown.links import LINK
from world.wiki import markup
from world.wiki.links import written
from world.wiki.slots import TAG

Button = Callable[[Cue], str]
_ICONS = {
    **dict.fromkeys(("roll", "save", "test", "table"), "dice"),
    **dict.fromkeys(("loot", "pay", "lose"), "coin"),
    **dict.fromkeys(("go", "end"), "boot"),
    **{"harm": "skull", "heal": "heart", "fight": "sword", "xp": "star", "time": "clock", "reveal": "hidden"},
    **{"say": "person", "search": "search"},
}


@dataclass(frozen=True)
class GmText:
    """Draws texts for one GM. `place_link` gives the attributes of a link to a place."""

    seat: Seat
    scope: Scope
    button: Button
    place_link: Callable[[Place], str] | None = None

    def draw(self, text: str, every_brace: bool = True) -> SafeString:
        cues = find_cues(text, every_brace)
        return self.draw_slotted(with_slots(text, cues), cues)

    def draw_slotted(self, text: str, cues: Sequence[Cue]) -> SafeString:
        links: list[str] = []

        def link(found: re.Match[str]) -> str:
            place = self.scope.adventure.find(found["to"]) if self.scope.adventure else None
            if not (place and self.place_link):
                return self._own_table(found)
            links.append(
                format_html(
                    "<a {}>{}</a>", self.place_link(place), SLOT.sub("", found["label"] or found["to"])
                )
            )
            return slot(len(cues) + len(links) - 1)

        def filled(found: re.Match[str]) -> str:
            number = int(found[1])
            return self.cue(cues[number]) if number < len(cues) else links[number - len(cues)]

        html = markup.render(self.seat, LINK.sub(link, text))
        return SafeString(SLOT.sub(filled, TAG.sub(lambda tag: SLOT.sub("", tag[0]), html)))

    def _own_table(self, link: re.Match[str]) -> str:
        """Another adventure may have a table of the same name, so a link to this one's goes by key."""
        adventure = self.scope.adventure
        if not (adventure and (table := adventure.table(link["to"]))):
            return link[0]
        rows = RandomTable.objects.filter(campaign=self.seat.campaign, adventure__title=adventure.title)
        pk = rows.filter(name=table.name).values_list("pk", flat=True).first()
        return written(f"table:{pk}", link["label"]) if pk else link[0]

    def cue(self, cue: Cue) -> str:
        if problem := problem_of(cue, self.scope):
            return broken(cue, problem)
        return self.button(cue)


def label(steps: Sequence[Step]) -> SafeString:
    words = without_marks(spoken(steps))
    return format_html("{}<bdi>{}</bdi>", icon(_ICONS.get(steps[0].word, "spark")), words)


def badges(cue: Cue) -> SafeString:
    """When it is for, if that is not on arriving."""
    when = ["your choice"] * cue.optional + ["when they search"] * is_search(cue)
    return format_html_join("", '<span class="badge">{}</span>', ((each,) for each in when))


def without_marks(words: str) -> str:
    words = LINK.sub(lambda link: link["label"] or link["to"], words)
    return PICTURE.sub(lambda picture: picture["words"] or "a picture", words)


def button(url: str, steps: Sequence[Step], after: str = "", **values: object) -> SafeString:
    shape = '<button type="button" class="button cue" hx-post="{}" hx-vals="{}">{}{}</button>'
    return format_html(shape, url, json.dumps(values), label(steps), after)


def plain(url: str, words: str, **values: object) -> SafeString:
    shape = '<button type="button" class="button small" hx-post="{}" hx-vals="{}">{}</button>'
    return format_html(shape, url, json.dumps(values), words)


def done(cue: Cue, url: str, /, **values: object) -> SafeString:
    shape = (
        '<span class="cue done">{}<span class="badge good">done</span>'
        '<button type="button" class="button quiet small" hx-post="{}" hx-vals="{}">Again</button></span>'
    )
    return format_html(shape, label(cue.steps), url, json.dumps(values))


def broken(cue: Cue, problem: str) -> SafeString:
    shape = '<span class="cue broken"><code>{{{}}}</code> <b>Cannot be done.</b> {}</span>'
    return format_html(shape, cue.text, problem)


def inert(cue: Cue, after: str = "") -> SafeString:
    """As it will look, where pressing it would make no sense."""
    return format_html('<span class="cue">{}{}{}</span>', label(cue.steps), badges(cue), after)


def forecast(seat: Seat, party_number: int, steps: Sequence[Step], left: object = None) -> SafeString:
    """Fetched apart, so that no simulation holds up a move. `at` has it fetched again after a change."""
    fight = next((step for step in every_step(steps) if step.word == "fight"), None)
    if fight is None:
        return SafeString("")
    query = {"foes": fight.what, "left": json.dumps(left or {}), "at": seat.campaign.last_event}
    query |= {"party": party_number} if party_number else {}
    url = f"{address('cue_forecast', seat.campaign.pk)}?{urlencode(query)}"
    return format_html(
        '<span class="badge gold" hx-get="{}" hx-trigger="intersect once" hx-target="this">…</span>', url
    )


def anywhere(seat: Seat, party_number: int = 0) -> Button:
    """For a cue outside a place. With no `party_number`, it is for the party that the page is about."""
    url = address("do_cue", seat.campaign.pk) + (f"?party={party_number}" if party_number else "")
    return lambda cue: button(
        url, cue.steps, badges(cue) + forecast(seat, party_number, cue.steps), cue=in_words(cue.steps)
    )


def gm_text(seat: Seat, adventure: Adventure | None = None) -> GmText:
    return GmText(seat, scope_of(seat, adventure), anywhere(seat))
