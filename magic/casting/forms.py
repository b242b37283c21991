from typing import Any

from django import forms
from django.http import QueryDict

from campaign.access import Seat
from campaign.engine.recording import untracked_reads
from campaign.forms import WholeField, offer
from characters import access
from characters.fields import WhoField
from characters.hooks import tnt_hooks
from characters.loaded import LoadedCharacter, load_characters
from characters.models import Character, Standing
from magic.casting.begin import Intent
from magic.casting.choice_forms import choice_fields, read_choices
from magic.casting.payment import EssPayment, stored_ess
from magic.casting.resolve import SELF_DESTRUCTIVE
from magic.casting.results import CAN_BE_IDLE
from rules.tnt import Power, State
from rules.tnt.powers.casting import MAX_STRENGTH

MOST_FROM_RINGS = 1_000_000


class PaymentForm(forms.Form):
    rings = WholeField(0, MOST_FROM_RINGS, required=False, label="ESS from rings")
    daring = forms.BooleanField(required=False, label="Pay even if it leaves 1 or 2 ESS, which incapacitates")

    def __init__(
        self, data: QueryDict | None, payer: LoadedCharacter, power: Power, narrated: bool = False
    ) -> None:
        super().__init__(data)
        if narrated:
            self.fields["daring"].help_text = "If nobody else can act, that is death."
        held = stored_ess(payer)
        self.fields["rings"].help_text = f"The rings hold {held}."
        if not held or power.pays_from_score:
            self.fields["rings"].widget = forms.HiddenInput()

    def payment(self) -> EssPayment:
        return EssPayment(self.cleaned_data["rings"] or 0, self.cleaned_data["daring"])


class CastForm(PaymentForm):
    power = forms.CharField(widget=forms.HiddenInput)
    targets = WhoField(
        required=False, help_text="Tick any number, or press the spark beside one to choose it and be done."
    )
    strength = WholeField(
        1,
        MAX_STRENGTH,
        initial=1,
        required=False,
        help_text=f"Up to {MAX_STRENGTH}. Each step doubles the cost.",
    )
    helpers = WhoField(required=False, label="Share the cost with")

    def __init__(self, data: QueryDict | None, seat: Seat, caster: LoadedCharacter, power: Power) -> None:
        if data is not None and data.get("at"):
            data = data.copy()
            data.setlist("targets", [str(data["at"])])
        super().__init__(data, caster, power, seat.campaign.narrated)
        self.caster, self.chosen, self.initial["power"] = caster, power, power.name
        extra = choice_fields(seat, caster.character, power)
        if power.self_destructive == "doubles":
            label = "The order is self-destructive, so INT counts double in the save"
            extra[SELF_DESTRUCTIVE] = forms.BooleanField(required=False, label=label)
        self.fields |= extra
        if power.part(*CAN_BE_IDLE):
            label = "Cast even if it can do nothing"
            self.fields["even_if_idle"] = forms.BooleanField(required=False, label=label)
        self.order_fields(["strength", "rings", *extra, "targets", "helpers"])
        self._offer_people(seat, caster, power)
        self.seat, self.place = seat, None if power.ritual else tnt_hooks(seat).place_of(caster.character)
        if self.place and seat.is_gm:
            label = "Cast at once, outside the round"
            self.fields["at_once"] = forms.BooleanField(required=False, label=label)

    def intent(self) -> Intent:
        given = self.cleaned_data
        choices = read_choices(self.chosen, given)
        if given.get(SELF_DESTRUCTIVE):
            choices[SELF_DESTRUCTIVE] = True
        return Intent(self.chosen.name, given["strength"] or 1, choices, self.payment())

    def people(self, field: str) -> list[Character]:
        return access.picked(access.known(self.seat), self.cleaned_data.get(field, ()))

    def arguments(self) -> dict[str, Any]:
        """For `cast_or_declare`. Helpers keep the panel's order, in which the preview gives their shares."""
        given = self.cleaned_data
        return {
            "caster": self.caster,
            "intent": self.intent(),
            "targets": self.people("targets"),
            "helpers": sorted(self.people("helpers"), key=lambda each: given["helpers"].index(each.pk)),
            "at_once": given.get("at_once", False),
            "even_if_idle": given.get("even_if_idle", False),
        }

    def _offer_people(self, seat: Seat, caster: LoadedCharacter, power: Power) -> None:
        """Anyone known is a valid choice, so that a wrong one is refused with its reason."""
        with untracked_reads():
            order = "-npc" if power.hostile else "npc"
            known = load_characters(seat, access.known(seat).order_by(order, "pk"))
            fights = seat.game.who_fight(seat)
        # Nothing that is done in one fight lands in another.
        others = [ids for ids in fights if caster.character.pk not in ids]
        far = set().union(*others) if others != fights else set()
        near = (each for each in known if each.character.pk not in far)
        present = [each for each in near if each.character.standing == Standing.ACTIVE or each.character.dead]
        self.suited = [each for each in present if (each.view.state == State.DEAD) == power.on_dead]
        if power.hostile:
            self.suited = [each for each in self.suited if each.character != caster.character]
        offer(self, "targets", access.choices(each.character for each in known))
        self.fields["targets"].widget.choices = access.choices(each.character for each in self.suited)
        able = [each.character for each in present if each.able and access.reads(seat, each.character)]
        offer(self, "helpers", access.choices(each for each in able if each != caster.character))
        if power.targets == "none":
            del self.fields["targets"]
        if not power.ritual or len(able) < 2:
            del self.fields["helpers"]
