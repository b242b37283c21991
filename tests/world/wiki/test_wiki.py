import pytest

from campaign.engine.refusal import Refusal
from rules.markdown import passages
from tests.world.writing import buttons, edit, open_to_edits, opened, publish, read, text
from world import access
from world.models.pages import Link
from world.wiki import link_index, markup, revisions
from world.wiki.actions import write_page

INN = "The beer is thin.\n\n:::secret\nSay Nightshade.\n:::\n\nThe landlord :::secret lies and ::: smiles."


@pytest.mark.parametrize(
    "source",
    [
        "a :::secret Nightshade",
        "a :::secert Nightshade ::: b",
        "a ::: Secret Nightshade :: b",
        "a ::secret Nightshade ::: b",
        "a secret Nightshade ::: b",
        ":::secret a :::secret b ::: Nightshade :::",
    ],
)
def test_a_malformed_marker_hides_too_much(source):
    assert "Nightshade" not in passages.without(source)


def test_a_player_who_edits_and_restores_neither_sees_nor_destroys_a_secret(gm, player):
    inn = gm.do(open_to_edits, title="Inn", body=INN)
    fields = opened(player, inn)
    assert fields["body"] == "The beer is thin.\n\nThe landlord smiles."
    edit(player, inn, body=fields["body"] + "\n\nRats.")
    assert text(gm, inn) == INN + "\n\nRats."
    player.post("restore_page", inn, 1)
    assert text(gm, inn) == INN
    for route in ("page", "edit_page", "page_history"):
        assert "Nightshade" in gm.get(route, inn).text
        assert "Nightshade" not in player.get(route, inn).text


@pytest.mark.parametrize("typed", ["", "New", "secret words::", "The landlord secret smiles."])
def test_no_rewriting_by_a_player_moves_a_secret_into_view(gm, player, typed):
    inn = gm.do(open_to_edits, title="Inn", body=INN)
    player.do(write_page, inn, body=typed)
    assert text(player, inn).split() == typed.split()
    assert [each.text.split("\n")[-1] for each in passages.find(inn.body)] == ["Say Nightshade.", "lies and"]


def test_a_link_to_a_secret_page_is_plain_words_and_survives_edits_and_renaming(gm, player):
    vessa = gm.do(write_page, title="Vessa")
    inn = gm.do(open_to_edits, title="Inn", body="Here [[Vessa|a woman]] sits. [[Vessa]]")
    assert text(player, inn) == "Here a woman sits. [[…1]]"
    player.do(write_page, inn, body="Here a woman sits. [[…1]]\nRain.")
    assert read(player, inn) == "Here a woman sits. … Rain."
    assert player.get("link_suggestions", q="vess").json() == {"links": []}
    assert "Vessa" not in player.get("wiki").text + str(player.reads())
    gm.do(write_page, vessa, title="Vess", audience="everyone")
    assert text(player, inn) == "Here [[Vess|a woman]] sits. [[Vess]]\nRain."
    assert gm.last_event().kind == "reveal"


def test_a_link_in_a_secret_passage_is_no_backlink_until_it_is_revealed(gm, player):
    well = gm.do(publish, title="Well")
    inn = gm.do(publish, title="Inn", body="Beer. :::secret A tunnel to the [[Well]]. :::")
    assert not access.backlinks(player.seat, f"page:{well.pk}")
    (url,) = buttons(gm, inn, "Reveal")
    assert player.client.post(url).status_code == 403
    gm.client.post(url)
    assert list(access.backlinks(player.seat, f"page:{well.pk}")) == [inn]


def test_history_keeps_back_what_has_since_been_made_secret(gm, player):
    inn = gm.do(publish, title="Inn", body="Beer. Nightshade")
    gm.do(write_page, inn, body="Beer. :::secret Nightshade :::")
    inn = gm.do(write_page, inn, body="Beer. :::secret Nightshade twice :::")
    (only,) = revisions.versions(player.seat, inn)
    assert (only.number, markup.text_for(player.seat, only.revision)) == (1, "Beer.")


def test_a_private_note_is_kept_from_the_gm(gm, player):
    player.post("new_page", title="Doubts", kind="note", audience="private", version="new")
    note = access.pages(player.seat).get()
    assert gm.get("page", note).status_code == 404
    assert "Doubts" not in str(gm.reads())


def test_two_people_saving_one_page_get_a_clash_without_its_secrets(gm, player):
    inn = gm.do(open_to_edits, title="Inn", body=INN)
    fields = opened(player, inn)
    gm.do(write_page, inn, body=INN + " Rats.")
    clash = player.post("edit_page", inn, **fields | {"body": "Mine"})
    assert clash.status_code == 422
    assert "Rats." in clash.text
    assert "Nightshade" not in clash.text


def test_cycles_and_long_pages_are_refused(gm):
    city = gm.do(publish, title="City")
    inn = gm.do(publish, title="Inn", parent=city)
    with pytest.raises(Refusal, match="inside itself"):
        gm.do(write_page, city, parent=inn)
    with pytest.raises(Refusal, match="200 kB"):
        gm.do(write_page, city, body="é" * 100_001)


def test_markup_is_harmless_and_draws_only_the_campaigns_pictures(gm):
    own = gm.url("picture", 1) + "?v=abc"
    source = f"<script>x</script> [a](javascript:x) ![b](https://example.com/b.png) ![c]({own})"
    html = gm.post("preview_page", body=source).text
    assert not any(harm in html for harm in ("<script", "href", "example.com"))
    assert f'src="{own}"' in html


@pytest.mark.parametrize(
    ("each", "most", "limit"), [("[[P]] ", 4000, "4,000 links"), ("a ||b|| ", 2000, "2,000 secret passages")]
)
def test_a_page_past_a_limit_is_refused_unless_it_was_so_already(gm, each, most, limit):
    page = gm.do(write_page, title="Index", body=each * most)
    assert limit in edit(gm, page, body=each * (most + 1)).text
    gm.do(write_page, page, stored=each * (most + 1))
    assert edit(gm, page, body=each * (most + 1) + "More.").status_code == 200


def test_a_name_that_many_pages_wanted_is_tied_in_short_steps(gm, monkeypatch):
    monkeypatch.setattr(link_index, "_PAGES_IN_A_STEP", 2)
    for length in (1, link_index.LONG, 1, 1, 1):
        gm.do(write_page, title="Road", body="To [[Khazan]]. " + "o" * length)

    def first_step(act):
        page = write_page(act, title="Khazan")
        return page, Link.objects.filter(target=f"page:{page.pk}").count()

    khazan, tied_at_once = gm.do(first_step)
    assert tied_at_once == 1
    assert list(Link.objects.values_list("target", flat=True)) == [f"page:{khazan.pk}"] * 5
