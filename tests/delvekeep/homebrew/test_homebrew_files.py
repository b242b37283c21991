import json
from dataclasses import replace
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign import actions as campaign
from campaign.book_actions import archive_entry, save_entry
from campaign.engine import recording
from campaign.models import Homebrew
from delvekeep.demo.preparation import EMBER_CIRCLE, GRAVE_CHILL
from delvekeep.homebrew import load as homebrew_load
from magic.own_powers.actions import save_power
from religions.pantheon.actions import save_patron
from rules import pool, tnt
from rules.errors import RuleError
from rules.homebrew import file as homebrew
from rules.homebrew.spreadsheet import MOST_BYTES
from rules.tables import tables
from rules.tnt.homebrew_sheets import EXAMPLES, read_spreadsheet
from tests.cast import SAMPLES, Person, game_tables

BOOK = tnt.standard_book()
CLEAN = "Name,Kind,Cost,Weight,Description\nÉpée Oil,gear,4.5,1000,Smith’s own\n"


def upload(person, route, data, **more):
    return person.post(
        route, file=SimpleUploadedFile("f", data.encode() if isinstance(data, str) else data), **more
    )


def refusal(person, route, data):
    before, response = game_tables(), upload(person, route, data)
    assert (response.status_code, game_tables()) == (422, before)
    return response.json()["errors"]["file"][0]


def elsewhere(group, game="tnt"):
    return Person(group.gm.user, campaign.create_campaign(group.gm.user, "Elsewhere", game=game))


def contents(book):
    return {name: (list(table), table.archived) for name, table in tables(book).items()}


@pytest.fixture
def a_set(group):
    group.gm.do(save_power, GRAVE_CHILL)
    group.gm.do(save_patron, replace(EMBER_CIRCLE, cheap=("Grave Chill",)))
    group.gm.do(save_entry, "monsters", replace(BOOK.monsters["Ghoul"], name="Gaunt", mr=77), "Ghoul")
    group.gm.do(archive_entry, "powers", "Portal", True)
    return group.gm.get("download_homebrew").text


def test_a_set_is_previewed_loaded_into_another_campaign_and_undone(group, a_set):
    other = elsewhere(group)
    before, preview = game_tables(), upload(other, "preview_homebrew", a_set).text
    assert all(words in preview for words in ("New: 2", "in place of Ghoul", "Hides: 1"))
    assert upload(other, "load_homebrew", a_set).status_code < 300
    loaded = other.last_event()
    assert contents(other.seat.book) == contents(group.gm.seat.book)
    assert "already has everything" in refusal(other, "load_homebrew", a_set)
    other.undo(loaded)
    assert game_tables() == before


@pytest.mark.parametrize(("limit", "most"), [("MOST_ROWS", 1), ("MOST_BYTES", 2000)])
def test_a_set_past_the_limits_comes_in_parts_that_load_in_order(group, monkeypatch, limit, most):
    for god in list(BOOK.gods)[1:]:
        group.gm.do(archive_entry, "gods", god.name, True)
    group.gm.do(save_power, GRAVE_CHILL)
    group.gm.do(save_entry, "monsters", replace(BOOK.monsters["Ghoul"], name="A", powers=("Grave Chill",)))
    group.gm.do(save_patron, replace(EMBER_CIRCLE, cheap=("Grave Chill",)))
    first = next(iter(BOOK.gods))
    group.gm.do(save_patron, replace(first, name="Zorn", aliases=()))
    group.gm.do(archive_entry, "gods", first.name, True)
    monkeypatch.setattr(homebrew, limit, most)
    packed, other = group.gm.get("download_homebrew").content, elsewhere(group)
    assert "unzip it" in refusal(other, "load_homebrew", packed)
    parts = ZipFile(BytesIO(packed))
    assert parts.namelist()[0].endswith(f"-1-of-{len(parts.namelist())}.json")
    for name in parts.namelist():
        assert upload(other, "load_homebrew", parts.read(name)).status_code < 300
    assert contents(other.seat.book) == contents(group.gm.seat.book)


def test_the_pool_game_moves_its_skills_and_refuses_the_other_games_set(group, a_set):
    first, second = elsewhere(group, "pool"), elsewhere(group, "pool")
    first.do(
        save_entry, "skills", replace(next(iter(pool.standard_book().skills)), name="Falconry", aliases=())
    )
    upload(second, "load_homebrew", first.get("download_homebrew").text)
    assert "Falconry" in second.seat.book.skills
    assert "Tunnels & Trolls" in refusal(second, "load_homebrew", a_set)
    assert "Name and the others" in refusal(second, "load_spreadsheet", EXAMPLES["monsters"].split(",CON")[0])


def test_the_pool_game_loads_skills_from_a_spreadsheet(pool_group):
    gm = pool_group.gm
    assert "skills.csv" in gm.get("load_spreadsheet").text
    example = gm.get("example_skills").content
    assert "Trade, Social" in upload(gm, "preview_homebrew", example, spreadsheet="on").text
    upload(gm, "load_spreadsheet", example)
    upload(gm, "load_spreadsheet", "skill;ATTRIBUTE\ntracking;body\n")
    skills = gm.seat.book.skills
    assert (skills["Flight"].kind, skills["Épée"].group) == ("ability", "Combat")
    assert skills["Tracking"] == replace(pool.standard_book().skills["Tracking"], attribute="Body")
    said = refusal(gm, "load_spreadsheet", "Name,Kind,Attribute\nJuggle,,\nSing,song,Voice\n,spell,\n")
    assert all(place in said for place in ("Row 3, Kind", "Row 3, Attribute", "Row 4, Name"))


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda file: file.update(version=2), "version 2"),
        (lambda file: file.update(ruleset="pool"), "dice-pool game"),
        (lambda file: file["entries"].pop(0), 'cheap: There is no "Grave Chill"'),
        (lambda file: file["entries"][0]["entry"].update(cost=0), 'Entry 1 ("Grave Chill"), cost'),
        (lambda file: file["entries"][0]["entry"].update(duration=0), "has to last"),
        (lambda file: file["entries"][0]["entry"].update(description="\0"), "control character"),
        (lambda file: file["entries"].append(7), "Entry 5"),
    ],
)
def test_a_spoilt_set_is_refused_by_name(group, a_set, spoil, said):
    file = json.loads(a_set)
    spoil(file)
    assert said in refusal(elsewhere(group), "load_homebrew", json.dumps(file))


def test_players_neither_download_nor_load(group, a_set):
    assert group.player.get("download_homebrew").status_code == 403
    for route in ("preview_homebrew", "load_homebrew"):
        assert upload(group.player, route, a_set).status_code == 403


def test_the_examples_load(group):
    for kind in EXAMPLES:
        assert upload(group.gm, "load_spreadsheet", group.gm.get(f"example_{kind}").content).status_code < 300
    book = group.gm.seat.book
    assert book.monsters["Barrow Châtelaine"].tags == ("undead", "evil")
    assert (book.items["Wicker Shield"].cost, book.items["Horn Bow"].range) == (450, 120)


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.replace(",", ";").replace("4.5", "4,5").encode("cp1252"),
        CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        CLEAN.replace("Name,Kind", " NAME , kind").encode("utf-8-sig"),
        ("My gear, all of it\n\n" + CLEAN.replace("\n", "\n,,,,\n\n")).encode(),
        CLEAN.replace("1000", '"1,000"').encode(),
    ],
)
def test_a_spreadsheets_habits_read_like_the_clean_file(data):
    [read] = read_spreadsheet(data, BOOK).entries.values()
    assert vars(read.entry) == {
        "name": "Épée Oil",
        "description": "Smith’s own",
        "aliases": (),
        "cost": 450,
        "weight": 1000,
    }


def test_each_bad_row_and_field_is_named_and_nothing_loads(group):
    rows = "Beasts\nName,MR,Armour,Powers\nFine,3\nEel,lots,1.5\n,4\nImp,9,,Wish\nfine,5\n"
    said = refusal(group.gm, "load_spreadsheet", rows)
    places = ("Row 4, MR", "Row 4, Armour", "Row 5, Name", "Row 6, Powers", "Row 7, Name")
    assert all(place in said for place in places)


def test_a_row_of_totals_is_no_monster_and_a_missing_price_is_pointed_out():
    assert "row of totals" in read_spreadsheet(b"Name,MR\nEel,3\nTotal,3", BOOK).faults[0]
    assert "row 2" in read_spreadsheet(b"Name,Kind,Cost\nPeg,gear,", BOOK).notes[0]


def test_an_open_quotation_mark_swallows_no_rows():
    with pytest.raises(RuleError, match="Row 2"):
        read_spreadsheet(b'Name,MR,Description\nEel,3,"long\nImp,4,short\n', BOOK)


def test_a_replaced_entry_keeps_what_the_file_has_no_column_for(group):
    upload(group.gm, "load_spreadsheet", "name,mr\nghoul,99")
    assert group.gm.seat.book.monsters["Ghoul"] == replace(BOOK.monsters["Ghoul"], mr=99)


@pytest.mark.slow
def test_five_thousand_rows_load_and_more_are_refused(group):
    rows = "Name,MR\n" + "".join(f"Beast {number},9\n" for number in range(5000))
    assert "5,000 rows" in refusal(group.gm, "load_spreadsheet", rows + "Last,1")
    assert "5 MB" in refusal(group.gm, "load_spreadsheet", b"x" * (MOST_BYTES + 1))
    upload(group.gm, "load_spreadsheet", rows)
    assert Homebrew.objects.count() == 5000


def test_the_preview_names_an_encoding_that_the_file_does_not_state(group):
    rows = "Name;MR\nŻmij;30\n"
    preview = upload(group.gm, "preview_homebrew", rows.encode("cp1250"), spreadsheet="on").text
    assert "Żmij" in preview
    assert "read as Windows-1250" in preview
    assert "read as" not in upload(group.gm, "preview_homebrew", rows, spreadsheet="on").text


@pytest.mark.parametrize(
    ("game", "name", "entry"), [("tnt", "stock.xlsx", "Horn Bow"), ("pool", "skills.ods", "Épée")]
)
def test_a_workbook_loads_in_either_game_and_is_read_without_the_lock(group, monkeypatch, game, name, entry):
    gm, data, acting = elsewhere(group, game), (SAMPLES / "workbooks" / name).read_bytes(), []
    planned = homebrew_load.planned
    monkeypatch.setattr(
        homebrew_load, "planned", lambda *args: acting.append(recording.current.get()) or planned(*args)
    )
    upload(gm, "load_spreadsheet", data)
    assert Homebrew.objects.filter(campaign=gm.campaign, name=entry).exists()
    assert acting == [None]
    assert "Load a spreadsheet" in refusal(gm, "load_homebrew", data)


@pytest.mark.parametrize(
    ("name", "description", "alphabet"),
    [
        ("Водяной", "Хозяин реки, живёт под мельницей", "cp1251"),
        ("Południca", "Straszy żniwiarzy w samo południe", "cp1250"),
        ("Χίμαιρα", "Βγάζει φωτιά από το στόμα", "cp1253"),
        ("河童", "川に住んでいる妖怪", "cp932"),
        ("僵尸", "会跳的尸体", "cp936"),
        ("Araña", "Grande", "cp1252"),
    ],
)
def test_a_windows_alphabet_is_worked_out(name, description, alphabet):
    rows = f"Name;MR;Description\n{name};30;{description}\n"
    [read] = read_spreadsheet(rows.encode(alphabet), BOOK).entries.values()
    assert (read.entry.name, read.entry.description) == (name, description)
