"""The `random-table` command, which needs no database."""

import argparse
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from adventures.tables.files import tables_in
from delvekeep.cli.console import CommandError, Output
from rules.adventures.random_tables import percent, read_table
from rules.adventures.table_links import by_key, problem_of_table
from rules.adventures.values import TableText
from rules.dice.rolls import SeededDice, SystemDice
from rules.names import match_name, quoted


def register(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    summary = "Read a random table, show the chance of each row, and roll on it."
    parser = commands.add_parser("random-table", help=summary, description=summary)
    about = "text, Markdown, CSV, .xlsx, .ods or an adventure"
    parser.add_argument("file", metavar="FILE", type=Path, help=about)
    parser.add_argument("--table", metavar="NAME", help="which table or sheet, if the file has several")
    parser.add_argument("--roll", action="store_true", help="roll on it once")
    parser.add_argument("--seed", metavar="N", type=int, help="roll, with the same faces every time")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> Output:
    with args.file.open("rb") as file:
        tables = tables_in(file, args.file.name)
    chosen = _chosen(tables, args.table)
    if problem := problem_of_table(chosen, by_key(tables)):
        raise CommandError(problem)
    table = read_table(chosen.text)
    rows = list(zip(table.rows, table.chances, strict=True))
    data: dict[str, Any] = {"die": table.die, "rows": [{**asdict(it), "chance": float(p)} for it, p in rows]}
    if args.roll or args.seed is not None:
        result, row = table.roll(SystemDice() if args.seed is None else SeededDice(args.seed))
        data["roll"] = {"total": result.total, **asdict(row)}
        return Output(f"{table.die} = {result.total}: {row.text}", data)
    width = max(len(row.span) for row in table.rows)
    lines = [f"{row.span:>{width}}  {percent(chance):>6}  {row.text}" for row, chance in rows]
    return Output("\n".join([f"Roll {table.die}", *lines]), data)


def _chosen(tables: Sequence[TableText], wanted: str | None) -> TableText:
    names = [each.name for each in tables]
    if wanted is not None:
        return tables[names.index(match_name(wanted, names, "table"))]
    if len(tables) > 1:
        listed = ", ".join(map(quoted, names))
        raise CommandError(f"The file has {len(tables)} tables: {listed}. Choose one with --table NAME.")
    return tables[0]
