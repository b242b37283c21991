import pytest

from rules import RuleError, tnt
from rules.tnt.powers.objects import created, transmuted

BOOK = tnt.standard_book()
SWORD = tnt.Item("Broad Sword")


@pytest.mark.parametrize(
    ("words", "made", "plain"),
    [
        ("Dagger", "Dagger", False),
        ("a  DAGGER.", "Dagger", False),
        ("some rope", "Rope", False),
        ("arrows", "Arrows × 20", False),
        ("an iron piton", "Iron Piton", False),
        ("a wooden ladder", "Wooden ladder", True),
        ("50ft chain", "50ft chain", True),
        ("a potion bottle", "Potion bottle", True),
        ("10 foot pole", "10 foot pole", True),
        ("loot: ruby, worth 19 gp", "Loot: ruby, worth 19 gp", True),
    ],
)
def test_an_object_is_read_as_people_name_it(words, made, plain):
    item = created(words, 20, BOOK)
    assert (item.counted, item.loot, item.worth) == (made, plain, 0)


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("a round shield", "worth 40 GP, and at this strength the most is 20 GP"),
        ("dagger +1", "magical"),
        ("a lucky charm", "magical"),
        ("amulet of STR", "magical"),
        ("a magic sword", "magical"),
        ("a healing potion", "magical"),
        ("elixir of long life", "magical"),
        ("100 gold coins", "single object"),
        ("a dozen ladders", "single object"),
        ("2 torches", "single object"),
        ("adventurer's kit", "single object"),
        ("iron pitons", "single object"),
        ("x" * 81, "at most 80"),
    ],
)
def test_what_is_dear_magical_or_several_is_refused(words, why):
    with pytest.raises(RuleError, match=why):
        created(words, 20, BOOK)


def test_transmuting_gains_no_worth_and_loses_little():
    assert [transmuted(SWORD, name, BOOK).item for name in ("battle axe", "javelin")] == [
        "Battle Axe",
        "Javelin",
    ]
    for name in ("great sword", "round shield"):
        with pytest.raises(RuleError, match="from half as much to as much"):
            transmuted(SWORD, name, BOOK)
    bar = transmuted(SWORD, "an iron bar", BOOK)
    assert (bar.item, bar.worth, bar.weight) == ("Iron bar", 100_00, BOOK.items["Broad Sword"].weight)
    with pytest.raises(RuleError, match="magical"):
        transmuted(tnt.Item("Dagger", plus=1), "a knife", BOOK)
