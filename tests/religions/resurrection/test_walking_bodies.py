"""A body is one creature at a time."""

import pytest

from campaign.clock import advance
from characters.harm.actions import hurt
from characters.models import Character
from tests.cast import game_tables
from tests.magic.casting.test_casting import SCORES, done, refused
from tests.religions.resurrection.test_resurrection import killed


@pytest.fixture
def priest(group):
    return group.hero("sefa", character_class="Cleric", god="Maratuu", attributes=SCORES | {"ESS": 30})


@pytest.fixture
def body(group, priest):
    dead = killed(group, group.hero("borin", xp=250, gold=1000_00))
    animate(group.player, priest, dead)
    return dead


def animate(player, priest, dead):
    done(player.post("cast", priest, power="Animate Undead", name="Zombie", targets=[dead.pk]))


def present():
    return sorted(Character.objects.filter(dismissed=False, dead=False).values_list("name", flat=True))


def zombie():
    return Character.objects.get(name="Zombie", dismissed=False)


def test_a_temple_takes_the_body_back_from_its_zombie(player, body):
    before = game_tables()
    done(player.post("resurrect", body, where="The Virgin"))
    assert present() == ["Borin", "Sefa"]
    player.undo()
    assert game_tables() == before


def test_so_does_the_miracle_and_the_body_can_walk_again_after_another_death(group, player, priest, body):
    done(player.post("cast", priest, power="Resurrection", targets=[body.pk]))
    group.gm.do(advance, 3600)
    assert present() == ["Borin", "Sefa"]
    animate(player, priest, killed(group, body))
    assert present() == ["Sefa", "Zombie"]


def test_a_slain_zombie_and_its_body_are_one_corpse(gm, player, priest, body):
    refused(player, "cast", priest, power="Animate Undead", name="Second", targets=[body.pk])
    gm.do(hurt, zombie(), 99)
    animate(player, priest, zombie())
    refused(player, "cast", priest, power="Animate Undead", name="Second", targets=[body.pk])
    gm.do(hurt, zombie(), 99)
    animate(player, priest, body)
    assert present() == ["Sefa", "Zombie"]
    done(player.post("resurrect", body, where="The Virgin"))
    assert present() == ["Borin", "Sefa"]
