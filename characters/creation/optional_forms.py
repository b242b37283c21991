"""The steps of making a character that can be passed over."""

from dataclasses import asdict
from typing import Any

from django import forms

from campaign import pictures
from campaign.engine.context import ActionContext
from campaign.forms import ProseField, Versioned, offer
from characters.creation import actions, drafts
from characters.creation.forms import StepForm, card
from characters.fields import as_choices, as_invalid
from characters.sheet.story import PORTRAIT
from rules import format_money, tnt
from rules.tnt import origins, outfit, paper, sets

_CASH = "cash"
_ROLLS = {"heroic": "Roll a heroic one", "villainous": "Roll a villainous one"}


class HomelandForm(StepForm):
    homeland = forms.ChoiceField(required=False, widget=forms.RadioSelect)

    def prepare(self) -> None:
        scores = self.draft.attributes
        cards = [card("", "From around Khazan", "Your scores stay where they are.")]
        for name, attribute in origins.HOMELANDS.items():
            placed = origins.placed_for(name, scores)
            moves = (f"{key} {was} → {placed[key]}" for key, was in scores.items() if was != placed[key])
            swap = ", ".join(moves) or "it is there already"
            cards.append(card(name, name, f"Highest roll in {attribute}: {swap}."))
        offer(self, "homeland", cards)

    def summary(self) -> str:
        return self.cleaned_data["homeland"] or "from around Khazan"


class OutfitForm(StepForm):
    def prepare(self) -> None:
        kept = outfit.Outfit(**self.draft.outfit)
        self.start = drafts.starting_gear(self.draft, self.book)
        small = []
        for place, item in enumerate(self.start):
            ware = self.book.items[item.item]
            if others := outfit.replacements(ware, self.book):
                self.fields[f"trade-{place}"] = self._trade(ware, others)
                trade = kept.trades.get(str(place))
                self.initial[f"trade-{place}"] = _CASH if trade == "" else trade
            else:
                small.append((str(place), f"{ware.name}, {format_money(ware.cost)}"))
        self.fields["cashed"] = forms.MultipleChoiceField(
            label="Cash in from the kit", choices=small, required=False, widget=forms.CheckboxSelectMultiple
        )
        hint = "From the price list, one to a line, such as 3 x Torch or Built Shortbow."
        self.fields["bought"] = ProseField(2000, 3, label="Buy as well", help_text=hint)
        self.initial["cashed"] = [place for place, _ in small if place in kept.trades]
        self.initial["bought"] = "\n".join(outfit.as_typed(*each) for each in kept.bought.items())

    def price_list(self) -> list[tuple[tnt.Ware, int]]:
        """Each ware, with the number of pieces that its price is for."""
        return [(ware, tnt.lot_of(ware) * sets.pieces_in(ware.name)) for ware in outfit.on_sale(self.book)]

    def _trade(self, ware: tnt.Ware, others: list[tnt.Ware]) -> forms.ChoiceField:
        def swap(other: tnt.Ware) -> str:
            more = other.cost - ware.cost
            price = f"{'pay' if more > 0 else 'get'} {format_money(abs(more))}" if more else "same price"
            return f"{other.name}: {price}"

        choices = [("", "Keep it"), (_CASH, f"Cash in: get {format_money(ware.cost)}")]
        choices += [(other.name, swap(other)) for other in others]
        return forms.ChoiceField(label=ware.name, choices=choices, required=False)

    def clean_bought(self) -> dict[str, int]:
        bought: dict[str, int] = {}
        with as_invalid():
            for item in paper.read_gear(self.cleaned_data["bought"], tnt.Where.PACK, self.book):
                outfit.check_on_sale(item, self.book)
                bought[item.label] = bought.get(item.label, 0) + item.quantity
        return bought

    def clean(self) -> None:
        if not self.errors:
            with as_invalid():
                outfit.outfitted(self.start, self._outfit(), self.book)

    def _outfit(self) -> outfit.Outfit:
        trades = dict.fromkeys(self.cleaned_data["cashed"], "")
        for place in range(len(self.start)):
            if trade := self.cleaned_data.get(f"trade-{place}"):
                trades[str(place)] = "" if trade == _CASH else trade
        return outfit.Outfit(trades, self.cleaned_data["bought"])

    def choices(self) -> dict[str, Any]:
        return {"outfit": asdict(self._outfit())}

    def summary(self) -> str:
        _, gold = outfit.outfitted(self.start, self._outfit(), self.book)
        return f"gear that leaves {format_money(gold)}"


class MotivationForm(StepForm):
    motivation = forms.ChoiceField(required=False)

    def prepare(self) -> None:
        rows = as_choices(map(str, origins.motivations()))
        offer(self, "motivation", [("", "None"), ("Roll", list(_ROLLS.items())), ("Choose", rows)])

    def choices(self) -> dict[str, Any]:
        return {} if self.cleaned_data["motivation"] in _ROLLS else dict(self.cleaned_data)

    def summary(self) -> str:
        return "the motivation " + (self.cleaned_data["motivation"].partition(":")[0] or "left open")

    def keep(self, act: ActionContext) -> None:
        if self.cleaned_data["motivation"] in _ROLLS:
            actions.roll_motivation(act, self.draft, self.cleaned_data["motivation"] == "villainous")
        else:
            super().keep(act)


class StoryForm(StepForm, Versioned):
    portrait = pictures.PictureField(PORTRAIT, required=False)
    backstory = ProseField(origins.MAX_BACKSTORY, 8)

    def prepare(self) -> None:
        self.remember({"backstory": self.draft.backstory}, required=False)
        if self.initial.pop("portrait"):
            self.fields["portrait"].help_text = "You have one. Choose a file only to replace it."

    def choices(self) -> dict[str, Any]:
        return {"backstory": self.cleaned_data["backstory"]}

    def keep(self, act: ActionContext) -> None:
        choices = self.merged()
        if picture := self.cleaned_data["portrait"]:
            choices["portrait"] = pictures.keep(act.campaign.pk, picture, "portrait")
        actions.choose(act, self.draft, choices, "the portrait and backstory")
