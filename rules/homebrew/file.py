"""A set of homebrew as one file, for either game. docs/homebrew.md describes it."""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from pydantic import ValidationError

from rules.errors import RuleError
from rules.homebrew.amendments import Amendment, schemas, write_entry
from rules.homebrew.spreadsheet import MOST_BYTES, MOST_ROWS, check_size
from rules.homebrew.workbook import is_workbook
from rules.names import match_name, name_key, quoted
from rules.tables import Entry, adapter_for
from rules.text import decode
from rules.tnt.entries import Kit, Patron
from rules.tnt.monsters import Monster

FORMAT = "delvekeep-homebrew"
VERSION = 1
_KEYS = ("table", "name", "kind", "hidden", "entry")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


@dataclass
class Batch:
    """What a file holds. Each entry is under its place in the file, such as "Row 4"."""

    entries: dict[str, Amendment] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def write_set(ruleset: str, amendments: Iterable[Amendment]) -> str:
    entries = [
        {"table": each.table, "name": each.name, "hidden": each.archived}
        | ({"kind": type(each.entry).__name__, "entry": write_entry(each.entry)} if each.entry else {})
        for each in amendments
    ]
    document = {"format": FORMAT, "version": VERSION, "ruleset": ruleset, "entries": entries}
    return json.dumps(document, indent=2, ensure_ascii=False) + "\n"


def write_parts(ruleset: str, amendments: Iterable[Amendment]) -> list[str]:
    """As many sets as it takes for each to be within the limits. They load in this order."""
    ordered = sorted(amendments, key=_turn)
    whole = write_set(ruleset, ordered)
    if len(ordered) < 2 or (len(ordered) <= MOST_ROWS and len(whole.encode()) <= MOST_BYTES):
        return [whole]
    half = len(ordered) // 2
    return write_parts(ruleset, ordered[:half]) + write_parts(ruleset, ordered[half:])


def _turn(each: Amendment) -> tuple[bool, bool]:
    """What names another entry comes after it, and hiding waits until something else is on offer."""
    return isinstance(each.entry, Kit | Monster | Patron) or each.table == "gods", each.archived


def read_set(data: bytes, printed: object, ruleset: str, games: Mapping[str, str]) -> Batch:
    """`games` names each ruleset, for the refusal of another game's file."""
    document = _document(data)
    _check_header(document, ruleset, games)
    entries = document.get("entries")
    if not isinstance(entries, list):
        raise RuleError('The file needs "entries", a list in [ ].')
    if len(entries) > MOST_ROWS:
        raise RuleError(f"The file has more than {MOST_ROWS:,} entries. Split it in two.")
    batch = Batch()
    for number, given in enumerate(entries, 1):
        named = isinstance(given, dict) and isinstance(given.get("name"), str)
        place = f"Entry {number}" + (f" ({quoted(given['name'])})" if named else "")
        try:
            amendment, wrong = _amendment(printed, given)
        except RuleError as error:
            batch.faults.append(f"{place}: {error}")
            continue
        batch.faults += [f"{place}, {name}: {fault}" for name, fault in wrong.items()]
        if not wrong:
            batch.entries[place] = amendment
    return batch


def checked(schema: type[Entry], values: object) -> tuple[Entry | None, dict[str, str]]:
    """The entry, or else what is wrong with each field."""
    try:
        entry = adapter_for(schema).validate_python(values)
    except ValidationError as error:
        return None, {_field(each["loc"]): _reworded(each["type"], each["msg"]) for each in error.errors()}
    wrong = {
        key: "This holds a control character." for key, each in vars(entry).items() if _unprintable(each)
    }
    return (None if wrong else replace(entry, name=" ".join(entry.name.split()))), wrong


def _field(steps: tuple[int | str, ...]) -> str:
    """A list of plain values is blamed as a whole."""
    steps = steps[:-1] if steps and isinstance(steps[-1], int) else steps
    words = (str(step + 1) if isinstance(step, int) else quoted(step)[1:-1] for step in steps)
    return " ".join(words) or "entry"


def _reworded(kind: str, message: str) -> str:
    plain = {"missing": "This is needed.", "unexpected_keyword_argument": "There is no such field."}
    return plain.get(kind) or re.sub(r"^\w+ should", "This must", message) + "."


def _unprintable(value: object) -> bool:
    if isinstance(value, str):
        return bool(_UNPRINTABLE.search(value))
    inner = value if isinstance(value, tuple) else getattr(value, "__dict__", {}).values()
    return any(map(_unprintable, inner))


def _once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise RuleError(f"The key {quoted(key)} is given twice in one object.")
        found[key] = value
    return found


def _document(data: bytes) -> dict[str, Any]:
    check_size(data)
    if is_workbook(data):
        raise RuleError(
            'This is a workbook or an archive. A workbook goes under "Load a spreadsheet". '
            "If it is a set in parts, unzip it and load them in order."
        )
    text = decode(data).text
    try:
        document = json.loads(text, object_pairs_hook=_once)
    except json.JSONDecodeError as error:
        raise RuleError(f"At line {error.lineno}, column {error.colno}: This is not valid JSON.") from None
    except RuleError:
        raise
    except (RecursionError, ValueError):
        raise RuleError("The file is nested too deeply, or has an absurd number.") from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise RuleError(f'This is not a set of homebrew: its "format" must be "{FORMAT}".')
    return document


def _check_header(document: dict[str, Any], ruleset: str, games: Mapping[str, str]) -> None:
    version, theirs = document.get("version"), str(document.get("ruleset", ""))
    if isinstance(version, int) and version > VERSION:
        raise RuleError(
            f"The file is version {version}, and this Delvekeep reads version {VERSION}. Update it."
        )
    if version not in (VERSION, str(VERSION)):
        raise RuleError(f'The file\'s "version" must be {VERSION}.')
    if name_key(theirs) != ruleset:
        game = games.get(name_key(theirs), f"the ruleset {quoted(theirs)}")
        raise RuleError(f"The set's game: {game}. This campaign's: {games[ruleset]}. They must be the same.")


def _amendment(printed: object, given: object) -> tuple[Amendment, dict[str, str]]:
    if not isinstance(given, dict) or not all(isinstance(given.get(key), str) for key in ("table", "name")):
        raise RuleError('This must be an object with a "table" and a "name".')
    given = {match_name(key, _KEYS, "key"): value for key, value in given.items()}
    given["table"] = name_key(given["table"])
    hidden, kinds = given.get("hidden", False), schemas(printed, given["table"])
    if not isinstance(hidden, bool):
        raise RuleError('"hidden" must be true or false.')
    if given.get("entry") is None:
        if not hidden:
            raise RuleError('This needs an "entry", unless it hides a printed one.')
        return Amendment(given["table"], given["name"], None, hidden), {}
    entry, wrong = checked(kinds[match_name(str(given.get("kind", "")), kinds, "kind")], given["entry"])
    return Amendment(given["table"], " ".join(given["name"].split()), entry, hidden), wrong
