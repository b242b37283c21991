"""Adventures that use every kind of cue, made so that a wrong rule changes where the party comes.

Each probe is a place. Its `HIT` leads through a place of its own, whose visits are counted, to the next.
"""

from itertools import pairwise


def gauntlet(probes, rest):
    names = [*probes, "Last"]
    parts = ["# Gauntlet", "Pace: 10 minutes a move, 10 a search; wandering every 10, 3 in 6."]
    for name, onward in pairwise(names):
        text = probes[name].replace("HIT", f"go [[{name} hit]]").replace("NEXT", f"[[{onward}]]")
        parts.append(f"## {name}\n{text}" + f"\n{{go [[{onward}]]}}" * ("\n- " not in text))
        parts += [f"## {name} hit\n{{go [[{onward}]]}}"] * ("HIT" in probes[name])
    return "\n\n".join([*parts, rest, "## Table: Wanderers\n1-6 {set met}"])


TNT = gauntlet(
    {
        "Kin": '{say "Hail."} {roll 1d6} {xp 5} {optional end wrong} {harn 9} {if race elf then HIT}',
        "Pack": "{loot 1d2 gems worth 5 GP; lose gem; lose rope} {if has gem and not has rope then HIT}",
        # Without the weight of the gold, most would pass.
        "Load": "{loot 2000 GP} {save DEX 13 then HIT else table Omens}",
        "Toll": "{lose 9000 GP} {loot 1d2x50 GP} {pay 75 GP then HIT else harm 3 LUCK}",
        "Trap": "{harm 13 INT less armour} {heal 2 INT} {time 2 hours}\n- NEXT {harm 1 INT}",
        "Gate": "{harm 2 INT} {again harm 1 INT} {if back then HIT} {set back}\n- [[Yard]]",
        "Rats": "{fight 1d2 rats 17 then loot a tail worth 1 GP} {if has tail and not met then HIT}",
        # The first delver has 6 INT left, so a point more or less decides every run.
        "Edge": "{harm 1d2+2 INT} {if class wizard then HIT}",
    },
    """## Yard
{unset met}
- [[Gate]] {if back}
- [[end:wrong]] {if gold 5000}
- [[end:wrong]] {secret}

## Last
{save LUCK 6 then set lucky else end dead}
- [[end:lucky]] {if lucky}
- [[Cell]]

## Cell

## Table: Omens
1-2 {set omen} [[Gifts]]
3-6 {go [[Toll]]} {end wrong}

## Table: Gifts
1-6 {loot a charm worth 1 GP}""",
)

POOL = gauntlet(
    {
        "Pack": "{xp 1} {loot 1d2 pins, a rope (superior, Climb); lose pin} {if has pin then HIT}",
        "Wall": "{test Climb hard then HIT else table Omens}",
        "Toll": "{lose 1 gold} {loot 1d2 gold} {pay 2 gold then HIT else lose rope}",
        "Trap": "{harm 2; heal 1} {test Body then HIT else harm 1d2}",
        "Camp": "{say Hush} {time 3 hours} {heal 1}\n- NEXT {set rested}",
        "Gate": "{if back then HIT} {set back} {heal 1}\n- [[Yard]]\n- [[end:wrong]] {secret}",
        "Thugs": "{fight 1d2 Thug, Body 3, Spear 1} {if rested and not met then HIT}",
        # He is deadly if he uses his wits, and no match for anyone with his spear.
        "Sage": "{fight a Sage, Body 1, Intellect 9, Tracking 3, Spear 1}",
    },
    """## Yard
{unset met}
- [[Gate]] {if back}

## Last
{test Climb complex then end up else end dead}

## Table: Omens
1 {go [[Cell]]}
2-6 {loot 1 silver}

## Cell""",
)
