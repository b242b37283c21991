"""The steps of making a character, in order. The last one that applies finishes the draft."""

from collections.abc import Callable
from dataclasses import dataclass

from characters.creation import forms, optional_forms
from characters.models import Draft
from rules import tnt
from rules.tnt import origins


@dataclass(frozen=True)
class Step:
    """`extra` is a template drawn above the form's fields."""

    key: str
    title: str
    intro: str
    form: type[forms.StepForm]
    done: Callable[[Draft], object] = lambda draft: True
    applies: Callable[[Draft, tnt.Book], bool] = lambda draft, book: True
    throws: Callable[[Draft], bool] = lambda draft: False
    extra: str = ""


STEPS = (
    Step(
        "roll",
        "Roll",
        "Seven scores, each the best three of four dice. You place them once you have a class.",
        forms.StepForm,
        lambda draft: draft.score_faces,
        extra="characters/creation/parts.html#rolls",
    ),
    Step(
        "class",
        "Class",
        "Your class says which attributes grow as you gain levels, and whether you have magic.",
        forms.ClassForm,
        lambda draft: draft.character_class,
    ),
    Step(
        "assign",
        "Assign",
        "Each point over 12 is an add, and each under 9 takes one away. Pick a score to swap it into place.",
        forms.AssignForm,
        lambda draft: draft.attributes,
        extra="characters/creation/parts.html#suggest",
    ),
    Step(
        "race",
        "Race",
        "All but humans throw two dice, once: the high die raises a score and the low die lowers one. "
        "A score that falls to 2 starts you incapacitated.",
        forms.RaceForm,
        lambda draft: draft.race,
        throws=lambda draft: not draft.race_faces,
    ),
    Step(
        "race-roll",
        "Race roll",
        "These dice stay with the character, whichever race you settle on.",
        forms.RaceRollForm,
        lambda draft: draft.raised or draft.lowered,
        applies=lambda draft, book: bool(draft.race) and book.races[draft.race].rolls,
        extra="characters/creation/parts.html#race_roll",
    ),
    Step(
        "homeland",
        "Homeland",
        "A human may be a foreigner, whose highest roll goes to the attribute that their people prize.",
        optional_forms.HomelandForm,
        applies=lambda draft, book: draft.race == origins.TRAVELLING_RACE,
    ),
    Step(
        "weapons",
        "Weapons",
        "You also get a dagger, soft leather, an adventurer's kit and 100 GP. Their weight costs DEX, "
        "and dropping the pack wins some of it back.",
        forms.WeaponsForm,
        lambda draft: draft.arms,
    ),
    Step(
        "outfit",
        "Outfit",
        "Spend your 100 GP on upgrades and extras, or cash things in. For now, things sell at full price.",
        optional_forms.OutfitForm,
        extra="characters/creation/parts.html#prices",
    ),
    Step(
        "motivation",
        "Motivation",
        "Why do you delve? Choose, or throw two dice: a hero reads the lower first, a villain the higher.",
        optional_forms.MotivationForm,
        throws=lambda draft: True,
    ),
    Step("story", "Story", "Both can wait: the sheet has a place for them.", optional_forms.StoryForm),
    Step(
        "name",
        "Name",
        "What will the table call you?",
        forms.NameForm,
        lambda draft: draft.name,
        extra="characters/creation/parts.html#random_name",
    ),
)


def steps_for(draft: Draft, book: tnt.Book) -> list[Step]:
    return [step for step in STEPS if step.applies(draft, book)]


def open_steps(draft: Draft, book: tnt.Book) -> list[Step]:
    """Those up to the first that is not done."""
    steps = steps_for(draft, book)
    waiting = next((place for place, step in enumerate(steps) if not step.done(draft)), len(steps))
    return steps[: waiting + 1]
