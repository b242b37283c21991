from campaign.chat import actions as chat
from campaign.members import actions as members
from world.wiki.actions import write_page


def view_as(gm, player):
    return gm.post("view_as", player.seat.membership)


def test_the_gm_sees_what_the_player_sees_until_they_go_back(group, gm, player):
    lurker = group.creature("Lurker", shown="hidden")
    view_as(gm, player)
    assert "You are viewing as" in gm.get("table").text
    hidden = gm.get("sheet", lurker)
    assert hidden.status_code == 404
    assert "Back to the GM" in hidden.text
    assert player.seat.membership.seen_at is None
    gm.post("view_as_self")
    assert gm.get("sheet", lurker).status_code == 200


def test_nothing_can_be_done_in_another_seat(gm, player):
    view_as(gm, player)
    before = gm.last_event()
    assert gm.post("chat", text="Hello").status_code == gm.post("leave").status_code == 403
    assert gm.last_event() == before


def test_whispers_between_players_stay_theirs(gm, player, friend):
    friend.do(chat.chat, "rob the temple", player.seat.membership)
    gm.do(chat.chat, "you hear a click", player.seat.membership)
    player.do(chat.roll, "1d6+777", "private")
    view_as(gm, player)
    for text in (gm.get("table").text, gm.get("table", after=0).text):
        assert [each in text for each in ("rob the temple", "hear a click", "777")] == [False, True, True]


def test_private_notes_stay_private(group, gm, player):
    hero = group.hero("aldric")
    player.post("private_note", hero, text="I took the ruby", revision=0)
    note = player.do(write_page, title="The ruby", body="I took the ruby", audience="private")
    view_as(gm, player)
    assert gm.get("page", note).status_code == 404
    for answer in (gm.get("sheet_notes", hero), gm.get("wiki"), gm.get("table")):
        assert "ruby" not in answer.text


def test_only_a_gm_views_as_another_and_only_while_both_seats_hold(gm, player, friend):
    assert view_as(friend, player).status_code == view_as(gm, gm).status_code == 403
    view_as(gm, player)
    gm.do(members.change_role, player.seat.membership, "gm")
    assert "You are viewing as" not in gm.get("table").text
