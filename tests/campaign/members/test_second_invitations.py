"""An invitation opened by someone who has a seat already."""

from campaign.members import actions as members


def link(gm, role):
    return gm.do(members.invite, role, 7).get_absolute_url()


def test_a_spectator_is_told_and_can_ask_the_gm_for_the_seat(group, gm, player):
    address, spectator = link(gm, "player"), group.spectator
    assert "You are already here as a spectator" in spectator.client.get(address).text
    assert "The GM has been asked" in spectator.client.post(address, follow=True).text
    asked = "spectator has an invitation to be a player, and asks for that seat. "
    asked += "A GM changes seats under Players."
    assert asked in gm.reads() and asked in spectator.reads() and asked not in player.reads()
    assert spectator.seat.role == "spectator"


def test_a_link_to_the_same_seat_or_a_lesser_one_leads_to_the_table(group, gm, player):
    for role in ("player", "spectator"):
        assert player.client.get(link(gm, role)).url == group.campaign.get_absolute_url()
    assert "You are already here as a player" in player.client.get(link(gm, "gm")).text
