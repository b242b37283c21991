"""The demo's two travellers, for tests that play the dice-pool game."""

from characters.pool.enrolment import enrol
from combat.conflicts import actions
from combat.models import Contender
from delvekeep.demo.pool import MIRA, OSWIN
from rules.pool import npc_lines, standard_book


def travellers(group):
    return group.player.do(enrol, MIRA), group.friend.do(enrol, OSWIN)


def ambush(group, heroes, line="Bandit, Body 3, Spear 2", shown="named"):
    """Every contender, the heroes first."""
    conflict = group.gm.do(actions.begin, "Ambush", list(heroes))
    group.gm.do(actions.add_npcs, conflict, npc_lines.read_lines(line, standard_book()), shown)
    return list(Contender.objects.all())
