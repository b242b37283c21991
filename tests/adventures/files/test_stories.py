from io import BytesIO

import pytest

from adventures.files.reading import read_file, read_pasted
from adventures.loading import load
from adventures.models import Adventure
from rules.adventures.stories.twine_files import read_twee
from tests.adventures.files.passing import CELLAR, downloaded, uploaded, zipped
from tests.rules.adventures.stories.test_paragraphs import solo
from tests.rules.adventures.stories.test_twine import MINE, as_html

PAGE = f"<!DOCTYPE html><html><body>{as_html(read_twee(MINE))}</body></html>"


def read(data):
    return read_file(BytesIO(data)).adventure


@pytest.mark.parametrize("text", [MINE, PAGE, solo("§{}\n")], ids=["twee", "html", "paragraphs"])
def test_a_story_is_told_by_its_content_however_it_was_saved(text):
    saved = (
        text.encode("utf-16"),
        text.replace("\n", "\r\n").encode(),
        zipped({"a.twee": text, "README.md": "Hi"}),
    )
    assert [read(data) for data in saved] == [read_pasted(text).adventure] * 3
    assert read_pasted(text).adventure.title == "The Salt Mine"


def test_markdown_that_speaks_of_twine_and_numbers_is_still_markdown():
    text = "## 1\nA <tw-storydata> tag.\n:: Start\nGo to 2.\n\n## 2\n> Dark."
    assert read_pasted(text).adventure.places[0].text == "A <tw-storydata> tag.\n:: Start\nGo to 2."


def test_a_solo_that_was_copied_as_markdown_is_read_as_paragraphs():
    assert read_pasted(solo("## {}\n")) == read_pasted(solo())


def test_an_uploaded_story_tells_the_gm_alone_what_never_runs_and_comes_back_the_same(gm, player):
    row = uploaded(gm, MINE.encode(), "mine.twee")
    assert 'Macros and variables, which never run: see "Gallery".' in gm.reads()
    assert not any("Gallery" in line for line in player.reads())
    assert load(uploaded(gm, downloaded(gm, row))) == load(row)


@pytest.mark.parametrize("text", [MINE, solo(), CELLAR], ids=["twee", "paragraphs", "markdown"])
def test_pasted_text_is_added_under_the_title_given(gm, text):
    assert gm.post("paste_adventure", text=text, title="Mine").status_code < 400
    kept = load(Adventure.objects.get())
    assert (kept.title, kept.places) == ("Mine", read_pasted(text).adventure.places)


def test_the_preview_shows_what_leads_nowhere_as_text_and_keeps_nothing(gm, player):
    text = ":: Start\n&lt;script&gt; <img src=x onerror=a()> [[Up->Attic]]"
    page = gm.post("preview_pasted_adventure", text=text).content.decode()
    assert "1 place and 1 exit." in page
    assert "There is no place called &quot;Attic&quot;" in page
    assert "<script" not in page and "<img" not in page
    assert "no places" in gm.post("preview_pasted_adventure", text="Hello.").content.decode()
    assert player.post("preview_pasted_adventure", text=text).status_code in (403, 404)
    assert gm.post("paste_adventure", text="Hello.").status_code == 422
    assert not Adventure.objects.exists()
