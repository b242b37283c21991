from rules import tnt
from rules.adventures.check import findings
from rules.adventures.cue_check import Scope
from rules.adventures.markdown_file import read_markdown
from rules.tnt.cues import DIALECT

CAVE = """## Mouth
{end out}
## Table: Way in
{table Finds}
## Table: Finds
{save DEX 10 else table Gems}
## Table: Gems
[[Finds]]
## Table: Rats
{fight [[Rats]]}
"""


def test_only_the_tables_in_a_loop_are_reported():
    adventure = read_markdown(CAVE)
    found = findings(adventure, Scope(DIALECT, tnt.standard_book(), lambda kind, name: True, adventure))
    assert [(each.kind, each.cause) for each in found] == [
        ("bad_table", 'These tables lead round in a loop: "Finds" → "Gems" → "Finds".'),
        ("bad_table", 'These tables lead round in a loop: "Gems" → "Finds" → "Gems".'),
    ]
