from collections import Counter
from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict

from campaign.access import Seat
from campaign.engine.refusal import beside
from campaign.forms import NameField, ProseField, offer
from characters import access
from characters.fields import WhoField
from characters.models import Character, OpposedTest, Shown
from characters.pool.loaded import pool_book
from combat.conflicts.access import contenders
from combat.unapplied import UnappliedField
from rules.counts import to_be_rolled
from rules.pool import npc_lines


class JoinForm(forms.Form):
    who = WhoField(label="Who takes part")
    npcs = ProseField(
        2000,
        2,
        label="New NPCs",
        help_text=f"One kind to a line: {npc_lines.EXAMPLE}. "
        f"An attribute left out is {npc_lines.USUAL_SCORE}.",
    )
    shown = forms.ChoiceField(
        label="What players see of new NPCs", choices=Shown.choices, initial=Shown.NAMED.value
    )

    def __init__(self, data: QueryDict | None, seat: Seat, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.seat = seat
        free = access.at_hand(seat).filter(dead=False)
        # A form that was drawn before they joined one gets the action's refusal, which says why.
        choices = access.choices(free if data else free.exclude(pk__in=contenders(seat).values("character")))
        self.fields["who"].required = False
        self.fields["npcs"].widget.attrs["placeholder"] = npc_lines.EXAMPLE
        offer(self, "who", choices)
        if not choices:
            self.fields["who"].widget = forms.MultipleHiddenInput()

    def chosen(self) -> list[Character]:
        return access.picked(access.at_hand(self.seat), self.cleaned_data["who"])

    def new_npcs(self) -> list[npc_lines.Npcs]:
        text = self.cleaned_data["npcs"]
        with beside("npcs"):
            return npc_lines.read_lines(text, pool_book(self.seat)) if text else []

    def preview(self) -> list[str]:
        return list(map(_described, self.new_npcs()))


def _described(kind: npc_lines.Npcs) -> str:
    count, hero = kind.count, kind.hero
    who = f"{count} × {hero.name}" if isinstance(count, int) else to_be_rolled(count, hero.name)
    scores = [f"{name} {score}" for name, score in {**hero.attributes, **hero.skills}.items()]
    return f"{who}: {', '.join(scores + [each.name for each in hero.gear])}."


class BeginForm(JoinForm):
    name = NameField(required=False, label="What is it about?", help_text="Your players will see this.")
    field_order = ("name",)


class FaceForm(forms.Form):
    rival = forms.IntegerField()


class EndForm(forms.Form):
    keep_npcs = forms.BooleanField(required=False, label="Keep the NPCs that were made for it")

    def __init__(self, data: QueryDict | None, wins: Sequence[OpposedTest]) -> None:
        super().__init__(data)
        losses = Counter(str(opposed.loser) for opposed in wins)
        self.fields["rolled"] = UnappliedField(
            "Harm from lost tests that is not yet applied" if wins else "",
            [f"{name} loses {count} level{'s' * (count > 1)} of health" for name, count in losses.items()],
        )
