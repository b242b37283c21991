from django import forms
from django.http import QueryDict

from campaign.access import Seat
from campaign.engine.recording import untracked_reads
from campaign.forms import ProseField, WholeField, offer
from characters import access
from characters.fields import WhoField
from characters.harm.forms import VictimsForm


class GroundForm(VictimsForm):
    rounds = WholeField(1, 20, initial=1, label="Rounds spent there")


class LockForm(VictimsForm):
    attribute = forms.ChoiceField(
        label="How",
        choices=[("STR", "By force: a STR save"), ("INT", "With an Unlock already cast: an INT save")],
        initial="STR",
        widget=forms.RadioSelect,
    )


class WallForm(VictimsForm):
    damage = WholeField(
        0, 1_000_000, required=False, help_text="Of each blow. Empty means that each makes a combat roll."
    )


class TravellersForm(forms.Form):
    who = WhoField()

    def __init__(self, data: QueryDict | None, seat: Seat) -> None:
        super().__init__(data)
        with untracked_reads():
            theirs = [each for each in access.at_hand(seat) if access.controls(seat, each)]
        offer(self, "who", access.choices(theirs))


class AnswerForm(forms.Form):
    verdict = forms.ChoiceField(
        label="The answer",
        choices=[("Yes.", "Yes"), ("No.", "No"), ("", "Only in words")],
        required=False,
        widget=forms.RadioSelect,
    )
    words = ProseField(1000, 3, label="What is seen or learnt")
    aloud = forms.BooleanField(required=False, label="Tell everyone, not only the caster's player")

    def clean(self) -> None:
        if not (self.errors or self.answer()):
            self.add_error("words", "Choose Yes or No, or say what the caster learns.")

    def answer(self) -> str:
        return " ".join(f"{self.cleaned_data['verdict']} {self.cleaned_data['words']}".split())
