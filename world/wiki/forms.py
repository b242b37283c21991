from typing import Any

from django import forms
from django.http import QueryDict

from campaign.access import Seat
from campaign.forms import EditForm, NameField, ProseField, offer
from world import access
from world.models import Kind, Page, Readers, Status
from world.wiki import markup
from world.wiki.page_text import MOST_BYTES
from world.wiki.picker import PageField, offer_pages


class SharingForm(forms.Form):
    audience = forms.ChoiceField(label="Who reads it")
    chosen = forms.TypedMultipleChoiceField(
        label="Which players", coerce=int, required=False, widget=forms.CheckboxSelectMultiple
    )
    players_edit = forms.BooleanField(required=False, label="Players who read it may edit it")

    def clean_chosen(self) -> list[int]:
        return sorted(self.cleaned_data["chosen"])


class PageForm(EditForm, SharingForm):
    title = NameField(120)
    body = ProseField(
        # The action holds the limit, which a page may outgrow by what is set aside in it.
        10 * MOST_BYTES,
        16,
        label="Text",
        error_messages={"max_length": "A page holds up to 200 kB. Split this one."},
    )
    kind = forms.ChoiceField(choices=Kind.choices)
    status = forms.ChoiceField(choices=Status.choices, required=False)
    parent = PageField(label="Inside", required=False)
    tags = NameField(5000, required=False, help_text="With commas between them.")
    aliases = NameField(
        5000, required=False, label="Also called", help_text="Readers see these, and links find it by them."
    )

    def __init__(self, data: QueryDict | None, seat: Seat, page: Page) -> None:
        above = page.parent_id and access.pages(seat).filter(pk=page.parent_id).exists()
        users = [each.user for each in seat.members if not each.is_gm]
        players = {user.pk: user.username for user in users if user != seat.user}
        stored: dict[str, Any] = {
            "title": page.title,
            "body": markup.text_for(seat, page),
            "kind": page.kind,
            "status": page.status or Status.OPEN,
            "parent": page.parent_id if above else None,
            "tags": ", ".join(page.tags),
            "aliases": ", ".join(page.aliases),
        }
        if manages := access.manages(seat, page):
            chosen = page.chosen.values_list("pk", flat=True) if page.pk else []
            stored |= {"audience": page.audience, "chosen": sorted(players.keys() & set(chosen))}
            stored["players_edit"] = page.players_edit
        super().__init__(data, stored)
        # A browser would cut a long paste short without a word.
        del self.fields["body"].widget.attrs["maxlength"]
        self.fields["title"].widget.attrs |= {
            "placeholder": "Title",
            "dir": "auto",
            "autofocus": not page.title,
        }
        self.fields["tags"].widget.attrs["autocomplete"] = "off"
        hint = "Write here, or paste from Google Docs, Word, Notion or Obsidian. Drop in pictures."
        self.fields["body"].widget.attrs |= {"placeholder": hint, "dir": "auto"}
        offer_pages(self, "parent", seat, "No other page", without=page.pk)
        offer(self, "chosen", players)
        offer(self, "audience", [each for each in Readers.choices if _offered(seat, page, each[0])])
        if not manages:
            del self.fields["audience"], self.fields["chosen"], self.fields["players_edit"]

    def start_inside(self, seat: Seat, parent: Page) -> None:
        """A new page starts with its parent's chosen players ticked, if the writer may know who they are."""
        self.initial["parent"] = parent.pk
        if parent.audience != Readers.CHOSEN:
            return
        if access.manages(seat, parent):
            self.initial["chosen"] = list(parent.chosen.values_list("pk", flat=True))
            if self.initial["audience"] == Readers.GMS:
                choice = f"Choose “{Readers.CHOSEN.label}” to share it with the readers of the page above."
                self.fields["audience"].help_text = f"It starts as the GMs'. {choice}"
        else:
            unknown = "Only its writer and the GMs know who reads the page above."
            self.fields["chosen"].help_text = f"{unknown} Tick those who should read this one."

    def clean_tags(self) -> str:
        return ", ".join(sorted(set(split_names(self.cleaned_data["tags"].lower()))))


def split_names(text: str) -> list[str]:
    return [name for each in text.split(",") if (name := each.strip(" #"))]


class DeletePageForm(forms.Form):
    withdraw = forms.BooleanField(
        required=False, label="It was shown by mistake: take its name out of the players' log and links too"
    )


def _offered(seat: Seat, page: Page, audience: str) -> bool:
    if audience == Readers.PRIVATE:
        return not page.pk or page.audience == audience
    return seat.is_gm or audience != Readers.GMS
