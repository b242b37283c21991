"""XP and gold for a whole party. `world.nights.award_views` serves the panel."""

from django.http import HttpRequest

from campaign.access import Seat
from campaign.http import Panel, form_data
from characters.amounts import ToRoll
from characters.models import Character
from parties import access
from parties.awards.forms import AwardForm
from parties.stash import actions as stash
from rules import tnt


def award(request: HttpRequest, seat: Seat) -> Panel:
    seat.must_be_gm()
    who = request.GET.getlist("who") or access.ticked(request, seat)
    initial = {"who": who, "hours": request.GET.get("hours", "")}
    form = AwardForm(form_data(request), seat, initial=initial)

    def preview() -> list[str]:
        earned, gold = form.earned(), form.cleaned_data["gold"]
        if isinstance(gold, ToRoll):
            split = ["The gold is rolled once, and then split."]
        else:
            split = [stash.outcome(seat.game, list(earned), *divmod(gold, len(earned)))] if gold else []
        return [*(_gain(each, xp) for each, xp in earned.items() if xp), *split]

    intro = "XP is earned by the hour of play, not by the monster. Ending the night counts the hours for you."
    return Panel("Award XP", "Award", form.give, form, intro, preview, template="parties/awards/panel.html")


def _gain(character: Character, amount: int) -> str:
    total = character.xp + amount
    if total < 0:
        return f"{character} has only {character.xp:,} XP to lose."
    level = tnt.level_for_xp(total)
    new = f", and level {level}" if level != tnt.level_for_xp(character.xp) else ""
    return f"{character}: {amount:+,} XP makes {total:,}{new}."
