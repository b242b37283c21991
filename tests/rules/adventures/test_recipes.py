import pytest

from rules.adventures.cue_check import Scope, problem_of
from rules.adventures.cues import BRANCHING, find_cues
from rules.pool import book as pool_book, cue_recipes as pool_recipes, cues as pool_cues
from rules.tnt import book as tnt_book, cue_recipes as tnt_recipes, cues as tnt_cues

GAMES = pytest.mark.parametrize(
    ("recipes", "dialect", "book"),
    [
        (tnt_recipes.recipes, tnt_cues.DIALECT, tnt_book.standard_book),
        (pool_recipes.recipes, pool_cues.DIALECT, pool_book.standard_book),
    ],
    ids=["tnt", "pool"],
)


def filled_in(recipe):
    """With each blank's example and each of its choices in turn."""
    usual = [[*filter(None, [it.example]), *it.choices, "Name"][0] for it in recipe.blanks]
    for at, blank in enumerate(recipe.blanks):
        for choice in (usual[at], *blank.choices):
            parts = [recipe.word, *usual[:at], choice, *usual[at + 1 :]]
            yield "{" + " ".join(parts) + " then xp 1" * bool(recipe.branches) + "}"


@GAMES
def test_every_example_and_every_choice_can_be_done_or_says_what_to_add(recipes, dialect, book):
    scope = Scope(dialect, book(), lambda kind, name: True)
    cues = [cue for recipe in recipes(book()) for text in filled_in(recipe) for cue in find_cues(text)]
    assert len(cues) > 50
    for cue in cues:
        problem = problem_of(cue, scope)
        # A magic item may want its power.
        assert not problem or f"as in {cue.text.removeprefix('loot ')} " in problem


@GAMES
def test_only_cues_that_can_branch_are_asked_for_branches(recipes, dialect, book):
    assert all(bool(recipe.branches) == (recipe.word in BRANCHING) for recipe in recipes(book()))
