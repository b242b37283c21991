import re

from characters.models import Character
from combat.fights.actions import start_fight


def health_on_board(person):
    return re.findall(r'<li id="place-[^"]+" (data-health.*?) class', person.get("table").text)[-1]


def test_a_player_feels_only_the_condition_of_a_monster_that_is_merely_named(gm, player, aldric):
    gm.do(start_fight, [aldric], "Troll 77", "named")
    gm.post("harm", who=[Character.objects.get(name="Troll").pk], points="30", change="hurt", attribute="CON")
    assert health_on_board(gm) == 'data-health="47" data-among="1"'
    assert health_on_board(player) == 'data-health="2" data-among="1" data-health-word="wounded"'
