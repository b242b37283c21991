"""The `roll` and `odds` commands, which need no database."""

import argparse
from dataclasses import asdict

import rules
from delvekeep.cli.output import Output
from rules.dice import Dice, Face, GivenDice, SeededDice, SystemDice, Throw, parse_faces
from rules.expression import Expression, Part
from rules.notation import parse, roll


def register(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    summary = "Roll dice, or score the faces of real ones."
    parser = commands.add_parser("roll", help=summary, description=summary)
    parser.add_argument("expression", metavar="EXPR", nargs="+", help="such as 3d+17 or 'save+3 dodge'")
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--dice", metavar="FACES", help="the faces in the order thrown, such as 3,3,2,5")
    source.add_argument("--seed", metavar="N", type=int, help="roll the same faces every time")
    parser.set_defaults(run=run_roll)

    summary = "Work out the exact chance of reaching a target."
    parser = commands.add_parser("odds", help=summary, description=summary)
    parser.add_argument("expression", metavar="EXPR", nargs="+", help="such as save+3 or 4d6kh3")
    parser.add_argument("--target", metavar="N", type=int, required=True, help="the total to meet or beat")
    parser.set_defaults(run=run_odds)


def run_roll(args: argparse.Namespace) -> Output:
    dice = _dice(args)
    result = roll(" ".join(args.expression), dice)
    unused = dice.left if isinstance(dice, GivenDice) else ()
    lines = [f"{_title(result.expression)} = {result.total}{', a botch' if result.botch else ''}"]
    lines += [_part(part) for part in result.parts if part.rolled.throws]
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
    }
    return Output("\n".join(lines), data)


def run_odds(args: argparse.Namespace) -> Output:
    expression = parse(" ".join(args.expression))
    odds = rules.chance(expression, args.target)
    data = {"chance": odds, "expression": expression.text, "label": expression.label, "target": args.target}
    return Output(f"{_title(expression)} makes {args.target} or more: {_percent(odds)}", data)


def _dice(args: argparse.Namespace) -> Dice:
    if args.dice is not None:
        return GivenDice(parse_faces(args.dice))
    return SystemDice() if args.seed is None else SeededDice(args.seed)


def _title(expression: Expression) -> str:
    return f"{expression.label}: {expression.text}" if expression.label else expression.text


def _part(part: Part) -> str:
    throws = " ".join(map(_throw, part.rolled.throws))
    return f"  {'-' if part.term.sign < 0 else ''}{part.term.text}: {throws} = {part.amount}"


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
