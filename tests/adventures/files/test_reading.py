import json
import random
import re
from dataclasses import replace
from io import BytesIO

import pytest

from adventures.files.reading import MOST_TEXT_MB, read_file
from rules.adventures import companion
from rules.adventures.markdown_file import checked_text, read_marked, write_markdown
from rules.adventures.one_page import read_one_page
from rules.adventures.shapes import Door, DoorKind, Floor
from rules.adventures.values import Adventure, Pace, Place, TableText
from rules.errors import RuleError
from tests.adventures.files.passing import CELLAR, CRYPT, png, zipped
from tests.cast import SAMPLES


def read(data, name=""):
    return read_file(BytesIO(data.encode() if isinstance(data, str) else data), name).adventure


def setext(text):
    text = re.sub(r"(?m)^# (.*)", r"\1\n=====", text)
    return re.sub(r"(?m)^## (.*)", lambda it: it[1].replace(".", "\\.") + "\n-----", text)


SAVED = {
    "with a byte order mark": CELLAR.encode("utf-8-sig"),
    "as UTF-16": CELLAR.encode("utf-16"),
    "in a Windows code page": CELLAR.encode("cp1252"),
    "with Windows line ends": CELLAR.replace("\n", "\r\n"),
    "with spaces at the ends of lines": CELLAR.replace("\n", "  \n"),
    "with tabs after its marks": re.sub(r"(?m)^(#+|>|-) ", "\\1\t", CELLAR),
    "with non-breaking spaces": re.sub(r"(?m)^(#+|>|-) ", "\\1\xa0", CELLAR),
    "with wide bullets": CELLAR.replace("- [[", "-   [["),
    "with front matter": f"---\n# A comment\ntags: [cellar]\n---\n{CELLAR}",
    "with its title in front matter": CELLAR.replace("# The Cellar", '---\ntitle: "The Cellar"\n---'),
    "with underlined headings": setext(CELLAR),
    "with one underlined heading": CELLAR.replace("## 3. Hoard", "3. Hoard\n---"),
    "with closed headings": re.sub(r"(?m)^(#+) (.*)", r"\1 \2 \1", CELLAR),
    "with bold headings": re.sub(r"(?m)^(#+) (.*)", r"\1 **\2** {#anchor}", CELLAR),
    "with no space in a heading": CELLAR.replace("## 2", "##2"),
    "with escaped links": CELLAR.replace("[[", "\\[\\[").replace("]]", "\\]\\]"),
    "with half-escaped links": CELLAR.replace("[[", "\\[\\["),
    "with escaped cues": re.sub(r"[{}+*]", r"\\\g<0>", CELLAR),
    "with escapes inside cues": re.sub(r"[+*]", r"\\\g<0>", CELLAR),
    "from a word processor": re.sub(r"(?m)[#\[\]]|^[->]", r"\\\g<0>", CELLAR),
    "inside a block of code": f"```markdown\n{CELLAR}```\n",
    "zipped by Finder": zipped({"Cellar/cellar.md": CELLAR, "__MACOSX/Cellar/._cellar.md": b"\0"}),
    "zipped by Windows": zipped({"Cellar\\Cellar.MD": CELLAR, "Cellar\\README.md": "Hello"}),
}


@pytest.mark.parametrize("how", SAVED)
def test_it_reads_the_same_however_it_was_saved(how):
    assert read(SAVED[how]) == read(CELLAR)


@pytest.mark.parametrize("bullet", "*+•")
def test_any_bullet_makes_an_exit(bullet):
    places = read(CELLAR.replace("- [[", f"{bullet} [[")).places
    assert [place.parts for place in places] == [place.parts for place in read(CELLAR).places]


def test_a_rule_under_a_line_and_a_brace_that_its_author_escaped_are_left_alone():
    text = "Write \\{roll 1d6} or \\[\\[Vats]].\n\nThe end\n---"
    assert read(CELLAR.replace("> Coins!", text)).places[2].text.startswith(text)


@pytest.mark.parametrize("frame", ["%s", "```json\n%s\n```\n", "// Saved from the web\n%s"])
def test_a_one_page_dungeon_is_told_by_its_content(frame):
    assert read(frame % CRYPT, "crypt.md") == read(zipped({"crypt.json": CRYPT})) == read_one_page(CRYPT)
    with pytest.raises(RuleError, match="cut short"):
        read(frame % CRYPT[:-20])


def test_a_text_with_no_title_takes_its_files():
    assert read("## Gate", "The Old Mine.md").title == "The Old Mine"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ((SAMPLES / "aldric.json").read_bytes(), "a character file"),
        (b"%PDF-1.7\n## Gate", "a PDF"),
        (png("red"), "a picture"),
        (":: StoryTitle\nCave\n", "no passages"),
        ("<html><tw-storydata></tw-storydata></html>", "no passages"),
        ('<html><div id="storeArea"><div tiddler="Start">Hello</div></div></html>', "Twine 1"),
        ("(dp0\nS'storyPanel'\np1\n(dp2\nS'widgets'\n", "Twine 1"),
        ('{"name": "Cave", "passages": [{"name": "Start", "text": "Hello"}]}', "Twine story as JSON"),
        ("1. Buy rope.\n2. Buy 3 torches.", "no places"),
        ("<!DOCTYPE html>\n## Gate", "a web page"),
        (zipped({"campaign.json": "{}", "manifest.json": "{}"}), "a campaign's archive"),
        (zipped({"word/document.xml": ""}), "a word processor's"),
        (zipped({"a.md": CELLAR, "b.md": CELLAR}), 'both "a.md" and "b.md"'),
        (zipped({"map.png": ""}), "no Markdown file"),
        (zipped({"a.md": CELLAR})[:-30], "cut short"),
        (zipped({"../a.md": CELLAR}), "leads outside"),
        (zipped({"a.md": CELLAR, "adventure.json": '{"format": "delvekeep-adv'}), "damaged or cut short"),
        ("Dear Ann,\nSee you on Friday.", "no places"),
        (" \n", "empty"),
        ("## Gate\n```\nrunes\n\n## Hall", 'before "## Hall" is never closed'),
        ("## Room\n" * 2_001, "2,000 places"),
        (b"#" * (MOST_TEXT_MB * 2**20 + 1), "16 MB"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_foreign_or_cut_file_is_refused_by_name(data, cause):
    with pytest.raises(RuleError, match=re.escape(cause)):
        read(data)


def mapped():
    places = (
        replace(
            it, number=it.number * 3, floor=Floor(it.number, 0, 2, 2, (Door(0, 0, 1, 0, DoorKind.DOOR, 3),))
        )
        for it in read(CELLAR).places
    )
    adventure = replace(read(CELLAR), places=tuple(places))
    beside = companion.write_companion(companion.Companion(places=companion.spots_of(adventure)))
    return adventure, write_markdown(adventure, marked=True), beside


def shapes(text, beside):
    places = read(zipped({"a.md": text, "adventure.json": beside})).places
    assert len({place.number for place in places}) == len(places)
    return [(place.heading, place.floor and place.floor.x) for place in places]


def test_the_map_follows_places_that_are_renamed_moved_and_copied():
    _, text, beside = mapped()
    intro, stairs, vats, hoard, _ = text.split("\n## ")
    copy, renamed = vats.replace("2. Vats", "Annexe"), hoard.replace("3. Hoard", "Vault")
    found = shapes("\n## ".join([intro, renamed, copy, vats, stairs]), beside)
    assert found == [("Vault", 3), ("Annexe", None), ("2. Vats", 2), ("1. Stairs", 1)]


def test_the_map_follows_names_and_keys_once_an_editor_has_dropped_its_marks():
    *_, beside = mapped()
    text = CELLAR.replace("1. Stairs", "1. Steps").replace("2. Vats", "7. Vats")
    assert shapes(text, beside) == [("1. Steps", 1), ("7. Vats", 2), ("3. Hoard", 3)]


BITS = [
    *(
        "## ",
        "# ",
        "\n",
        "\n\n",
        "> ",
        "- ",
        "[[",
        "]]",
        "|",
        "{",
        "}",
        "\\",
        "```",
        "---",
        "===",
        ":::",
        " #",
    ),
    *("Table: ", "go ", "secret", "Vats", "é", "\xa0", "\t", "1. ", "<!--", "-->", "![[a.png]]", "Pace: 5"),
]


def garbled(text, dice):
    for _ in range(dice.randint(1, 8)):
        at = dice.randrange(len(text) + 1)
        text = text[:at] + dice.choice(BITS) + text[at + dice.choice((0, 0, 1, 30)) :]
    return text


def outcome(data):
    try:
        adventure = read(data)
    except RuleError:
        return "refused"
    assert all(adventure.exits(place) is not None for place in adventure.places)
    return "read"


def test_garbled_markdown_is_read_or_refused():
    dice = random.Random(16)
    texts = (garbled(CELLAR[: dice.randrange(len(CELLAR))], dice) for _ in range(400))
    assert set(map(outcome, texts)) == {"read", "refused"}


def test_a_damaged_zip_or_companion_is_read_or_refused():
    dice, (_, text, beside), outcomes = random.Random(16), mapped(), set()
    whole = zipped({"a.md": text, "adventure.json": beside})
    values = list(re.finditer(r'\d+|"[^"]*"', beside))
    for _ in range(300):
        data = bytearray(whole)
        data[dice.choice((dice.randrange(40), -dice.randrange(150)))] = dice.randrange(256)
        value, other = dice.choice(values), json.dumps(dice.choice([None, -1, 10**30, "", [], {}, 1.5, 3]))
        altered = beside[: value.start()] + other + beside[value.end() :]
        outcomes |= {outcome(bytes(data)), outcome(zipped({"a.md": text, "adventure.json": altered}))}
    assert outcomes == {"read", "refused"}


def test_whatever_can_be_typed_is_written_and_read_back():
    dice = random.Random(16)

    def typed():
        try:
            return checked_text("".join(dice.choices(BITS, k=dice.randrange(12))))
        except RuleError:
            return typed()

    for _ in range(400):
        places = tuple(Place(number, f"{number}. Room #{number} in C#", typed()) for number in (1, 2))
        pace = dice.choice([Pace(), Pace(5, 20, 0, 2, "Rats")])
        adventure = Adventure(
            dice.choice(["Cave", "Cave #"]), typed(), places, (TableText("Rats", typed()),), pace
        )
        assert read_marked(write_markdown(adventure), exact=True) == (adventure, {})


def test_a_pasted_table_cannot_start_or_swallow_a_part():
    tables = (TableText("One", "## Rats\n1 Rat\n```"), TableText("Two", "1 Bat"))
    back = read(write_markdown(replace(read(CELLAR), tables=tables)))
    assert (len(back.places), back.tables[1]) == (3, tables[1])
