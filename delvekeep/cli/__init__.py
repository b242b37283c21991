"""The `delvekeep` command. Each module registers its own sub-commands."""

import argparse
import gc
import io
import sys
from collections.abc import Sequence
from importlib import import_module

from delvekeep import __version__
from delvekeep.cli import dice, site
from delvekeep.cli.console import CommandError, show
from rules.errors import RuleError

# Each registers the command of its name, and loads a whole game's rules to do so.
_HEAVY = ("sheet", "forecast", "adventure", "random-table")


def _parser(command: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="delvekeep", description="A campaign manager for tabletop games.")
    parser.add_argument("--version", action="version", version=f"delvekeep {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    site.register(commands)
    dice.register(commands)
    if command not in (*commands.choices, "--version"):
        for name in [command] if command in _HEAVY else _HEAVY:
            import_module(f"delvekeep.cli.{name.replace('-', '_')}").register(commands)
    for each in set(commands.choices.values()):
        each.add_argument("--json", action="store_true", help="print one JSON object and nothing else")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    # Loading the site and drawing pages make many objects and few cycles.
    gc.set_threshold(20_000)
    # A name in another script must not crash a terminal that cannot show it.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    words = sys.argv[1:] if argv is None else argv
    try:
        args = _parser(words[0] if words else "").parse_args(words)
    except SystemExit as stop:
        return int(stop.code or 0)
    try:
        # A command that runs until it is stopped prints as it starts, and returns nothing.
        if output := args.run(args):
            show(output, as_json=args.json)
    except (CommandError, RuleError) as error:
        return _fail(str(error))
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except KeyboardInterrupt:
        return 130
    return 0


def _fail(message: str) -> int:
    print(f"delvekeep: {message}", file=sys.stderr)
    return 2
