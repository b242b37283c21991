import pytest

from campaign.refusal import Refusal
from world import access, markup, passages, revisions
from world.actions.pages import write_page
from world.forms.pages import PageForm

INN = "The beer is thin.\n\n:::secret\nSay Nightshade.\n:::\n\nThe landlord :::secret lies and ::: smiles."


def text(person, page):
    page.refresh_from_db()
    return markup.text_for(person.seat, page)


def opened(person, page):
    form = PageForm(None, person.seat, access.page(person.seat, page.pk))
    return {name: value for name, value in form.initial.items() if value is not None}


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
    inn = gm.do(write_page, title="Inn", body=INN)
    fields = opened(player, inn)
    assert fields["body"] == "The beer is thin.\n\nThe landlord smiles."
    player.post("edit_page", inn, **fields | {"body": fields["body"].replace("thin", "very good")})
    assert text(gm, inn) == INN.replace("thin", "very good")
    player.post("restore_page", inn, 1)
    assert text(gm, inn) == INN
    for route in ("page", "edit_page", "page_history"):
        assert "Nightshade" in gm.get(route, inn).text
        assert "Nightshade" not in player.get(route, inn).text


@pytest.mark.parametrize("typed", ["", "New", "secret words::", "The landlord secret smiles."])
def test_no_rewriting_by_a_player_moves_a_secret_into_view(gm, player, typed):
    inn = gm.do(write_page, title="Inn", body=INN)
    player.do(write_page, inn, body=typed)
    assert text(player, inn).split() == typed.split()
    assert [each.text for each in passages.find(inn.body)] == ["Say Nightshade.", "lies and"]


def test_a_link_to_a_secret_page_is_plain_words_and_survives_edits_and_renaming(gm, player):
    inn = gm.do(write_page, title="Inn", body="Here [[Vessa|a woman]] sits. [[Vessa]]")
    assert text(player, inn) == "Here a woman sits."
    vessa = gm.do(write_page, title="Vessa", audience="gms")
    player.do(write_page, inn, body="Often a woman sits.")
    assert markup.render(player.seat, access.page(gm.seat, inn.pk).body) == "<p>Often a woman sits.</p>\n"
    assert player.get("link_suggestions", q="vess").json() == {"links": []}
    assert "Vessa" not in player.get("wiki").text + str(player.reads())
    gm.do(write_page, vessa, title="Vess", audience="everyone")
    assert text(player, inn).startswith("Often [[Vess|a woman]] sits.")
    assert gm.last_event().kind == "reveal"


def test_a_link_in_a_secret_passage_is_no_backlink_until_it_is_revealed(gm, player):
    well = gm.do(write_page, title="Well")
    inn = gm.do(write_page, title="Inn", body="Beer. :::secret A tunnel to the [[Well]]. :::")
    assert not access.backlinks(player.seat, f"page:{well.pk}")
    url = f"{gm.url('reveal_passage', inn)}?passage={markup.mark(passages.find(inn.body)[0])}"
    assert player.client.post(url).status_code == 403
    gm.client.post(url)
    assert list(access.backlinks(player.seat, f"page:{well.pk}")) == [inn]


def test_history_keeps_back_what_has_since_been_made_secret(gm, player):
    inn = gm.do(write_page, title="Inn", body="Beer. Nightshade")
    gm.do(write_page, inn, body="Beer. :::secret Nightshade :::")
    inn = gm.do(write_page, inn, body="Beer. :::secret Nightshade twice :::")
    assert [(each.number, each.text) for each in revisions.versions(player.seat, inn)] == [(1, "Beer.")]


def test_a_private_note_is_kept_from_the_gm(gm, player):
    player.post("new_page", title="Doubts", kind="note", audience="private", version="new")
    note = access.pages(player.seat).get()
    assert gm.get("page", note).status_code == 404
    assert "Doubts" not in str(gm.reads())


def test_two_people_saving_one_page_get_a_clash_without_its_secrets(gm, player):
    inn = gm.do(write_page, title="Inn", body=INN)
    fields = opened(player, inn)
    gm.do(write_page, inn, body=INN + " Rats.")
    clash = player.post("edit_page", inn, **fields | {"body": "Mine"})
    assert clash.status_code == 422
    assert "Rats." in clash.text
    assert "Nightshade" not in clash.text


def test_cycles_and_long_pages_are_refused(gm):
    city = gm.do(write_page, title="City")
    inn = gm.do(write_page, title="Inn", parent=city)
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
