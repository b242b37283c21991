import re
from io import BytesIO

import pytest
from PIL import Image

from campaign import pictures
from characters.faces.drawing import emblem_of, portrait
from characters.models import Character, KindPicture
from characters.sheet.edits import rename
from combat.fights.actions import start_fight
from tests.characters.sheet.test_story import picture
from tests.delvekeep.archive.test_archive import exported, folders, imported  # noqa: F401
from tests.table.posts.posting import drawn, say
from world.pictures.actions import leftovers


def emblems():
    return {each.name: emblem_of(each) for each in Character.objects.filter(npc=True)}


def test_a_kinds_emblem_serves_those_in_play_and_those_to_come_but_not_one_with_its_own(gm, player, group):
    first, _ = group.creature("Ghoul 1"), group.creature("Ghoul 2")
    gm.post("change_portrait", first, emblem="wolf")
    assert player.post("picture_monster", "Ghoul", emblem="rat").status_code == 403
    gm.post("picture_monster", "Ghoul", emblem="ghost")
    gm.undo()
    assert emblems() == {"Ghoul 1": "wolf", "Ghoul 2": "zombie"}
    gm.post("picture_monster", "Ghoul", emblem="demon")
    group.creature("ghoul")
    assert emblems() == {"Ghoul 1": "wolf", "Ghoul 2": "demon", "ghoul": "demon"}
    assert "#demon" in gm.get("monster", "Ghoul").text
    gm.post("change_portrait", first, emblem="usual")
    assert emblems()["Ghoul 1"] == "demon"


def test_no_emblem_tells_what_the_name_does_not(gm, group):
    gm.post("picture_monster", "Vampire", emblem="winged")
    gm.do(rename, group.creature("Vampire", tags=("undead",)), "Pale stranger")
    assert emblems() == {"Pale stranger": "unknown"}
    spy = Character(name="Vessa", npc=True, character_class="Wizard", shown="named")
    assert emblem_of(spy) == "humanoid"
    spy.shown = "full"
    assert emblem_of(spy) == "wizard"


@pytest.mark.slow
def test_a_monsters_portrait_is_small_secret_while_it_hides_and_goes_in_the_archive(gm, player, aldric):
    gm.post("picture_monster", "Ghoul", picture=picture((900, 600)))
    name = KindPicture.objects.get().portrait
    assert not leftovers(gm.seat)
    fight = gm.do(start_fight, [aldric], "Ghoul", "hidden")
    ghoul = Character.objects.get(npc=True)
    assert [each.get("monster_portrait", v=name[:16]).status_code for each in (gm, player)] == [200, 404]
    assert player.get("monster_portrait", v=name[:16], **{"or": "rat"})["Content-Type"] == "image/svg+xml"
    assert name[:16] not in drawn(player, say(gm, "Hiss", voice=ghoul.pk)) + player.get("table").text
    gm.post("show_foes", fight, characters=[ghoul.pk], shown="named")
    assert re.search(r'/portraits/\?v=\w{16}"', portrait(ghoul))[0] in player.get("table").text
    assert name[:16] in drawn(player, say(gm, "Hiss", voice=ghoul.pk))
    assert Image.open(BytesIO(player.get("monster_portrait", v=name[:16]).getvalue())).width == 256
    heir = imported(exported(gm)).campaign
    assert (KindPicture.objects.get(campaign=heir).portrait, [*pictures.sizes(heir.pk)]) == (name, [name])
