"""An author's trial: a run with no GM, on a copy, from any place."""

from django import forms
from django.http import QueryDict

from adventures import access
from adventures.adventuring import adventuring
from adventures.authoring.lineups import LineupForm, members
from adventures.loading import load
from adventures.models import Adventure, Playtest, Run, Solo
from adventures.narrator.copying import copy_character, create_solo_of
from adventures.narrator.discarding import keep_latest
from adventures.narrator.solos import solo_of
from adventures.narrator.starting import begin
from adventures.prepare.vocabulary import remembered_words
from campaign.access import Seat, one, seat_at
from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from campaign.forms import offer
from campaign.models import Campaign, Membership


class PlaytestForm(LineupForm):
    field_order = ["place"]

    place = forms.TypedChoiceField(coerce=int, required=False, label="From")
    words = forms.MultipleChoiceField(
        required=False, widget=forms.CheckboxSelectMultiple, label="Words that are set already"
    )

    def __init__(self, data: QueryDict | None, seat: Seat, row: Adventure, place: str) -> None:
        own = Playtest.objects.filter(adventure_id=row.pk, campaign__solo__leader=seat.user)
        super().__init__(data, seat, own.order_by("pk").last())
        adventure, self.initial["place"] = load(row), place
        words = remembered_words(adventure)
        offer(self, "place", [(each.number, each.heading) for each in adventure.places])
        offer(self, "words", [(each, each) for each in words])
        if not (words or self.is_bound):
            del self.fields["words"]

    def plan(self) -> Playtest:
        given = self.cleaned_data
        lineup = {name: given[name] for name in ("characters", "rolled", "words")}
        return Playtest(place=given["place"] or 0, **lineup)


def start(home: Seat, row: Adventure, plan: Playtest) -> Campaign:
    """`plan` is unsaved. If its place has been deleted, the trial begins at the start."""
    home.must_be_gm()
    who = members(home, plan)
    if not (who or plan.rolled):
        raise Refusal("Those characters have died or left. Start a new trial from the editor.")

    def set_off(act: ActionContext) -> None:
        for each in who:
            copy_character(act, each)
        for calling in plan.rolled:
            adventuring(act.seat).newcomers.character(act, calling)
        Run(adventure_id=solo_of(act.seat).adventure_id, flags=plan.words).save()
        begin(act, plan.place)
        plan.campaign, plan.home_id, plan.adventure_id = act.campaign, row.campaign_id, row.pk
        plan.save()

    campaign = create_solo_of(home.user, row, set_off, purpose=Solo.Purpose.TRIAL.value, may_turn_back=True)
    keep_latest(home.user, Solo.Purpose.TRIAL)
    return campaign


def original(seat: Seat) -> tuple[Playtest, Seat, Adventure]:
    """From a seat in a trial: how it began, and their seat and the adventure at home. Else 404."""
    plan = one(Playtest.objects.all(), campaign=seat.campaign)
    seats = Membership.objects.filter(campaign=plan.home_id, campaign__deleted_at=None, user=seat.user)
    if not any(each.is_gm for each in seats):
        raise Refusal("Only a GM of the campaign that this adventure came from can do that.")
    home = seat_at(seat.user, plan.home_id)
    if row := access.adventures(home).filter(pk=plan.adventure_id).first():
        return plan, home, row
    raise Refusal("The adventure that this is a copy of has been deleted.")
