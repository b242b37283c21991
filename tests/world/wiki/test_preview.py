from tests.world.writing import publish
from world.wiki.actions import write_page

TEXT = "Ale at [[Inn]]. :::secret Nightshade ::: Ask [[Vessa]]. %% Poison %%"


def as_read_by(gm, reader, **fields):
    return gm.post("preview_page", body=TEXT, reader=reader, **fields).text


def test_a_gm_previews_just_what_a_player_then_reads(gm, player):
    gm.do(publish, title="Inn")
    gm.do(write_page, title="Vessa")
    shown = as_read_by(gm, player.seat.membership.pk, audience="everyone")
    assert "Inn</a>" in shown
    assert not any(secret in shown for secret in ("Nightshade", "Vessa", "Poison"))
    assert shown in player.get("page", gm.do(publish, title="Town", body=TEXT)).text
    assert as_read_by(gm, "new", audience="everyone") == shown


def test_the_preview_says_when_the_audience_leaves_the_player_out(gm, player):
    reader, user = player.seat.membership.pk, player.seat.user.pk
    assert "it is for the GMs" in as_read_by(gm, reader, audience="gms")
    assert "not among its readers" in as_read_by(gm, reader, audience="chosen", chosen=f"{user}0")
    assert "cannot open" not in as_read_by(gm, reader, audience="chosen", chosen=f"0,{user}")


def test_a_players_private_notes_stay_out_of_it_and_only_a_gm_may_ask(gm, player):
    note = player.do(write_page, title="Vessa", audience="private")
    assert note.get_absolute_url() not in as_read_by(gm, player.seat.membership.pk)
    assert player.post("preview_page", body=TEXT, reader="new").status_code == 403
    assert gm.post("preview_page", body=TEXT, reader=gm.seat.membership.pk).status_code == 404
