"""The readers of typed dice and of small files. Each yields its cases as (what was done, a trial).

A trial returns whether the input was accepted, and raises on anything but a result or a clear refusal.
"""

from dataclasses import replace
from functools import partial
from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import resolve

from adventures.files.reading import read_file
from rules.adventures.markdown_file import read_markdown, write_markdown
from rules.adventures.stories.twine_files import read_twee
from rules.dice import notation, odds
from rules.dice.rolls import SeededDice, parse_faces
from rules.errors import RuleError
from rules.homebrew.amendments import Amendment
from rules.homebrew.file import write_set
from rules.tables import tables
from rules.tnt.homebrew_sheets import EXAMPLES
from tests.cast import SAMPLES, gather
from tests.characters.pool import test_file
from tests.fuzz import mutants
from tests.rules.adventures.stories import test_paragraphs, test_twine

ROLLS = ["3d+17", "save+3 dodge", "4d6kh3", "2d6!-1d4 # trap", "8d6>=5", "d66", "5d6crit", "20d20dl2"]
SHOWN_AT = {
    "monsters": [["bestiary"], ["monster", "Oddity"], ["edit_monster", "Oddity"]],
    "powers": [["powers"], ["edit_power", "Oddity"]],
    "gods": [["pantheon"], ["god", "Oddity"], ["edit_god", "Oddity"]],
    "orders": [["orders"], ["order", "Oddity"]],
    "items": [["shop"], ["homebrew_kind", "weapons"]],
}


def clear(sentence):
    """It can be shown as it stands."""
    assert 10 < len(sentence.encode()) < 5000, f"The refusal is not a sentence: {sentence[:200]!a}"
    return False


def signed_in(gm):
    """Before the trials, each of which is rolled back and would take a new session with it."""
    assert gm.get("table").status_code == 200
    return gm


def opens(person, *pages):
    for page in pages:
        response = person.client.get(page)
        assert response.status_code < 500 and "login" not in response.get("Location", ""), page
        b"".join(response)


def dice(random):
    def test(text):
        try:
            parse_faces(text)
        except RuleError as error:
            clear(str(error))
        try:
            expression = notation.parse(text)
            assert notation.parse(expression.text).terms == expression.terms
            total = notation.roll(expression, SeededDice(1)).total
            assert 0 <= odds.chance(expression, total) <= 1 + 1e-9
        except RuleError as error:
            return clear(str(error))
        return True

    while True:
        text, how = mutants.of_dice(random, random.choice(ROLLS))
        yield how, partial(test, text)


def _upload(person, route, pages, data):
    response = person.post(route, file=SimpleUploadedFile("file", data))
    if response.status_code == 422:
        return clear(response.json()["errors"]["file"][0])
    opens(person, response["HX-Redirect"], *pages(response["HX-Redirect"]))
    return True


def _characters(game, route, samples, others, random):
    gm = signed_in(gather(f"-{game}-file", game).gm)

    def pages(sheet):
        character = resolve(sheet).kwargs["character_id"]
        return [gm.url("table"), *(gm.url(name, character) for name in ("print_sheet", *others))]

    while True:
        data, how = mutants.of_json_file(random, random.choice(samples))
        yield how, partial(_upload, gm, route, pages, data)


def tnt_character(random):
    samples = [(SAMPLES / f"{name}.json").read_bytes() for name in ("aldric", "borin", "sefa")]
    return _characters("tnt", "upload_character", samples, ("download_character", "sheet_magic"), random)


def pool_character(random):
    return _characters(
        "pool", "pool_upload_character", [test_file.data()], ["pool_download_character"], random
    )


def spreadsheet(random):
    gm = signed_in(gather("-csv").gm)
    pages = [gm.url(name) for name in ("bestiary", "shop", "download_homebrew")]
    while True:
        data, how = mutants.of_csv(random, random.choice(list(EXAMPLES.values())).encode())
        yield how, partial(_upload, gm, "load_spreadsheet", lambda _: pages, data)


def homebrew(random):
    """A printed entry of any table, under a new name."""
    cast = [signed_in(gather(f"-{game}-set", game).gm) for game in ("tnt", "pool")]
    shelved = [(gm, *each) for gm in cast for each in tables(gm.seat.book).items() if list(each[1])]
    while True:
        gm, table, entries = random.choice(shelved)
        entry = replace(random.choice(list(entries)), name="Oddity")
        sample = write_set(gm.campaign.ruleset, [Amendment(table, entry.name, entry, False)])
        data, how = mutants.of_json_file(random, sample.encode())
        pages = [
            gm.url(*each)
            for each in [["download_homebrew"], *SHOWN_AT.get(table, [["homebrew_kind", table]])]
        ]
        yield f"{table} {how}", partial(_upload, gm, "load_homebrew", lambda _, pages=pages: pages, data)


def _stories(sample, random):
    """What is accepted can be downloaded and read again."""

    def test(data):
        try:
            adventure = read_file(BytesIO(data), "story").adventure
        except RuleError as error:
            return clear(str(error))
        again = read_markdown(write_markdown(adventure))
        assert [it.parts.exits for it in again.places] == [it.parts.exits for it in adventure.places]
        return True

    while True:
        data, how = mutants.of_bytes(random, sample.encode())
        yield how, partial(test, data)


def twee(random):
    return _stories(test_twine.MINE, random)


def twine_html(random):
    return _stories(test_twine.as_html(read_twee(test_twine.MINE)), random)


def numbered_paragraphs(random):
    return _stories(test_paragraphs.solo(), random)
