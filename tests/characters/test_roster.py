from campaign.actions import members


def test_an_empty_list_says_what_to_do(player):
    assert "Roll one step by step" in player.get("characters").text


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
