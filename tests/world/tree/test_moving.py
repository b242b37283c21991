from tests.world.tree.growing import ids, plant, plant_many, titles


def test_many_pages_move_with_what_is_inside_them_and_move_back(gm, player):
    town, wilds = plant_many(gm, ["Town", "Wilds"])
    inn, well = plant(gm, "Inn", town), plant(gm, "Well")
    cellar = plant(gm, "Cellar", inn)
    assert (
        "“Inn” and “Well” are moved into “Wilds”."
        in gm.post("move_pages", pages=ids(inn, well, cellar), parent=wilds.pk).text
    )
    assert (titles(gm, wilds), titles(gm, inn), player.reads()[-1].startswith("Moved")) == (
        ["Inn", "Well"],
        ["Cellar"],
        False,
    )
    gm.post("move_pages_back")
    assert (titles(gm), titles(gm, town)) == (["Town", "Well", "Wilds"], ["Inn"])
    assert gm.post("move_pages_back").status_code == 422
    assert "inside itself" in gm.post("move_pages", pages=ids(town), parent=cellar.pk).text
    gm.post("move_pages", pages=ids(cellar), parent="")
    assert "Cellar" in titles(gm)


def test_moving_back_never_makes_a_ring(gm, player):
    town = plant(gm, "Town", players_edit=True)
    inn = plant(gm, "Inn", town)
    gm.post("move_pages", pages=ids(inn))
    player.post("move_pages", pages=ids(town), parent=inn.pk)
    assert gm.post("move_pages_back").status_code == 422
    assert (titles(gm), titles(gm, inn)) == (["Inn"], ["Town"])


def test_a_player_moves_only_what_they_edit_and_learns_of_no_hidden_page(gm, player):
    cult = plant(gm, "Cult", audience="gms")
    song, town = plant(gm, "Song", cult, players_edit=True), plant(gm, "Town")
    assert player.post("move_pages", pages=ids(town), parent=song.pk).status_code == 403
    assert player.post("move_pages", pages=ids(song), parent=cult.pk).status_code == 422
    assert "there already" in player.post("move_pages", pages=ids(song)).text
    player.post("move_pages", pages=ids(song), parent=town.pk)
    player.post("move_pages_back")
    assert titles(gm, cult) == ["Song"]
    assert "Cult" not in str(player.reads())


def test_the_gms_do_not_read_that_a_private_note_was_moved(gm, player):
    diary = plant(gm, "Diary", audience="private", author=player.user)
    assert player.post("move_pages", pages=ids(diary), parent=plant(gm, "Town").pk).status_code == 200
    assert "Diary" not in str(gm.reads())
