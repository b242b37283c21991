"""The GMs' scratch pad, and the pages that they pin to their screen."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.functional import cached_property
from django.utils.safestring import SafeString

from adventures.cues import buttons
from adventures.cues.scope import scope_of
from adventures.models import PinnedPage, ScratchPad
from adventures.play.delve import delve_of
from campaign.access import Seat
from campaign.engine.context import ActionContext, gm_only
from campaign.engine.refusal import Refusal
from campaign.log.lines import GMS
from parties.models import Party
from rules.adventures.cues import find_cues
from world import access as world
from world.models import Page
from world.wiki import markup

MOST_PINNED = 20
LONGEST_PAD = 20_000


@dataclass(frozen=True)
class ScreenNotes:
    seat: Seat
    party: Party

    @cached_property
    def pad(self) -> str:
        return pad_text(self.seat)

    @property
    def pad_cues(self) -> list[str]:
        delve = delve_of(self.seat, self.party)
        scope = scope_of(self.seat, delve.adventure if delve else None)
        text = buttons.GmText(self.seat, scope, buttons.anywhere(self.seat, self.party.number))
        return [text.cue(cue) for cue in find_cues(self.pad, every_brace=False)]

    @property
    def pinned(self) -> list[tuple[Page, SafeString]]:
        return [(page, markup.render(self.seat, page.body, page)) for page in pinned_pages(self.seat)]


def pad_text(seat: Seat) -> str:
    seat.must_be_gm()
    return ScratchPad.objects.filter(campaign=seat.campaign).values_list("text", flat=True).first() or ""


def pinned_pages(seat: Seat) -> QuerySet[Page]:
    """Another GM's private note is not among them."""
    seat.must_be_gm()
    return world.pages(seat).filter(pk__in=PinnedPage.objects.filter(campaign=seat.campaign).values("page"))


@gm_only
def write_pad(act: ActionContext, text: str, was: str) -> None:
    """It is saved as it is typed, so it makes no Event. `was` is what this screen last knew it to say."""
    now = pad_text(act.seat)
    if now not in (was, text):
        raise Refusal(
            f"The pad was changed on another screen, and now reads:\n\n{now}\n\n"
            "Yours is still in the field. Take what you want of that, and it is saved as you type.",
            "text",
            fill={"was": now},
        )
    ScratchPad.objects.update_or_create(campaign=act.campaign, defaults={"text": text})


@gm_only
def pin(act: ActionContext, page: Page, pinned: bool = True) -> None:
    if pinned and pinned_pages(act.seat).count() >= MOST_PINNED:
        raise Refusal(f"The screen holds up to {MOST_PINNED} pages. Unpin one first.", "page")
    if pinned:
        PinnedPage.objects.get_or_create(campaign=act.campaign, page=page)
    else:
        PinnedPage.objects.filter(page=page).delete()
    act.outside_undo("world")
    # It may be a private note, whose title the other GMs must not get.
    act.say("page", f"A page is {'pinned to' if pinned else 'taken off'} the GM's screen.", to=GMS)
