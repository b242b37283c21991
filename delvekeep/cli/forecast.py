"""`delvekeep forecast`: how a fight will go for some character files. It needs no database."""

import argparse
from dataclasses import asdict
from pathlib import Path

from delvekeep.cli.console import Output
from delvekeep.cli.sheet import read_hero
from rules.dice.rolls import SeededDice, SystemDice
from rules.tnt import forecast, standard_book
from rules.tnt.combat.foe_lines import read_line
from rules.tnt.combat.foes import Counted, count_foes, muster


def register(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    summary = "Forecast a fight to the finish."
    parser = commands.add_parser("forecast", help=summary, description=summary)
    parser.add_argument("files", metavar="FILE", type=Path, nargs="+", help="a character file, in JSON")
    parser.add_argument(
        "--foe",
        action="append",
        required=True,
        help="6x20 for six of MR 20, 80/80 for a boss, or '2d6 goblins 12'; may be repeated",
    )
    parser.add_argument(
        "--fights", metavar="N", type=int, default=forecast.FIGHTS, help="how many to simulate"
    )
    parser.add_argument("--seed", metavar="N", type=int, help="give the same answer every time")
    parser.add_argument(
        "--tactics",
        choices=[each.value for each in forecast.Tactics],
        default=forecast.Tactics.MELEE.value,
        help="all-out adds stunts, missiles and damaging spells",
    )
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> Output:
    book = standard_book()
    party = [forecast.Entrant(read_hero(file, book)) for file in args.files]
    dice = SystemDice() if args.seed is None else SeededDice(args.seed)
    counted = count_foes([kind for line in args.foe for kind in read_line(line, book)], 0, dice)
    foes = [forecast.Entrant(foe) for foe in muster([(each.count, each.creature) for each in counted])]
    matchup = forecast.match(party, foes, book, forecast.Tactics(args.tactics))
    outcome, odds = forecast.simulate(matchup, args.fights, args.seed), forecast.round_odds(matchup)
    ratings = {"rating": matchup.rating.value, "total_mr": matchup.total_mr}
    data = {**asdict(outcome), **ratings, "tactics": args.tactics, "next_round": asdict(odds)}
    return Output(_text(matchup, outcome, odds, counted), {**data, "foes": list(map(_data, counted))})


def _data(kind: Counted) -> dict[str, object]:
    creature, dice = kind.creature, kind.rolled.expression.text if kind.rolled else None
    return {
        "count": kind.count,
        "name": creature.name,
        "mr": creature.mr,
        "con_mr": creature.con_mr,
        "armour": creature.armour,
        "dice": dice,
    }


def _in_words(kind: Counted) -> str:
    creature, dice = kind.creature, f", rolled on {kind.rolled.expression.text}" if kind.rolled else ""
    boss = f"/{creature.con_mr}" if creature.con_mr else ""
    armour = f", armour {creature.armour}" * bool(creature.armour)
    return f"{kind.count} × {creature.name} (MR {creature.mr}{boss}{armour}{dice})"


def _text(
    matchup: forecast.Matchup, outcome: forecast.Forecast, odds: forecast.RoundOdds, foes: list[Counted]
) -> str:
    shortest, longest = outcome.usual_rounds
    width = max(len(fate.name) for fate in outcome.fates)
    lines = [
        f"Combat rating {matchup.rating.value:,} against MR {matchup.total_mr:,} in all",
        f"Foes: {', '.join(map(_in_words, foes))}",
        f"Next round: win {odds.win:.1%}, tie {odds.tie:.1%}, lose {odds.lose:.1%}",
        f"{outcome.fights:,} simulated: win {outcome.win:.1%}, lose {outcome.lose:.1%},"
        f" still going after {forecast.STALEMATE} rounds {outcome.stall:.1%}",
        f"Rounds: {outcome.rounds:.1f} on average, mostly {shortest} to {longest}",
        "",
        *(f"{fate.name:<{width}}  falls {fate.falls:6.1%}  dies {fate.dies:6.1%}" for fate in outcome.fates),
    ]
    if outcome.cut_short:
        lines.append(
            f"\nThat is a lot of work, so {outcome.fights:,} fights were run, not {outcome.asked:,}."
        )
    return "\n".join(lines)
