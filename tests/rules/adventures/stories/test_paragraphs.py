import random
import textwrap

import pytest

from rules.adventures.markdown_file import read_markdown, write_markdown
from rules.adventures.stories.paragraphs import read_paragraphs
from rules.adventures.stories.writing import as_shown
from rules.errors import RuleError

BODIES = {
    "1": "A goblin with MR 30 sleeps on 12 gold pieces. If you open the door, go to 2. If not, turn to 3A.",
    "2": "The hall is 40 feet long. You may climb the stairs (turn to 3A) or search the floor (turn to 4).",
    "3A": "Make a level 1 saving roll on Luck. If you make it, go to 4; if not, to 5.",
    "4": "The roof falls in upon you, and 3 Trolls come to pick over the rubble. You are dead.",
    "5": "A draught leads you up a long stair and out into the sun. Your adventure ends here.",
}


def solo(head="{}\n", between="\n\n"):
    return "The Salt Mine\n\n" + between.join(head.format(label) + body for label, body in BODIES.items())


def outline(text):
    return [
        (
            it.heading,
            " ".join(it.parts.read_aloud.split()),
            it.parts.exits,
            [cue.text for cue in it.parts.cues],
        )
        for it in read_paragraphs(text).adventure.places
    ]


def first(body):
    parts = read_paragraphs(f"1\n{body}\n\n2\nGo to 1.").adventure.places[0].parts
    return as_shown(parts.read_aloud), {way.target: way.wording for way in parts.exits}, parts.cues


def test_paragraphs_become_places_and_the_author_is_told_what_wants_a_cue():
    story = read_paragraphs(solo())
    assert story.adventure.title == "The Salt Mine"
    assert [(heading, cues) for heading, _, _, cues in outline(solo())] == [
        *((label, []) for label in ("1", "2", "3A")),
        ("4", ["end dead"]),
        ("5", ["end finished"]),
    ]
    wanted = [str(note) for note in story.notes if note.kind == "wants_cue"]
    assert wanted == ["1: a fight, loot or a toll", "3A: a save or test"]
    assert read_markdown(write_markdown(story.adventure)) == story.adventure


@pytest.mark.parametrize("between", ["\n", "\n\n"])
@pytest.mark.parametrize(
    "head",
    [
        "{}.\n",
        "{}. ",
        "{} ",
        "{}\t",
        "§{}\n",
        "§ {} ",
        "{}) ",
        "[{}] ",
        "**{}** ",
        "### {}\n",
        "Section {}\n\n",
    ],
)
def test_any_way_of_numbering_reads_the_same(head, between):
    assert outline(solo(head, between)) == outline(solo())


def test_one_book_may_mix_its_ways_of_numbering():
    heads = ("{}\n", "{}. ", "§{}\n", "{} ", "{}.\n")
    mixed = "\n\n".join(head.format(it) + BODIES[it] for head, it in zip(heads, BODIES, strict=True))
    assert outline(mixed) == outline(solo())


@pytest.mark.parametrize("head", ["{}\n", "{}. "])
@pytest.mark.parametrize("foot", ["{}", "Page {} of 9", "{}\n\fThe Salt Mine", "THE SALT MINE {}", "- {} -"])
def test_a_printed_page_reads_as_the_text_that_was_set(head, foot):
    rng = random.Random(3)
    for _ in range(6):
        width, height = rng.randint(24, 60), rng.randint(4, 9)
        lines = [it for line in solo(head, "\n").split("\n") for it in textwrap.wrap(line, width)]
        pages = ["\n".join(lines[at : at + height]) for at in range(0, len(lines), height)]
        text = "\n".join(f"{page}\n{foot.format(number)}" for number, page in enumerate(pages, 21))
        assert outline(text) == outline(solo()), text


@pytest.mark.parametrize(
    ("body", "aloud", "exits"),
    [
        ("A door. If you open the door, go to 12.", "A door.", {"12": "If you open the door"}),
        ("A door. Goto 3a.", "A door.", {"3A": "Go on"}),
        (
            "To rest, return to paragraph 7. If it sees you, see 8.",
            "",
            {"7": "To rest", "8": "If it sees you"},
        ),
        ("If you flee, go to 4 or 9.", "", {"4": "If you flee (4)", "9": "If you flee (9)"}),
        ("Go to 4 or 9.", "", {"4": "Turn to 4", "9": "Turn to 9"}),
        ("Go to 4 if you win, or 9 if you lose.", "", {"4": "If you win", "9": "If you lose"}),
        ("If you win go to 4, otherwise go to 9.", "", {"4": "If you win", "9": "Otherwise"}),
        ("Go to 4 if you roll 1, 2, or 3.", "", {"4": "If you roll 1, 2, or 3"}),
        (
            "You may run (turn to 4) or hide (9 is a guess).",
            "You may run or hide (9 is a guess).",
            {"4": "Run"},
        ),
        ("Will you run (turn to 4) or hide (turn to 9)?", "Will you run or hide?", {"4": "Run", "9": "Hide"}),
        (
            "It leaps; if you duck, go to 4, and if not go to 9.",
            "It leaps.",
            {"4": "If you duck", "9": "Otherwise"},
        ),
        (
            "If you make it, go to 4; if not, go to 9.",
            "",
            {"4": "If you make it", "9": "If you do not make it"},
        ),
        ("If you can, go to 4. If not, go to 9.", "", {"4": "If you can", "9": "If you cannot"}),
        ("If you have the key (2), go to 4.", "", {"4": "If you have the key (2)"}),
        ("The stairs go to 4.", "The stairs go to 4.", {"4": "Turn to 4"}),
        ("You decide to return to 4.", "You decide to return to 4.", {"4": "Turn to 4"}),
        (
            "You may go north (go to 3B), east (2) or re-\nturn to 1.",
            "You may go north (go to 3B), east (2) or return to 1.",
            {"3B": "Go north", "2": "East", "1": "Turn to 1"},
        ),
        ("You fall and land hard, so go to 6.", "You fall and land hard.", {"6": "Go on"}),
        ("If you can, go to 4 and lose 3 gold.", "", {"4": "If you can, lose 3 gold"}),
        ("Roll a die:\n1-3: go to 4\n4-6: go to 9", "Roll a die:", {"4": "1-3", "9": "4-6"}),
        ("Open it: go to 4\nLeave it: go to 9", "", {"4": "Open it", "9": "Leave it"}),
        ("A for-\ntune and a half-\neaten ﬁg. Go to\n4.", "A fortune and a half-eaten fig.", {"4": "Go on"}),
        (
            "You are dead if it bites. If you live, go to 4.",
            "You are dead if it bites.",
            {"4": "If you live"},
        ),
    ],
)
def test_each_turn_is_an_exit_worded_from_its_own_clause(body, aloud, exits):
    assert first(body) == (aloud, exits, ())


@pytest.mark.parametrize(
    "body",
    [
        "You see 3 goblins. You can see 4.",
        "Your CON will return to 12.",
        "Prices go to 12 gold, or even go to 1,000.",
        "The lift can go to 4 floors.",
        "See page 30 of the rules.",
        "You find a chest.\n12 gold pieces are in it.",
        "At the end of the hall is a wall.",
        "If you fail, you are dead.",
        "“You are dead,” he says.",
    ],
)
def test_other_numbers_and_doubtful_deaths_stay_text(body):
    aloud, exits, cues = first(body)
    assert (aloud.split(), exits, cues) == (body.split(), {}, ())


@pytest.mark.parametrize(
    ("body", "ending"),
    [
        ("You go home.\nTHE END", "finished"),
        ("You have died. To try again, go to 1.", "dead"),
        ("Congratulations! Your quest is over.", "won"),
        ("You are dead. {end eaten}", "eaten"),
    ],
)
def test_a_plain_end_gets_its_cue(body, ending):
    _, exits, cues = first(body)
    assert (exits, [cue.text for cue in cues]) == ({}, [f"end {ending}"])


def test_an_introduction_keeps_its_list_and_names_the_start():
    text = solo("{}. ").replace("\n\n", "\n\nFirst:\n1. Roll a delver.\n2. Buy a torch.\nNow go to 2.\n\n", 1)
    adventure = read_paragraphs(text).adventure
    assert [place.heading for place in adventure.places] == ["2", "1", "3A", "4", "5"]
    assert "Buy a torch." in adventure.intro


def test_an_introduction_that_offers_a_choice_is_the_start():
    heading, aloud, exits, _ = outline(
        solo().replace("\n\n", "\n\nHail. To dig, go to 1. To dare, go to 2.\n\n", 1)
    )[0]
    assert (heading, aloud, [way.wording for way in exits]) == (
        "Introduction",
        "Hail.",
        ["To dig", "To dare"],
    )


def test_paragraphs_out_of_order_are_all_found():
    text = "\n\n".join(f"{label}\n{BODIES[label]}" for label in ("1", "4", "5", "2", "3A"))
    assert sorted(outline(text), key=lambda place: place[0]) == outline(solo())


def test_a_text_that_leads_nowhere_is_no_solo_and_a_huge_one_is_refused():
    assert read_paragraphs("1. Buy rope.\n2. Buy oil.") is None
    assert read_paragraphs("Go to 1 Mill Lane.") is None
    with pytest.raises(RuleError, match="2,000 places"):
        read_paragraphs("".join(f"{number}. Go to {number + 1}.\n" for number in range(1, 2_002)))


def test_a_running_head_is_dropped_but_prose_that_recurs_beside_numbers_is_not():
    body = "{}\nThe tunnel bends and the air grows\n{}\nA Solo by the Sea\ncold. Go to {}."
    text = "\n".join(body.format(number, number + 40, number % 3 + 1) for number in (1, 2, 3))
    assert [aloud for _, aloud, _, _ in outline(text)] == ["The tunnel bends and the air grows cold."] * 3


def test_a_page_number_between_a_turn_and_its_number_is_not_followed():
    assert first("Dark. Turn to\n57\nparagraph 2.")[:2] == ("Dark.", {"2": "Go on"})


def test_the_author_is_told_of_a_number_used_twice_and_of_a_doubtful_turn():
    notes = read_paragraphs("1. The stairs go to 2.\n\n2. A hall. Go to 1.\n\n2. A pit. Go to 1.").notes
    assert [(note.kind, note.where) for note in notes] == [("repeated", "2"), ("doubtful", "1")]
    assert not [note for note in read_paragraphs(solo()).notes if note.kind in ("repeated", "doubtful")]
