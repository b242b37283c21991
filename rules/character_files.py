"""What every game's character file shares: its header, its portrait, and the limit on its lists."""

import base64
from collections.abc import Mapping
from decimal import Decimal

from rules.document import MAX_FILE_BYTES, Node, read_document
from rules.errors import RuleError
from rules.money import GP, MAX_MONEY, format_money, parse_money
from rules.names import name_key, quoted

FORMAT = "delvekeep-character"
VERSION = 1
MAX_ENTRIES = 1000
_GAMES = {"tnt": 'Tunnels & Trolls ("tnt")', "pool": 'the dice-pool game ("pool")'}


def ruleset_of(document: Node) -> str:
    """Read before any other key, since another version or game has keys that this one does not know."""
    kind = document.peek("format").value
    if not isinstance(kind, str) or name_key(kind) != name_key(FORMAT):
        raise RuleError(f'This is not a character file: its "format" must be "{FORMAT}".')
    version = document.peek("version").whole(1, 1_000_000)
    if version > VERSION:
        raise RuleError(
            f"The file is version {version}, newer than the version {VERSION} that this Delvekeep reads."
        )
    ruleset = document.peek("ruleset").text()
    return name_key(ruleset) if name_key(ruleset) in _GAMES else ruleset


def header(ruleset: str) -> dict[str, object]:
    return {"format": FORMAT, "version": VERSION, "ruleset": ruleset}


def read_fields(data: bytes, needed: str, keys: tuple[str, ...]) -> Mapping[str, Node]:
    """A file of the `needed` ruleset, which may have these keys beside its header."""
    document = read_document(data)
    ruleset = ruleset_of(document)
    if ruleset != needed:
        game = _GAMES.get(ruleset) or quoted(ruleset)
        raise RuleError(f"The file's ruleset is {game}, but {_GAMES[needed]} is needed here.")
    return document.fields((*header(needed), *keys))


def check_count(node: Node, count: int, most: int = MAX_ENTRIES) -> None:
    if count > most:
        raise node.refusal(f"There can be at most {most:,} entries.")


def entries_of(node: Node) -> list[Node]:
    entries = node.entries()
    check_count(node, len(entries))
    return entries


def read_gold(node: Node) -> int:
    if not node.given:
        return 0
    if isinstance(node.value, str):
        return node.read(parse_money)
    gold = node.value
    if isinstance(gold, Decimal) and gold.is_finite() and 0 <= gold * GP <= MAX_MONEY and gold * GP % 1 == 0:
        return int(gold * GP)
    raise node.refusal(f"This must be from 0 to {format_money(MAX_MONEY)}, to two decimal places at most.")


def read_portrait(node: Node) -> bytes:
    text = node.text(MAX_FILE_BYTES) if node.given else ""
    try:
        return base64.b64decode(text, validate=True)
    except ValueError:
        raise node.refusal("This must be a picture in Base64. Remove the key to go without one.") from None


def write_portrait(picture: bytes) -> str:
    return base64.b64encode(picture).decode()
