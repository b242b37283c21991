import pytest

from characters.models import Character, Draft

# The best three of each four come to 18, 15, 13, 12, 10, 9 and 5.
FACES = "6 6 6 1  5 5 5 2  4 4 5 1  4 4 4 4  3 3 4 1  3 3 3 3  1 2 2 1"
PLACED = {"STR": 18, "DEX": 15, "CON": 13, "INT": 9, "LUC": 12, "CHA": 5, "ESS": 10}


@pytest.fixture
def draft(player):
    assert player.post("new_character", faces=FACES).status_code == 200
    return Draft.objects.get()


def take(person, draft, key, **data):
    """Takes a step, and gives the page that it leads to."""
    response = person.post("take_step", draft, key, **data)
    assert response.status_code == 200, response.content
    return person.client.get(response["HX-Redirect"]).text


def reach_race(person, draft):
    take(person, draft, "class", character_class="Warrior")
    take(person, draft, "assign", **PLACED)


def test_a_player_rolls_assigns_and_joins_the_party(player, friend, draft):
    assert "Barbarian" in take(player, draft, "roll")
    reach_race(player, draft)
    assert "CON 13 → 18" in take(player, draft, "race", race="Dwarf", faces="2 5")
    take(player, draft, "race-roll", raised="CON", lowered="CHA")
    take(player, draft, "weapons", arms="shield", **{"shield-1": "Heavy Mace"})
    assert "Drop the pack" in take(player, draft, "name", name="Þórunn")

    made = Character.objects.get()
    assert (made.name, made.race, made.player, made.purse.gold) == ("Þórunn", "Dwarf", player.user, 100_00)
    assert made.attributes == {**PLACED, "CON": 18, "CHA": 3}
    assert [item.name for item in made.purse.items.filter(where="wielded")] == ["Heavy Mace", "Round Shield"]
    assert "Þórunn the Dwarf Warrior joins the party, played by player." in friend.reads()
    assert not Draft.objects.exists()

    player.undo()
    assert not Character.objects.exists()
    assert Draft.objects.get().weapons == ["Heavy Mace"]


def test_rolling_again_shows_in_the_log_and_the_scores_are_placed_afresh(player, friend, draft):
    reach_race(player, draft)
    player.post("roll_again", draft, faces="3 " * 28)
    assert "Scores rolled for player's new character: 18, 15, 13, 12, 10, 9, 5." in friend.reads()
    assert "Scores rolled again for player's new character: 9, 9, 9, 9, 9, 9, 9." in friend.reads()
    assert player.get("draft", draft).url == player.url("draft_step", draft, "assign")


def test_too_few_real_dice_are_refused_beside_their_field(player):
    assert "faces" in player.post("new_character", faces="1 2 3").json()["errors"]
    assert not Draft.objects.exists()


def test_the_best_scores_are_suggested_where_the_class_needs_them(player, draft):
    take(player, draft, "class", character_class="Wizard")
    assert player.get("draft_step", draft, "assign").context["form"].initial["ESS"] == 18


def test_a_score_cannot_be_used_twice(player, draft):
    take(player, draft, "class", character_class="Warrior")
    assert "exactly once" in player.post("take_step", draft, "assign", **{**PLACED, "CHA": 18}).text


def test_a_cleric_must_choose_a_god(player, draft):
    errors = player.post("take_step", draft, "class", character_class="Cleric").json()["errors"]
    assert errors == {"god": ["A Cleric must choose a god."]}


def test_no_step_can_be_skipped(player, draft):
    assert player.post("take_step", draft, "name", name="Hasty").status_code == 422
    assert player.get("draft_step", draft, "name").url == player.url("draft_step", draft, "class")


def test_a_race_roll_that_leaves_a_2_warns_of_starting_incapacitated(player, draft):
    reach_race(player, draft)
    assert "you would start incapacitated" in take(player, draft, "race", race="Dwarf", faces="6 5")
    assert "Incapacitated: CHA is 2." in take(player, draft, "race-roll", raised="STR", lowered="CHA")


def test_changing_race_keeps_the_dice_and_a_human_does_without_them(player, draft):
    reach_race(player, draft)
    take(player, draft, "race", race="Dwarf", faces="2 5")
    take(player, draft, "race-roll", raised="CON", lowered="CHA")
    assert "DEX 15 → 20" in take(player, draft, "race", race="Elf")
    take(player, draft, "race", race="Human")
    take(player, draft, "weapons", arms="polearm")
    take(player, draft, "name", name="Wat")
    assert Character.objects.get().attributes == PLACED


def test_the_sheet_alongside_follows_the_form_and_keeps_nothing(player, draft):
    assert (
        "Level 1  Ranger"
        in player.get("draft_step", draft, "class", preview=1, character_class="Ranger").text
    )
    assert Draft.objects.get().character_class == ""


def test_a_draft_is_its_makers_and_the_gms(player, friend, gm, draft):
    assert gm.get("draft_step", draft, "roll").status_code == 200
    assert friend.get("draft_step", draft, "roll").status_code == 404
    assert friend.post("discard_draft", draft).status_code == 404
    assert ["Carry on" in each.get("characters").text for each in (player, gm, friend)] == [True, True, False]
    player.post("discard_draft", draft)
    assert not Draft.objects.exists()


def test_a_random_character_needs_no_choices_and_is_playable(group, player):
    response = player.post("random_character")
    made = Character.objects.get()
    assert response["HX-Redirect"] == made.get_absolute_url()
    assert made.player == player.user
    assert group.loaded(made).able


def test_only_a_gm_makes_a_random_character_for_someone_else(gm, player, friend):
    gm.post("random_character", name="Io", race="Elf", character_class="Cleric", player_id=friend.user.pk)
    player.post("random_character", player_id=friend.user.pk)
    given, own = Character.objects.all()
    assert (given.name, given.race, given.character_class, given.player) == (
        "Io",
        "Elf",
        "Cleric",
        friend.user,
    )
    assert own.player == player.user


@pytest.mark.parametrize("route", ["new_character", "random_character"])
def test_spectators_make_no_characters(group, route):
    assert group.spectator.post(route).status_code == 403
