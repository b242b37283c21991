"""`delvekeep adventure`: what can be told from an adventure's file. It needs no database."""

import argparse
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from io import BytesIO
from pathlib import Path
from typing import IO, Any

from adventures.files.reading import MOST_ZIP_MB, AdventureFile, read_file
from delvekeep.cli.console import CommandError, Output, printable
from delvekeep.cli.odds_party import game_of, party_of
from delvekeep.cli.odds_report import report
from plumbing.zips import MEGABYTE
from rules import pool, tnt
from rules.adventures.check import Finding, bad_pictures, findings, secret_exits
from rules.adventures.cue_check import Scope
from rules.adventures.cue_values import Dialect
from rules.adventures.cues import every_step
from rules.adventures.odds import RUNS, Trial, odds_of
from rules.adventures.stories.notes import Note, by_heading
from rules.adventures.values import TableText
from rules.dice.rolls import SeededDice, SystemDice
from rules.errors import RuleError
from rules.names import name_key
from rules.pool.cues import DIALECT as POOL
from rules.tnt.cues import DIALECT as TNT

_GAMES: dict[str, tuple[Dialect, Callable[[], Any]]] = {
    "tnt": (TNT, tnt.standard_book),
    "pool": (POOL, pool.standard_book),
}
_NAMES = {"tnt": "Tunnels & Trolls", "pool": "the dice-pool game"}
# So many more bad cues in one game than in the other show which an adventure was written for.
_PLAINLY_FOREIGN = 3
# By a finding's kind, its list in the JSON and its heading.
_LISTS = {
    "unreachable": ("unreachable", "Unreachable places"),
    "broken": ("broken", "Broken links"),
    "stuck": ("stuck", "Places with no way on"),
    "loop": ("loops", "Endless loops"),
    "bad_cue": ("bad_cues", "Cues that cannot be done"),
    "bad_table": ("bad_tables", "Tables that cannot be read"),
    "bad_picture": ("bad_pictures", "Pictures that cannot be shown"),
}


@dataclass(frozen=True)
class Reading:
    """A file as one game reads it. `assumed` has the encounters and pages that only a campaign could have."""

    game: str
    scope: Scope
    findings: list[Finding]
    assumed: dict[str, list[str]]

    @property
    def bad_cues(self) -> int:
        return sum(each.kind == "bad_cue" for each in self.findings)


def register(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    summary = "Look into an adventure's file."
    parser = commands.add_parser("adventure", help=summary, description=summary)
    verbs = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    _verb(verbs, "check", "List what is broken in an adventure, and what cannot be reached.", _check)
    _odds_arguments(_verb(verbs, "odds", "Play an adventure many times, and count how it ends.", _odds))


def _verb(
    verbs: "argparse._SubParsersAction[argparse.ArgumentParser]",
    name: str,
    summary: str,
    run: Callable[[argparse.Namespace], Output],
) -> argparse.ArgumentParser:
    parser = verbs.add_parser(name, help=summary, description=summary)
    parser.add_argument(
        "file",
        metavar="FILE",
        type=Path,
        help="Markdown, Twee, Twine HTML, numbered paragraphs, One Page Dungeon JSON or a zip",
    )
    parser.add_argument("--story", metavar="NAME", default="", help="of a Twine archive; left out, its first")
    parser.add_argument("--game", choices=_GAMES, help="left out, tnt, unless it is plainly for pool")
    # Without a default, so that it may also come before the verb.
    parser.add_argument(
        "--json",
        action="store_true",
        default=argparse.SUPPRESS,
        help="print one JSON object and nothing else",
    )
    parser.set_defaults(run=run)
    return parser


def _read(args: argparse.Namespace) -> tuple[AdventureFile, Reading]:
    try:
        with args.file.open("rb") as source:
            file = read_file(source if source.seekable() else _held(source), args.file.name, args.story)
        games = [args.game] if args.game else sorted(_GAMES, key=lambda key: key != file.companion.ruleset)
        best = _reading(file, games[0])
        others = (_reading(file, game) for game in games[1:] if best.bad_cues)
        return file, next((each for each in others if _plainly_fits_better(file, each, best)), best)
    except RuleError as error:
        raise CommandError(f"{args.file}: {error}") from None


def _plainly_fits_better(file: AdventureFile, other: Reading, usual: Reading) -> bool:
    """A cue or two that only the other game can read may be slips, unless they ask for its kind of roll."""
    cues = (cue for place in file.adventure.places for cue in place.parts.cues)
    words = {step.word for cue in cues for step in every_step(cue.steps)}
    has_its_rolls = other.scope.dialect.asks in words and usual.scope.dialect.asks not in words
    return usual.bad_cues - other.bad_cues >= (1 if has_its_rolls else _PLAINLY_FOREIGN)


def _held(pipe: IO[bytes]) -> IO[bytes]:
    return BytesIO(pipe.read(MOST_ZIP_MB * MEGABYTE + 1))


def _reading(file: AdventureFile, game: str) -> Reading:
    dialect, printed = _GAMES[game]
    brought = file.companion.for_game(game)
    book = brought.book(printed())
    known = {
        *(("table", name_key(each.name)) for each in brought.tables),
        *(("encounter", name_key(each.name)) for each in brought.encounters),
        *(("page", name_key(name)) for each in brought.pages for name in (each.name, *each.called)),
    }
    assumed: dict[str, list[str]] = {"encounter": [], "page": []}

    def has(kind: str, name: str) -> bool:
        if (kind, name_key(name)) in known:
            return True
        if kind == "table" or (
            kind == "encounter" and (not hasattr(book, "monsters") or name in book.monsters)
        ):
            return False
        known.add((kind, name_key(name)))
        assumed[kind].append(name)
        return True

    scope = Scope(dialect, book, has, file.adventure)
    lost = bad_pictures(
        file.adventure, lambda path: "://" not in path and bool(file.folder and file.folder.find(path))
    )
    return Reading(game, scope, [*findings(file.adventure, scope), *lost], assumed)


def _check(args: argparse.Namespace) -> Output:
    file, reading = _read(args)
    adventure = file.adventure
    lists = {
        key: [it.what for it in reading.findings if it.kind == kind] for kind, (key, _) in _LISTS.items()
    }
    targets = {name_key(target): target for target in reversed(lists["broken"])}
    data = {
        "title": adventure.title,
        "game": reading.game,
        "start": adventure.places[0].name,
        "places": len(adventure.places),
        "secret_exits": secret_exits(adventure),
        "tables": [table.name for table in adventure.tables],
        **lists,
        "broken": list(dict.fromkeys(targets[name_key(target)] for target in lists["broken"])),
        "needs_encounters": reading.assumed["encounter"],
        "needs_pages": reading.assumed["page"],
        "macros": list(dict.fromkeys(note.what for note in file.notes if note.kind == "macro")),
        "notes": [asdict(note) for note in file.notes],
        "findings": [
            {"kind": it.kind, "where": _where(it), "what": it.what, "cause": it.cause}
            for it in reading.findings
        ],
    }
    return Output(_text(data, reading, file.notes), data)


def _where(finding: Finding) -> str:
    return getattr(finding.where, "heading", f"Table: {finding.where.name}")


def _text(data: dict[str, Any], reading: Reading, notes: Sequence[Note]) -> str:
    counts = (
        ("place", data["places"]),
        ("secret exit", data["secret_exits"]),
        ("table", len(data["tables"])),
    )
    tally = ", ".join(f"{count:,} {noun}{'s' * (count != 1)}" for noun, count in counts)
    lines = [data["title"], f"{tally}. It starts at {data['start']}, and is read as --game {reading.game}."]
    for kind, (_, heading) in _LISTS.items():
        if found := [each for each in reading.findings if each.kind == kind]:
            cues = kind == "bad_cue"
            lines += ["", heading, *(f"  {_where(it)}: {f'{it.what} ' * cues}{it.cause}" for it in found)]
    if not reading.findings:
        lines += ["", "Nothing is broken, and every place can be reached."]
    for kind, names in reading.assumed.items():
        if names:
            lines += ["", f"The campaign must have these {kind}s", *(f"  {name}" for name in names)]
    for heading, listed in by_heading(notes).items():
        lines += ["", heading, *(f"  {note}" for note in listed)]
    return printable(lines)


def _odds_arguments(parser: argparse.ArgumentParser) -> None:
    files = parser.add_argument(
        "characters", metavar="CHARACTER", type=Path, nargs="+", default=[], help="a character file, in JSON"
    )
    # With nargs="*", no file could follow an option.
    files.required = False
    parser.add_argument(
        "--random",
        metavar="CLASS",
        action="append",
        default=[],
        help="add a new character, rolled many times over: warrior, 'elf wizard' or any; may be repeated",
    )
    parser.add_argument("--runs", metavar="N", type=int, default=RUNS, help=f"how many to play ({RUNS:,})")
    parser.add_argument("--seed", metavar="N", type=int, help="give the same answer every time")
    parser.add_argument("--start", metavar="PLACE", help="its name or number; left out, the first")


def _odds(args: argparse.Namespace) -> Output:
    if not (args.characters or args.random):
        raise CommandError("Give one or more character files, or roll some with --random any.")
    file, reading = _read_for(args, game_of(args.characters))
    adventure, scope, brought = file.adventure, reading.scope, file.companion.for_game(reading.game)
    start = adventure.place(args.start) if args.start else adventure.places[0]
    dice = SystemDice() if args.seed is None else SeededDice(args.seed)
    party, book = party_of(reading.game, args.characters, args.random, dice, scope.book, brought)
    saved = {name_key(each.name) for each in brought.encounters}

    def has(kind: str, name: str) -> bool:
        return name_key(name) in saved if kind == "encounter" else scope.has(kind, name)

    tables = [TableText(each.name, each.text) for each in brought.tables]
    trial = Trial(adventure, party, replace(scope, book=book, has=has), tables)
    return report(adventure, start, reading.game, odds_of(trial, args.runs, args.seed, start.number))


def _read_for(args: argparse.Namespace, game: str) -> tuple[AdventureFile, Reading]:
    """As the characters' game reads it, unless it is plainly written for the other."""
    if game and args.game not in (None, game):
        raise CommandError(
            f"These characters are for {_NAMES[game]}, but --game {args.game} asks for {_NAMES[args.game]}."
            " Leave out --game, or give other characters."
        )
    file, best = _read(args)
    if game in ("", best.game):
        return file, best
    theirs = _reading(file, game)
    if theirs.bad_cues >= best.bad_cues + _PLAINLY_FOREIGN:
        raise CommandError(
            f"{args.file} is written for {_NAMES[best.game]}, and the characters are for {_NAMES[game]},"
            f" in which {theirs.bad_cues:,} of its cues cannot be done. To go on, add --game {game}."
        )
    return file, theirs
