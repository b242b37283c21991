"""What every game's character file shares: its header, and the limit on its lists."""

from rules.document import Node
from rules.errors import RuleError
from rules.names import name_key, quoted

FORMAT = "delvekeep-character"
VERSION = 1
HEADER_KEYS = ("format", "version", "ruleset")
_MAX_ENTRIES = 1000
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


def check_header(document: Node, needed: str) -> None:
    ruleset = ruleset_of(document)
    if ruleset != needed:
        game = _GAMES.get(ruleset) or quoted(ruleset)
        raise RuleError(f"The file's ruleset is {game}, but {_GAMES[needed]} is needed here.")


def check_count(node: Node, count: int) -> None:
    if count > _MAX_ENTRIES:
        raise node.refusal(f"There can be at most {_MAX_ENTRIES:,} entries.")


def entries_of(node: Node) -> list[Node]:
    entries = node.entries()
    check_count(node, len(entries))
    return entries
