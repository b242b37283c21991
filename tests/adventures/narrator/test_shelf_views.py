import json
import re
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from PIL import Image

from accounts.models import User
from adventures.models import Solo
from adventures.narrator import shelf, shelf_views
from campaign.models import Campaign
from rules.adventures.companion import NAME, Companion, Handout, write_companion
from tests.adventures.narrator.playing import started
from world.models import Page


@pytest.fixture
def reader(client, guarded):
    client.force_login(user := User.objects.create(username="reader"))
    return user


def test_one_press_on_each_book_rolls_a_character_and_begins(client, reader):
    assert {book.game.key for book in shelf.books()} == {"tnt", "pool"}
    for book in shelf.books():
        assert book.title in client.get(reverse("play_alone")).text
        answer = client.post(reverse("start_solo"), {"book": book.name}, follow=True)
        assert 'id="choices"' in answer.text
        assert Solo.objects.get(source=book.name).is_under_way
        assert book.title in client.get(reverse("home")).text


@pytest.mark.parametrize("game", ["tnt", "pool"])
def test_one_press_on_endless_begins_a_stocked_dungeon(client, reader, game):
    page = client.post(reverse("start_endless"), {"game": game, "may_turn_back": "on"}, follow=True).text
    assert "get out alive" in page and Solo.objects.get().may_turn_back


def test_a_one_page_dungeon_is_stocked_and_its_story_is_read_but_not_its_notes(client, reader):
    plan = {
        "title": "Two Rooms",
        "story": 'It is called "the {old} place".',
        "rects": [
            {"x": 0, "y": 1, "w": 3, "h": 3},
            {"x": 3, "y": 2, "w": 1, "h": 1},
            {"x": 4, "y": 1, "w": 3, "h": 3},
        ],
        "doors": [{"x": 3, "y": 2, "dir": {"x": 1, "y": 0}, "type": 4}],
        "notes": [{"text": "A mimic waits.", "ref": "1", "pos": {"x": 1, "y": 2}}],
    }
    file = SimpleUploadedFile("plan.json", json.dumps(plan).encode())
    page = client.post(reverse("start_own"), {"game": "pool", "file": file}, follow=True).text
    assert all(
        words in page for words in ("{old} place", "Back the way you came", "East portcullis", "master")
    )
    assert "mimic" not in page


def test_a_zip_brings_its_picture_and_its_page(client, reader, settings, tmp_path):
    packed, picture = BytesIO(), BytesIO()
    Image.new("RGB", (8, 8)).save(picture, "PNG")
    beside = Companion(ruleset="tnt", pages=(Handout("Letter", "Dear delver."),))
    with ZipFile(packed, "w") as files:
        files.writestr(
            "a.md", "# Zipped\n## Door\n> ![A door](door.png)\n{reveal [[Letter]]}\n- [[end:out|Leave]]"
        )
        files.writestr("door.png", picture.getvalue())
        files.writestr(NAME, write_companion(beside))
    file = SimpleUploadedFile("a.zip", packed.getvalue())
    page = client.post(reverse("start_own"), {"game": "tnt", "file": file}, follow=True).text
    assert client.get(re.search(r'src="([^"]*/pictures/[^"]*)"', page)[1]).status_code == 200
    assert "cannot be read" not in page and Page.objects.get().body == "Dear delver."


def test_pasted_text_for_another_game_is_played_with_a_warning(client, reader):
    text = "# Pasted\n## Door\n> A door.\n{save DEX 10 else harm 2d6 less armour}\n- [[end:out|Leave]]"
    page = client.post(reverse("start_own"), {"game": "pool", "text": text}, follow=True).text
    assert "A door." in page and "1 of its cues cannot be read" in page
    folded = re.search(r"<details><summary>1 of its cues.*?</details>", page, re.DOTALL)[0]
    assert "Door: {save DEX 10" in folded and "DEX 10" not in page.replace(folded, "")


def test_what_was_left_out_of_a_players_own_story_is_listed_and_folded(client, reader):
    text = ":: Start\nA door. (set: $a to 1) [[<i>Hall]]\n\n:: <i>Hall\nA hall. <!-- soon -->"
    page = client.post(reverse("start_own"), {"game": "tnt", "text": text}, follow=True).text
    folded = re.search(r"<details><summary>Some of it.*?</details>", page, re.DOTALL)[0]
    assert "<li>Macros and variables" in folded and "<li>Comments" in folded and "<i>" not in folded


def test_a_foreign_file_or_one_run_too_many_makes_nothing(client, reader, monkeypatch):
    file = SimpleUploadedFile("a.pdf", b"%PDF-1.4")
    assert "a PDF" in client.post(reverse("start_own"), {"game": "tnt", "file": file}).text
    assert "Choose a file" in client.post(reverse("start_own"), {"game": "tnt"}).text
    monkeypatch.setattr(shelf, "MOST_RUNS", 0)
    assert "Delete one" in client.post(reverse("start_endless"), {"game": "tnt"}).text
    assert not Campaign.objects.exists()


def test_runs_are_paged_in_a_fixed_number_of_queries(client, reader, monkeypatch):
    monkeypatch.setattr(shelf_views, "RUNS_TO_A_PAGE", 3)

    def cost(more):
        for _ in range(more):
            started(reader, "# Short\n## Door\n> A door.\n- [[end:out|Leave]]")
        with CaptureQueriesContext(connection) as made:
            client.get(reverse("play_alone"))
        return len(made)

    assert cost(1) == cost(3)
    assert [client.get(reverse("play_alone"), {"page": at}).text.count("Continue") for at in (1, 2)] == [3, 1]
