import pytest

from rules.adventures.cue_words import spoken
from rules.adventures.cues import read_steps
from rules.pool.skill_tests import Difficulty


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("save STR 13 then set lifted else harm 1d3", "STR save, 13. Pass: lifted. Fail: 1d3 harm"),
        ("save LUCK else harm 1d3 STR", "LUCK save. Fail: harm 1d3 STR"),
        ("pay 2 gold then unset alarm", "Pay 2 gold. Paid: clear alarm"),
        ("fight 2 orcs then xp 20 else go Road", "Fight 2 orcs. Won: 20 experience. Fled: go to Road"),
        ("set drained; time 1 hour; table Rats", "Mark drained. Spend 1 hour. Roll on Rats"),
        ('say "Run!"; xp 5 XP each', 'Say "Run!" 5 XP each'),
        (
            "if a then save CON 5 else harm 1 else end lost",
            "If a: CON save, 5 (fail: 1 harm). Otherwise: ending: lost",
        ),
        (
            "if not has rope and gold 5 or race elf then heal 1",
            "If they lack rope and they have 5 gold, or somebody's race is elf: heal 1",
        ),
    ],
)
def test_a_cue_reads_as_a_gm_would_say_it(typed, said):
    assert spoken(read_steps(typed)) == said


def test_every_difficulty_follows_what_is_tested():
    for each in Difficulty:
        assert spoken(read_steps(f"test Knife Fighting {each}")) == f"Knife Fighting test, {each}"
