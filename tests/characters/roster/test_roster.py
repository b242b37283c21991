from campaign.members import actions as members


def test_an_empty_list_says_what_to_do(player):
    assert "Make one with the buttons above" in player.get("characters").text


def test_the_list_has_the_party_and_none_of_the_gms_creatures(group, friend, aldric):
    group.creature("Lurker", shown="hidden")
    text = friend.get("characters").text
    assert aldric.name in text
    assert "Played by <bdi>player</bdi>" in text
    assert "Lurker" not in text


def test_a_departed_players_character_stays_and_the_gm_gives_it_to_another(gm, player, friend, aldric):
    before = gm.last_event().number
    player.do(members.leave)
    assert "No player" in gm.get("characters", after=before).text
    assert friend.post("give_character", aldric, player_id=friend.user.pk).status_code == 403
    assert gm.post("give_character", aldric, player_id=friend.user.pk).status_code == 200
    assert "Played by <bdi>friend</bdi>" in gm.get("characters").text
    assert friend.post("drop_pack", aldric, dropped="on").status_code == 200


def test_a_character_goes_only_to_someone_who_can_play(group, gm, aldric):
    for person in (group.spectator, group.outsider):
        assert "player_id" in gm.post("give_character", aldric, player_id=person.user.pk).json()["errors"]


def test_a_borrower_plays_the_character_but_cannot_keep_it(player, friend, aldric):
    player.post("lend_character", aldric, player_id=friend.user.pk)
    assert "played by <bdi>friend</bdi>" in player.get("sheet", aldric).text
    assert friend.post("drop_pack", aldric, dropped="on").status_code == 200
    assert friend.post("give_character", aldric, player_id=friend.user.pk).status_code == 403
    assert friend.post("set_standing", aldric, standing="retired").status_code == 403
    player.post("end_loan", aldric)
    assert friend.post("drop_pack", aldric).status_code == 403


def test_the_benched_and_retired_leave_the_table_until_brought_back(player, aldric):
    for standing, seated in (("benched", False), ("active", True), ("retired", False), ("active", True)):
        player.post("set_standing", aldric, standing=standing)
        assert (f'id="card-{aldric.pk}"' in player.get("table").text) == seated
        assert aldric.name in player.get("characters").text


def test_a_player_transfers_their_own_character(player, friend, aldric):
    player.post("give_character", aldric, player_id=friend.user.pk)
    assert [each.post("drop_pack", aldric).status_code for each in (player, friend)] == [403, 200]
