from rules.adventures.markdown_file import read_markdown
from tests.adventures.delving import accepted, delve, entered, press

NOOK = '# Nook\n## Nook\n{say "A bell; then none."} {search then loot 20 GP} {optional harm 1}'


def test_the_key_says_when_a_cue_is_for_and_a_search_points_to_its_cue(gm, player, aldric):
    entered(gm, NOOK)
    before = gm.get("table").content.decode()
    assert ">when they search<" in before
    assert ">your choice<" in before
    accepted(gm.post("search_place", 1, moved=delve(gm).marker.moved))
    assert ">they have searched<" in gm.get("table").content.decode()
    assert any("cue for a search" in line for line in gm.reads())
    assert not any("cue for a search" in line for line in player.reads())
    press(gm, "say")
    assert "A bell; then none." in player.reads()


def test_the_preview_has_the_same_badges(gm):
    entered(gm, NOOK)
    place = delve(gm).marker.run.adventure.places.get()
    html = gm.post("preview_place", place, text=place.text).content.decode()
    assert ">when they search<" in html
    assert ">your choice<" in html


def test_the_new_cues_outlast_an_editor_that_escapes_them():
    saved = NOOK.replace("{", "\\{").replace("}", "\\}").replace('"', '\\"')
    assert read_markdown(saved) == read_markdown(NOOK)
