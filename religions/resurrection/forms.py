from django import forms
from django.http import QueryDict

from campaign.access import Seat
from campaign.engine.recording import untracked_reads
from campaign.forms import NameField, WholeField, offer
from characters import access as character_access
from characters.advancement.experience import MAX_XP
from characters.fields import MoneyField
from characters.loaded import LoadedCharacter, load_characters
from characters.models import Character
from religions import access
from religions.models import Temple
from rules.tnt.resurrection import CREDIT_ATTRIBUTE, is_own_church


class RaiseForm(forms.Form):
    where = forms.ChoiceField()
    speaker = forms.TypedChoiceField(
        coerce=int,
        required=False,
        empty_value=None,
        label="Who pleads for credit",
        help_text="Needed only if the gold falls short.",
    )

    def __init__(self, data: QueryDict | None, seat: Seat, dead: LoadedCharacter) -> None:
        super().__init__(data)
        self.seat = seat
        with untracked_reads():
            places = [
                (str(each.pk), each.name, each.god) for each in access.temples(seat).filter(archived=False)
            ]
            able = [each for each in load_characters(seat, character_access.in_play(seat)) if each.able]
            pleas = {plea.speaker_id: plea.refused for plea in dead.character.pleas.all()}
        gods = [god.name for god in seat.book.gods.archived if god.name == dead.character.god]
        places += [(god, f"A temple of {god}", god) for god in (*gods, *seat.book.gods.names)]
        own = [key for key, _, god in places if is_own_church(dead.hero, god, seat.book)]
        places.sort(key=lambda place: place[0] not in own)
        offer(self, "where", [(key, name + " (half price)" * (key in own)) for key, name, _ in places])
        charm = {each.character: each.view.current(CREDIT_ATTRIBUTE).value for each in able}
        bars = {who: _bar(seat, who, pleas) for who in charm}
        speakers = [
            (who.pk, f"{who}, {CREDIT_ATTRIBUTE} {charm[who]}{bars[who]}")
            for who in sorted(charm, key=lambda who: (bool(bars[who]), -charm[who]))
        ]
        offer(self, "speaker", [*speakers, ("", "Nobody")])
        self.initial["speaker"] = speakers[0][0] if speakers else ""

    def chosen(self) -> tuple[Temple | str, Character | None]:
        where, speaker = self.cleaned_data["where"], self.cleaned_data["speaker"]
        return (
            access.temple(self.seat, int(where)) if where.isdigit() else where,
            character_access.character(self.seat, speaker) if speaker else None,
        )


def _bar(seat: Seat, speaker: Character, pleas: dict[int, bool]) -> str:
    if pleas.get(speaker.pk):
        return " (already refused)"
    return "" if speaker.pk in pleas or character_access.controls(seat, speaker) else " (has not offered)"


class OfferForm(forms.Form):
    speaker = forms.TypedChoiceField(coerce=int, label="Who pleads")


class PayForm(forms.Form):
    purse = forms.TypedChoiceField(coerce=int, label="From")
    amount = MoneyField(label="GP")

    def __init__(self, data: QueryDict | None, purses: list[tuple[int, str]], amount: int) -> None:
        super().__init__(data, initial={"amount": amount})
        offer(self, "purse", purses)


class LastAwardForm(forms.Form):
    amount = WholeField(1, MAX_XP, label="XP")
    reason = NameField(200, label="For", initial="The last adventure")


class FarewellForm(forms.Form):
    epitaph = NameField(200, required=False, help_text="Optional. It stands in the hall of the fallen.")
