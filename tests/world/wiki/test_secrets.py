"""Secrets start secret, stay put, and can be taken back."""

import pytest

from delvekeep.search import search
from rules.markdown import passages
from tests.campaign.engine.test_unlocked import png
from tests.invariants.filled_form import FilledForm
from tests.world.maps.test_maps import upload as upload_map
from tests.world.pictures.test_pictures import seen_by, upload
from tests.world.writing import buttons, buttons_on, edit, open_to_edits, press, publish, read, reveal, text
from world.journal import actions as journal
from world.models import Map, Page, Pin, Recap
from world.nights import actions as nights
from world.wiki.actions import write_page

LANDLORD = "The landlord smiles. :::secret He has the key. :::"


def as_offered(person, route, *ids, **query):
    return FilledForm(person.get(route, *ids, **query).text.partition("<main")[2]).fields


def history(person, page):
    return "".join(person.get("page_history", page, to=number, **{"from": 0}).text for number in range(1, 7))


@pytest.mark.parametrize("query", [{}, {"audience": "everyone"}])
def test_a_gms_page_starts_as_the_gms(gm, player, query):
    gm.post("new_page", **as_offered(gm, "new_page", **query) | {"title": "Smugglers"})
    assert player.get("page", Page.objects.get()).status_code == 404
    assert "Smugglers" not in str(player.reads())


def test_a_gms_map_and_pin_start_as_the_gms(group, gm, player):
    assert "shown" not in as_offered(gm, "add_map")
    chart = upload_map(group, shown="")
    assert player.get("map", chart).status_code == 404
    gm.post("share_map", chart, on="on")
    gm.post("place_pin", chart, **as_offered(gm, "place_pin", chart) | {"label": "Hoard"})
    assert "Hoard" not in player.get("map", chart).text + str(player.reads())
    assert player.post("share_pin", Pin.objects.get(), on="on").status_code == 404
    gm.post("share_pin", Pin.objects.get(), on="on")
    assert "Hoard" in player.get("map", chart).text


def test_a_stale_form_does_not_show_a_map_again(group, gm):
    chart = upload_map(group)
    stale = as_offered(gm, "change_map", chart)
    gm.post("share_map", chart)
    gm.post("change_map", chart, **stale | {"name": "Fen"})
    assert list(Map.objects.values_list("name", "secret")) == [("Fen", True)]


def test_showing_a_page_is_not_permission_to_edit_it(gm, player, friend):
    page = gm.do(write_page, title="Inn", body="Ale.")
    gm.post("show_page", page, reveal="on")
    assert read(player, page) == "Ale."
    assert (
        edit(player, page, body="Mine").status_code == player.post("restore_page", page, 1).status_code == 403
    )
    edit(gm, page, players_edit="on")
    assert edit(player, page, body="Ours").status_code == 200
    diary = player.do(write_page, title="Diary", players_edit=False)
    assert friend.get("edit_page", diary).status_code == 403


@pytest.mark.parametrize(
    "mended", ["Ale.\n\n:::secret The landlord is the killer. :::", "Ale.", "Ale.\n\nThe landlord is kind."]
)
def test_history_has_nothing_from_before_a_gm_took_text_back(gm, player, mended):
    page = gm.do(open_to_edits, title="Inn", body="Ale.\n\nThe landlord is teh killer.")
    assert "killer" in history(player, page)
    edit(gm, page, body=mended)
    edit(player, page, body=text(player, page) + "\n\nRats.")
    player.post("restore_page", page, 1)
    assert "killer" not in history(player, page) + read(player, page)
    assert "Rats." in history(player, page)
    assert "teh" in history(gm, page)


def test_a_gm_who_only_adds_leaves_players_their_history(gm, player):
    page = player.do(write_page, title="Diary", body="Rain.")
    edit(player, page, body="Sun.")
    edit(gm, page, body="Dawn.\nSun. :::secret Watched. :::")
    assert "Rain." in history(player, page)


def test_a_gm_deletes_a_version_for_everyone(gm, player):
    page = player.do(write_page, title="Diary", body="My address is Elm Row.")
    edit(player, page, body="Rain.")
    assert player.post("delete_version", page, 1).status_code == 403
    assert gm.post("delete_version", page, 2).status_code == 422
    assert gm.post("delete_version", page, 1).status_code == 200
    assert "Elm" not in history(gm, page) + history(player, page)
    assert (
        gm.post("delete_version", page, 1).status_code == gm.post("restore_page", page, 1).status_code == 404
    )


def test_a_gms_restore_reveals_nothing(gm, player):
    page = gm.do(write_page, title="The killer's inn", body="Ale.\nHe is the killer.")
    edit(gm, page, title="Inn", body="Ale.", audience="everyone")
    gm.post("restore_page", page, 1)
    assert "killer" not in player.get("page", page).text + history(player, page) + str(player.reads())
    reveal(gm, page)
    assert read(player, page) == "Ale. He is the killer."


def test_a_secret_stays_by_its_words_when_a_player_writes_below(gm, player):
    page = gm.do(open_to_edits, title="Inn", body=LANDLORD)
    edit(player, page, body="The landlord smiles.\n\nOur dog bit the mayor.")
    reveal(gm, page)
    assert text(player, page) == "The landlord smiles. He has the key.\n\nOur dog bit the mayor."


@pytest.mark.parametrize(
    "typed", ["- Cole\n- Ann\n- Bram", "- Bram\n- Ann", "- Bram", "- Anna\n- Bram", "- Ann and Cole\n- Bram"]
)
def test_a_secret_whose_place_is_in_doubt_is_set_aside_and_the_gm_told(gm, player, typed):
    page = gm.do(open_to_edits, title="Suspects", body="- Ann :::secret did it :::\n- Bram")
    edit(player, page, body=typed)
    assert text(gm, page).startswith(f"{typed}\n\n:::secret\nSet aside")
    assert "after “Ann”:\n\ndid it" in text(gm, page)
    assert not buttons(gm, page, "Reveal")
    assert "That edit set 1 secret aside, at the foot of “Suspects”." in gm.reads()
    assert "aside" not in str(player.reads()) + read(player, page)
    edit(player, page, body="Nobody")
    assert text(gm, page).count("Set aside") == 1


def test_a_players_words_cannot_turn_a_secret_into_code_or_cells(gm, player):
    for body, typed in (
        ("```\n%% Nightshade %%\nAle", "```\nAle\n```"),
        ("a ||Nightshade|| b", "a b\n-|-|-|-|-"),
    ):
        page = gm.do(open_to_edits, title="Inn", body=body)
        edit(player, page, body=typed)
        assert text(player, page) == typed
        assert "Nightshade" in text(gm, page)


def test_the_second_of_two_like_passages_is_the_one_revealed(gm, player):
    page = gm.do(publish, title="Inn", body="Ann :::secret lies :::\n\nBram :::secret lies :::")
    first, second = buttons(gm, page, "Reveal")
    press(gm, second)
    assert press(gm, second).status_code == press(gm, first).status_code == 422
    assert read(player, page) == "Ann Bram lies"
    press(gm, buttons(gm, page, "Hide again")[0])
    assert text(gm, page) == "Ann :::secret lies :::\n\nBram :::secret lies :::"


def hide_by_button(gm, page):
    press(gm, buttons(gm, page, "Hide again")[0])


@pytest.mark.parametrize(
    "withdraw",
    [
        hide_by_button,
        lambda gm, page: edit(gm, page, body="Ale. %% Say Nightshade. %%"),
        lambda gm, page: edit(gm, page, body="Ale."),
        lambda gm, page: gm.post("restore_page", page, 1),
        lambda gm, page: gm.post("hide_page", page),
        lambda gm, page: edit(gm, page, audience="chosen"),
        lambda gm, page: gm.post("delete_page", page),
    ],
)
def test_a_reveal_can_be_withdrawn_everywhere(gm, player, withdraw):
    night = gm.do(nights.start)
    page = gm.do(publish, title="Inn", body="Ale. :::secret Say **Nightshade**. :::")
    reveal(gm, page)
    revealing = gm.last_event().number
    gm.do(nights.end, night, 3, [])
    gm.do(journal.publish, Recap.objects.get())
    assert {each.key for each in search(player.seat, "nightshade")} == {"pages", "recaps", "log"}
    at = gm.last_event().number
    withdraw(gm, page)
    assert search(player.seat, "nightshade") == []
    for route in ("table", "journal", "whole_log", "campaign"):
        assert "Nightshade" not in player.get(route).text
    assert "Nightshade" not in history(player, page)
    assert f'<li id="event-{revealing}" data-number="0" hidden>' in player.get("table", after=at).text
    assert "Revealed in “Inn”: Say Nightshade." in gm.reads()


def test_hiding_a_page_a_map_or_a_pin_takes_its_name_from_the_log(group, gm, player, friend):
    page, chart = gm.do(publish, title="Vessa"), upload_map(group)
    gm.post("show_page", page)
    gm.post("place_pin", chart, label="Hoard", x=1, y=2, shown="on")
    gm.post("share_pin", Pin.objects.get())
    assert "Hoard" not in str(player.reads())
    assert "Marsh" in str(player.reads())
    gm.post("share_map", chart)
    edit(gm, page, audience="chosen", chosen=[friend.user.pk])
    assert search(player.seat, "vessa") == []
    assert "Marsh" not in str(player.reads())
    assert "On the table: “Vessa”." in friend.reads()


def test_a_gms_new_title_takes_the_place_of_the_old_in_the_log(gm, player):
    page = gm.do(publish, title="Vessa the Informer")
    edit(gm, page, title="Vessa Marl")
    assert search(player.seat, "informer") == []
    assert "New note: “Vessa Marl”." in player.reads()
    assert "Informer" not in history(player, page)


def test_a_picture_that_a_player_removes_and_restores_is_back(gm, player, friend, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    markdown, found = upload(gm)
    page = gm.do(open_to_edits, title="Well", body=f"Dry. {markdown}")
    edit(player, page, body="Dry.")
    player.post("restore_page", page, 1)
    assert seen_by(found, player, friend) == [True, True]
    edit(gm, page, body=f"Wet. {markdown}")
    gm.post("delete_version", page, 1)
    assert seen_by(found, friend) == [True]
    edit(gm, page, body="Wet.")
    edit(player, page, body=f"Wet. {markdown}")
    assert seen_by(found, player, friend) == [False, False]


def test_a_players_history_costs_the_same_however_many_versions_there_are(gm, player):
    page = gm.do(open_to_edits, title="Inn", body=LANDLORD)
    edit(player, page, body="One")
    few = player.queries("page_history", page)
    for number in range(10):
        player.do(write_page, page, body=f"Visit {number}")
    assert player.queries("page_history", page) == few


@pytest.mark.parametrize(
    "body", ["Al or Bo. It is :::secret Bo :::.", "Both lie. It is :::secret Bo :::.", "It is ||Bo||. Bo?"]
)
def test_a_reveal_is_withdrawn_though_its_words_stand_elsewhere(gm, player, body):
    page = gm.do(publish, title="Who", body=body)
    reveal(gm, page)
    edit(gm, page, body=text(gm, page).replace("It is", "He is"))
    assert "Revealed in “Who”: Bo" in player.reads()
    hide_by_button(gm, page)
    assert "Bo" not in str(player.reads())


@pytest.mark.parametrize(
    ("secret", "retold", "left"),
    [
        ("Bo poisoned the well", "We learnt: Bo poisoned the well!\n\nThen ale.", "Then ale."),
        ("Bo", "- Revealed in “Who”: Bo, wow\n- Ale", "- Ale"),
        ("Bo", "We met Bo.", "We met Bo."),
    ],
)
def test_a_recap_that_the_gm_reworded_gives_a_secret_back_or_the_gm_is_told(gm, secret, retold, left):
    night = gm.do(nights.start)
    page = gm.do(publish, title="Who", body=f"It is :::secret {secret} :::")
    reveal(gm, page)
    gm.do(nights.end, night, 3, [])
    gm.do(journal.edit, Recap.objects.get(), {"text": retold})
    hide_by_button(gm, page)
    assert passages.without(Recap.objects.get().text).strip() == left
    assert any("still says “Bo”" in line for line in gm.reads()) == (left == retold)


def test_a_revealed_link_is_named_in_the_log_while_everyone_may_know_it(gm, player):
    nurg = gm.do(publish, title="Nurg")
    gm.do(write_page, title="Vessa")
    reveal(gm, gm.do(publish, title="Who", body="||See [[Vessa]] in [[Nurg]]||"))
    assert "Revealed in “Who”: See … in “Nurg”" in player.reads()
    gm.post("hide_page", nurg)
    assert "Nurg" not in str(player.reads())


def test_a_players_new_title_sets_the_secrets_aside(gm, player):
    page = gm.do(open_to_edits, title="Al the smith", body="Tall. :::secret He is the killer :::")
    edit(player, page, title="Al the Smith")
    assert len(buttons(gm, page, "Reveal")) == 1
    edit(player, page, title="Bo the baker")
    assert (read(player, page), buttons(gm, page, "Reveal")) == ("Tall.", [])
    assert "He is the killer" in text(gm, page)
    assert "set 1 secret aside" in str(gm.reads())


def test_a_hidden_page_leaves_the_table_and_a_caption_or_a_recap_leaves_the_log(gm, player):
    night, page = gm.do(nights.start), gm.do(publish, title="Letter")
    gm.post("show_page", page)
    gm.post("hide_page", page)
    gm.post("reveal_page", page)
    assert "shown-title" not in player.get("table").text

    gm.post("show", picture=png(), caption="The true heir")
    assert "true heir" in str(player.reads())
    press(gm, buttons_on(gm.get("table"), "Take back")[0])
    gm.do(nights.end, night, 3, [])
    gm.do(journal.edit, Recap.objects.get(), {"title": "The true king"})
    for change in (journal.publish, journal.withdraw):
        gm.do(change, Recap.objects.get())
    assert "The true" not in str(player.reads())
