from typing import Any

from django import forms
from django.http import HttpRequest

from campaign.access import Seat
from campaign.forms import offer
from campaign.http import form_data
from world.models import Kind, Readers
from world.tree.selection import Selection, counted
from world.wiki.picker import PageField, offer_pages


class TickedForm(forms.Form):
    """Carries a `Selection` from the address that opens a panel to what the panel sends."""

    def __init__(self, request: HttpRequest, seat: Seat) -> None:
        super().__init__(form_data(request))
        sent = request.POST if request.method == "POST" else request.GET
        given: dict[str, Any] = {
            name: sent.get(name, "") for name in ("pages", "but", "every", "of_kind", "tag")
        }
        for name, value in given.items():
            self.fields[name] = forms.CharField(required=False, initial=value, widget=forms.HiddenInput)
        self.selection = Selection(seat, **given | {"every": bool(given["every"])})


class MoveForm(TickedForm):
    parent = PageField(label="Put inside", required=False)

    def __init__(self, request: HttpRequest, seat: Seat) -> None:
        super().__init__(request, seat)
        moved = self.selection.outermost
        offer_pages(self, "parent", seat, "No other page: the top", moved[0] if len(moved) == 1 else None)


class BranchesForm(TickedForm):
    def __init__(self, request: HttpRequest, seat: Seat) -> None:
        super().__init__(request, seat)
        if more := len(self.selection.with_inside) - len(self.selection.ticked):
            label = f"With the {counted(more)} inside"
            self.fields["inside"] = forms.BooleanField(required=False, initial=True, label=label)

    @property
    def ids(self) -> list[int]:
        return self.selection.with_inside if self.cleaned_data.get("inside") else self.selection.ticked


class ShareForm(BranchesForm):
    audience = forms.ChoiceField(
        label="Who reads them",
        choices=[each for each in Readers.choices if each[0] != Readers.PRIVATE],
        widget=forms.RadioSelect,
        error_messages={"required": "Choose who reads them."},
    )
    chosen = forms.TypedMultipleChoiceField(
        label="Which players",
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple({"data-when": "audience=chosen"}),
    )

    def __init__(self, request: HttpRequest, seat: Seat) -> None:
        super().__init__(request, seat)
        offer(self, "chosen", {each.user.pk: each.user.username for each in seat.members if not each.is_gm})


class KindForm(BranchesForm):
    kind = forms.ChoiceField(
        choices=Kind.choices, widget=forms.RadioSelect, error_messages={"required": "Choose a kind."}
    )


class DeleteForm(BranchesForm):
    withdraw = forms.BooleanField(
        required=False,
        label="Some were shown by mistake: take their names out of the players' log and links too",
    )
