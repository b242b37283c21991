from django import forms

from campaign.forms import WholeField
from characters.forms.harm import VictimsForm


class GroundForm(VictimsForm):
    rounds = WholeField(1, 20, initial=1, label="Rounds spent there")


class LockForm(VictimsForm):
    attribute = forms.ChoiceField(
        label="How",
        choices=[("STR", "By force: a STR save"), ("INT", "With an Unlock already cast: an INT save")],
        initial="STR",
        widget=forms.RadioSelect,
    )
