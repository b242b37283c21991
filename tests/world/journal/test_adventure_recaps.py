from tests.adventures.delving import entered, go, prepared
from tests.adventures.files.passing import CELLAR
from tests.world.journal.test_recaps import begin, end


def test_a_draft_tells_what_was_entered_explored_and_found_and_how_it_ended(group, gm, aldric):
    night = begin(group)
    prepared(gm, "# Next week\n## Gate")
    entered(gm, CELLAR)
    for words in ("Go down", "Go up", "Go down", "Behind", "chute"):
        go(gm, words)
    text = end(group, night).text
    assert "- Entered “The Cellar”: 3 places explored, 1 secret way found. It ended: rich." in text
    assert not any(secret in text for secret in ("Next week", "Hoard", "Vats", "Stairs"))


def test_a_later_night_counts_its_own_moves_and_not_the_undone(group, gm, aldric):
    entered(gm, CELLAR)
    night = begin(group)
    go(gm, "Go down")
    go(gm, "Behind")
    gm.undo()
    assert "- Went on in “The Cellar”: 1 place explored.\n" in end(group, night).text + "\n"
