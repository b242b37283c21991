from tests.adventures.delving import accepted, entered, refusal, table
from world.wiki.actions import write_page


def test_the_pad_is_the_gms_and_its_cues_are_buttons(gm, player):
    last = gm.last_event()
    accepted(gm.post("write_pad", text="\nThe cook did it. {xp 5}", was=""))
    assert "The cook did it." in table(gm)
    assert "5 experience" in accepted(gm.get("pad_cues")).content.decode()
    assert "cook" not in table(player)
    assert player.post("write_pad", text="x", was="").status_code == 403
    assert gm.last_event() == last


def test_a_clash_on_the_pad_shows_the_other_text_and_loses_neither(gm):
    accepted(gm.post("write_pad", text="From the laptop", was=""))
    clash = gm.post("write_pad", text="From the phone", was="")
    assert "From the laptop" in refusal(clash)
    accepted(gm.post("write_pad", text="Both", **clash.json()["fill"]))


def test_a_pinned_page_is_on_the_screen_alone(gm, player):
    page = gm.do(write_page, title="Plot", body="The well is poisoned.", audience="gms")
    accepted(gm.post("pin_page", page=page.pk))
    assert "poisoned" in table(gm)
    assert "poisoned" not in table(player)
    accepted(gm.post("unpin_page", page))
    assert "poisoned" not in table(gm)


def test_the_pads_cues_know_the_adventures_tables(gm, aldric):
    entered(gm, "## Gate\n## Table: Omens\nA crow\nA comet")
    accepted(gm.post("write_pad", text="{table Omens}", was=""))
    assert "Cannot be done" not in table(gm)
