"""The forms of tests, health and points."""

from collections.abc import Iterable, Sequence
from typing import Any

from django import forms
from django.http import QueryDict

from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.engine.recording import untracked_reads
from campaign.forms import EditForm, NameField, SecrecyField, WholeField, offer
from characters import access
from characters.fields import WhoField, as_choices
from characters.pool.gear import described
from characters.pool.hands import NO_GEAR, Approach, successes_in_words
from characters.pool.loaded import LoadedPoolCharacter, load_pool_characters, pool_book
from characters.pool.scores import grant_points
from characters.pool.skill_tests import SkillTest
from rules import pool
from rules.pool.skill_tests import Difficulty

NO_SKILL = ("", "No skill")
USUAL_ATTRIBUTE = ("", "The skill's own")


def at_hand(seat: Seat) -> list[LoadedPoolCharacter]:
    """For a form's choices. Listing someone is not depending on them."""
    with untracked_reads():
        return load_pool_characters(seat, access.at_hand(seat).filter(dead=False))


def offer_approach(
    form: forms.Form, book: pool.Book, all_loaded: Sequence[LoadedPoolCharacter], prefix: str = ""
) -> None:
    """One character's choices show their dice."""
    known = (name for each in all_loaded for name in each.skill_names)
    names = dict.fromkeys([*known, *book.skills.names])
    attributes, skills = as_choices(book.attributes), as_choices(sorted(names))
    if len(all_loaded) == 1:
        hero = all_loaded[0].hero
        attributes = [(name, f"{name} {hero.attribute(name)}") for name in book.attributes]
        skills = [(name, f"{name} {hero.skill(name) or '(untrained)'}") for name in names]
    offer(form, f"{prefix}attribute", [USUAL_ATTRIBUTE, *attributes])
    offer(form, f"{prefix}skill", [NO_SKILL, *skills])


def initial_approach(book: pool.Book, attribute: str, skill: str) -> dict[str, str]:
    """An attribute that only came with the skill is left open, so that it follows a change of skill."""
    usual = skill and attribute == book.usual_attribute(skill)
    return {"attribute": "" if usual else attribute, "skill": skill}


def _approach(book: pool.Book, attribute: str, skill: str, gear: str = "") -> Approach:
    return Approach(attribute or book.usual_attribute(skill), skill, gear)


def people(all_loaded: Iterable[LoadedPoolCharacter]) -> list[tuple[int, str]]:
    return access.choices(each.character for each in all_loaded)


class ApproachForm(forms.Form):
    skill = forms.ChoiceField(required=False)
    attribute = forms.ChoiceField(required=False)

    def __init__(
        self, data: QueryDict | None, seat: Seat, all_loaded: Sequence[LoadedPoolCharacter], **kwargs: Any
    ) -> None:
        super().__init__(data, **kwargs)
        self.book = pool_book(seat)
        offer_approach(self, self.book, all_loaded)

    def approach(self) -> Approach:
        data = self.cleaned_data
        return _approach(self.book, data["attribute"], data["skill"], data.get("gear", ""))


class SkillTestForm(ApproachForm):
    difficulty = forms.ChoiceField(initial=Difficulty.AVERAGE.value)
    secrecy = SecrecyField()
    reason = NameField(200, required=False, label="What for?")

    def __init__(
        self, data: QueryDict | None, seat: Seat, all_loaded: Sequence[LoadedPoolCharacter], **kwargs: Any
    ) -> None:
        super().__init__(data, seat, all_loaded, **kwargs)
        very_hard = self.book.house.very_hard
        notes = {Difficulty.VERY_EASY: "no roll", Difficulty.EASY: "1, given free"}
        needs = {each: notes.get(each) or successes_in_words(each.needs(very_hard)) for each in Difficulty}
        offer(self, "difficulty", [(each.value, f"{each} ({note})") for each, note in needs.items()])

    def test(self) -> SkillTest:
        data = self.cleaned_data
        return SkillTest(self.approach(), Difficulty(data["difficulty"]), data["reason"], data["secrecy"])


class OwnTestForm(SkillTestForm):
    gear = forms.ChoiceField(required=False)
    field_order = ("skill", "attribute", "difficulty", "gear", "reason", "secrecy")

    def __init__(
        self, data: QueryDict | None, seat: Seat, loaded: LoadedPoolCharacter, **kwargs: Any
    ) -> None:
        super().__init__(data, seat, [loaded], **kwargs)
        owned = [(str(each.id), described(each)) for each in loaded.hero.gear]
        offer(self, "gear", [("", "The best that fits"), *owned, (NO_GEAR, "None")])


class AskForm(SkillTestForm):
    who = WhoField()
    now = forms.BooleanField(required=False, label="Roll for them now")
    field_order = ("who", "skill", "attribute", "difficulty", "secrecy", "reason")

    def __init__(self, data: QueryDict | None, seat: Seat, all_loaded: Sequence[LoadedPoolCharacter]) -> None:
        party = [each.character.pk for each in all_loaded if each.able and not each.character.npc]
        super().__init__(data, seat, all_loaded, initial={"who": party})
        offer(self, "who", people(all_loaded))


class OpposedForm(forms.Form):
    first = forms.TypedChoiceField(coerce=int, label="Who")
    second = forms.TypedChoiceField(coerce=int, label="Against")
    first_skill = forms.ChoiceField(required=False, label="Skill")
    second_skill = forms.ChoiceField(required=False, label="Opposing skill")
    first_attribute = forms.ChoiceField(required=False, label="Attribute")
    second_attribute = forms.ChoiceField(required=False, label="Opposing attribute")
    reason = NameField(200, required=False, label="What for?")
    secrecy = SecrecyField()
    now = forms.BooleanField(required=False, label="Roll both now (real dice: one's, then the other's)")

    def __init__(self, data: QueryDict | None, seat: Seat, all_loaded: Sequence[LoadedPoolCharacter]) -> None:
        super().__init__(data, initial={"second": all_loaded[-1].character.pk})
        self.book = pool_book(seat)
        for side in ("first", "second"):
            offer(self, side, people(all_loaded))
            offer_approach(self, self.book, all_loaded, f"{side}_")

    def approach(self, side: str) -> Approach:
        data = self.cleaned_data
        return _approach(self.book, data[f"{side}_attribute"], data[f"{side}_skill"])


class HealthForm(forms.Form):
    health = forms.ChoiceField(
        widget=forms.RadioSelect, choices=[(each.value, each.label) for each in pool.Health]
    )
    reason = NameField(200, required=False, label="Why?")


class OwnHealthForm(EditForm, HealthForm):
    def __init__(self, data: QueryDict | None, health: str) -> None:
        super().__init__(data, {"health": health})
        # An order through the API was shown no level, so it has none to clash with.
        self.fields["version"].required = False

    def level(self) -> pool.Health:
        return pool.Health((self.merged() if self.cleaned_data["version"] else self.cleaned_data)["health"])


class GroupHealthForm(HealthForm):
    who = WhoField()
    field_order = ("who",)


class GrantForm(forms.Form):
    who = WhoField()
    skill_points = WholeField(-99, 99, required=False, initial=1)
    attribute_points = WholeField(-99, 99, required=False, initial=0)
    reason = NameField(200, label="What for?", error_messages={"required": "Say what they are for."})

    def __init__(self, data: QueryDict | None, seat: Seat) -> None:
        here = at_hand(seat)
        party = [each.character.pk for each in here if not each.character.npc]
        super().__init__(data, initial={"who": party})
        offer(self, "who", people(here))

    def give(self, act: ActionContext) -> None:
        data = self.cleaned_data
        chosen = access.picked(access.at_hand(act.seat), data["who"])
        grant_points(act, chosen, data["reason"], data["skill_points"] or 0, data["attribute_points"] or 0)
