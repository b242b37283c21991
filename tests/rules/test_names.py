import pytest

from rules.errors import RuleError
from rules.names import find_name, match_name, nearest_name

KNOWN = ["The Hanged Man", "Warrior-Wizard", "Adventurer's Kit", "Sigmar Stronghammer", "Theft"]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("hanged man", "The Hanged Man"),
        (" THE  HANGED-MAN ", "The Hanged Man"),
        ("TheHangedMan", "The Hanged Man"),
        ("warrior wizard", "Warrior-Wizard"),
        ("the adventurer’s kit", "Adventurer's Kit"),
        ("theft", "Theft"),
        ("ft", None),
    ],
)
def test_case_spaces_hyphens_apostrophes_and_the_do_not_matter(typed, name):
    assert find_name(typed, KNOWN) == name


def test_the_nearest_name_is_a_misspelling_or_a_longer_name():
    assert nearest_name("hangd man", KNOWN) == "The Hanged Man"
    assert nearest_name("Sigmar", KNOWN) == "Sigmar Stronghammer"


def test_a_refusal_hints_or_else_lists_the_choices():
    with pytest.raises(RuleError, match=r'There is no race called "Elv"\. Did you mean "Elf"\?'):
        match_name("Elv", ["Elf", "Orc"], "race")
    with pytest.raises(RuleError, match="Choose from Elf, Orc") as refusal:
        match_name("\x1b" + "z" * 9999, ["Elf", "Orc"], "race")
    assert len(str(refusal.value)) < 150
    assert str(refusal.value).isprintable()
