from typing import Any

from django import forms
from django.http import QueryDict

from campaign.access import Seat
from campaign.forms import EditForm, NameField, ProseField, offer
from world import access, markup
from world.actions.pages import MOST_BYTES
from world.models.pages import Kind, Page, Readers, Status

MOST_TAGS, LONGEST_TAG = 20, 40


class SharingForm(forms.Form):
    audience = forms.ChoiceField(label="Who reads it")
    chosen = forms.TypedMultipleChoiceField(
        label="Which players", coerce=int, required=False, widget=forms.CheckboxSelectMultiple
    )

    def clean_chosen(self) -> list[int]:
        return sorted(self.cleaned_data["chosen"])


class PageForm(EditForm, SharingForm):
    title = NameField(120)
    body = ProseField(
        MOST_BYTES,
        16,
        label="Text",
        error_messages={"max_length": "A page holds up to 200 kB. Split this one."},
    )
    kind = forms.ChoiceField(choices=Kind.choices)
    status = forms.ChoiceField(choices=Status.choices, required=False)
    parent = forms.TypedChoiceField(label="Inside", coerce=int, required=False, empty_value=None)
    tags = NameField(1000, required=False, help_text="With commas between them.")

    def __init__(self, data: QueryDict | None, seat: Seat, page: Page) -> None:
        others = dict(access.pages(seat).exclude(pk=page.pk).order_by("title").values_list("pk", "title"))
        players = {
            each.user_id: each.user.username
            for each in seat.members
            if not each.is_gm and each.user != seat.user
        }
        stored: dict[str, Any] = {
            "title": page.title,
            "body": markup.text_for(seat, page),
            "kind": page.kind,
            "status": page.status or Status.OPEN,
            "parent": page.parent_id if page.parent_id in others else None,
            "tags": ", ".join(page.tags),
        }
        if manages := access.manages(seat, page):
            chosen = page.chosen.values_list("pk", flat=True) if page.pk else []
            stored |= {"audience": page.audience, "chosen": sorted(players.keys() & set(chosen))}
        super().__init__(data, stored)
        # A browser would cut a long paste short without a word.
        del self.fields["body"].widget.attrs["maxlength"]
        offer(self, "parent", [("", "No other page"), *others.items()])
        offer(self, "chosen", list(players.items()))
        offer(self, "audience", [each for each in Readers.choices if _offered(seat, page, each[0])])
        if not manages:
            del self.fields["audience"], self.fields["chosen"]

    def clean_tags(self) -> str:
        tags = sorted(set(split_tags(self.cleaned_data["tags"])))
        if len(tags) > MOST_TAGS or any(len(tag) > LONGEST_TAG for tag in tags):
            raise forms.ValidationError(
                f"A page takes up to {MOST_TAGS} tags of up to {LONGEST_TAG} letters."
            )
        return ", ".join(tags)


def split_tags(text: str) -> list[str]:
    return [tag for each in text.split(",") if (tag := each.strip(" #").lower())]


def _offered(seat: Seat, page: Page, audience: str) -> bool:
    if audience == Readers.PRIVATE:
        return not page.pk or page.audience == audience
    return seat.is_gm or audience != Readers.GMS
