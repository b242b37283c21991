"""The `roll` and `odds` commands, which need no database."""

import argparse
from dataclasses import asdict, replace
from pathlib import Path

import rules
from delvekeep.cli.console import Output
from rules.dice.expression import Expression, Kind, Part, Result, no_character
from rules.dice.notation import parse, ready, roll
from rules.dice.rolls import Dice, Face, GivenDice, SeededDice, SystemDice, Throw, parse_faces
from rules.dice.working import arithmetic, leaves_of, steps, verdict
from rules.errors import RuleError


def register(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    summary = "Roll dice, or score the faces of real ones."
    parser = commands.add_parser("roll", help=summary, description=summary)
    parser.add_argument("expression", metavar="EXPR", nargs="+", help="such as 3d+17 or 'save+3 dodge'")
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--dice", metavar="FACES", help="the faces in the order thrown, such as 3,3,2,5")
    source.add_argument("--seed", metavar="N", type=int, help="roll the same faces every time")
    _offer_character(parser)
    parser.set_defaults(run=run_roll)

    summary = "Work out the exact chance of reaching a target."
    parser = commands.add_parser("odds", help=summary, description=summary)
    parser.add_argument("expression", metavar="EXPR", nargs="+", help="such as save+3 or 4d6kh3")
    parser.add_argument(
        "--target", metavar="N", type=int, help="the total to meet or beat, unless EXPR ends in >=N"
    )
    _offer_character(parser)
    parser.set_defaults(run=run_odds)


def _offer_character(parser: argparse.ArgumentParser) -> None:
    about = "a character file, whose adds STR and the like stand for"
    parser.add_argument("--character", metavar="FILE", type=Path, help=about)


def run_roll(args: argparse.Namespace) -> Output:
    dice = _dice(args)
    result = roll(_expression(args), dice)
    unused = dice.left if isinstance(dice, GivenDice) else ()
    lines = [f"{_title(result.expression)} = {result.total}{', a botch' if result.botch else ''}"]
    lines += [f"  {line}" for line in _working(result)]
    if unused:
        lines.append(f"Dice not needed: {', '.join(map(str, unused))}")
    data = {
        "total": result.total,
        "label": result.label,
        "botch": result.botch,
        "expression": result.expression.text,
        "faces": list(result.faces),
        "throws": [asdict(throw) for throw in result.throws],
        "unused": list(unused),
        "target": result.expression.target,
        "success": result.success,
        "working": steps(result),
    }
    return Output("\n".join(lines), data)


def run_odds(args: argparse.Namespace) -> Output:
    expression = _expression(args)
    target = expression.target if args.target is None else args.target
    if target is None:
        raise RuleError(_no_target(expression))
    odds = rules.chance(expression, target)
    data = {"chance": odds, "expression": expression.text, "label": expression.label, "target": target}
    return Output(f"{_title(expression)} makes {target} or more: {_percent(odds)}", data)


def _no_target(expression: Expression) -> str:
    last = expression.terms[-1]
    if last.kind is not Kind.SUCCESSES:
        return "Give --target N, or end the roll with a target, as in save+3>=15."
    return (
        f"{last.text} counts the dice that show {last.number} or more, so it has no target yet. "
        f"For the odds of the total, write ({expression.text.rpartition('>=')[0]})>={last.number}. "
        "For those of N successes, give --target N."
    )


def _expression(args: argparse.Namespace) -> Expression:
    expression = parse(" ".join(args.expression))
    if args.character is None:
        if expression.attributes:
            raise RuleError(f"{no_character(expression.attributes[0])} Give one with --character FILE.")
        return expression
    # The game's tables take longer to load than a plain roll takes in all.
    from delvekeep.cli.sheet import read_adds  # noqa: PLC0415

    return ready(expression, read_adds(args.character))


def _dice(args: argparse.Namespace) -> Dice:
    if args.dice is not None:
        return GivenDice(parse_faces(args.dice))
    return SystemDice() if args.seed is None else SeededDice(args.seed)


def _title(expression: Expression) -> str:
    text = replace(expression, target=None).text
    return f"{expression.label}: {text}" if expression.label else text


def _working(result: Result) -> list[str]:
    leaves = [part for part in leaves_of(result.parts) if part.term.kind is not Kind.NUMBER]
    return [
        *map(_part, leaves),
        *([arithmetic(result)] if any(part.parts for part in result.parts) else []),
        *([] if result.success is None else [verdict(result)]),
    ]


def _part(part: Part) -> str:
    throws = " ".join(map(_throw, part.rolled.throws)) or "adds"
    return f"{'-' if part.term.sign < 0 else ''}{part.term.text}: {throws} = {part.amount}"


def _throw(throw: Throw) -> str:
    return f"[{' '.join(map(_face, throw.faces))}] {throw.note}".rstrip()


def _face(face: Face) -> str:
    if not face.kept:
        return f"({face.value})"
    return f"{face.value}*" if face.success else str(face.value)


def _percent(odds: float) -> str:
    """Never round a small chance to impossible, nor a large one to certain."""
    if 0 < odds < 0.0001:
        return "under 0.01%"
    return "over 99.99%" if 0.9999 < odds < 1 else f"{odds:.2%}"
