"""The commands that need the site. Their code loads late, so that the others start without Django."""

import argparse
import os
from functools import partial
from importlib import import_module
from pathlib import Path

from delvekeep.cli.console import Output


def register(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    def add(name: str, summary: str, module: str, migrate: bool = True) -> argparse.ArgumentParser:
        parser = commands.add_parser(name, help=summary)
        parser.set_defaults(run=partial(_run, module, migrate=migrate))
        return parser

    serve = commands.add_parser("serve", help="run the site")
    serve.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other machines in (%(default)s)")
    serve.add_argument("--port", type=_port, default=8000, help="0 picks a free one (%(default)s)")
    serve.add_argument("--no-jobs", action="store_true", help="leave jobs to a separate Celery worker")
    serve.set_defaults(run=_serve)

    add("demo", "add the demo campaign and its accounts", "demo")

    reset = add("reset-link", "print a link with which a user sets a new password", "reset_link")
    reset.add_argument("username", metavar="USERNAME")

    backup = add("backup", "write the whole site to a file", "backup", migrate=False)
    backup.add_argument("file", metavar="FILE", type=Path)

    restore = add("restore", "put a backup onto an empty site", "restore", migrate=False)
    restore.add_argument("file", metavar="FILE", type=Path)
    restore.add_argument(
        "--max-gb", type=int, help="the most that it may unpack to (20, or 100 times its size if more)"
    )

    export = add("export", "write one campaign to an archive", "export_campaign")
    export.add_argument("campaign", metavar="CAMPAIGN", type=int, help="its id, as in its address")
    export.add_argument("file", metavar="FILE")

    bring_in = add("import", "make a new campaign from an archive", "import_campaign")
    bring_in.add_argument("file", metavar="FILE")
    bring_in.add_argument("--gm", metavar="USERNAME", required=True, help="the account that will own it")

    notes = add("import-notes", "bring a folder or zip of Markdown notes into a wiki", "import_notes")
    notes.add_argument("campaign", metavar="CAMPAIGN", type=int, help="its id, as in its address")
    notes.add_argument("path", metavar="PATH")
    notes.add_argument("--preview", action="store_true", help="say what would come in, and write nothing")


def _port(typed: str) -> int:
    if not typed.isdecimal() or int(typed) > 65535:
        raise argparse.ArgumentTypeError(f"a port is a number from 0 to 65535, not {typed!r}")
    return int(typed)


def _serve(args: argparse.Namespace) -> Output | None:
    # Someone who opens the site to their network cannot know every address that friends will reach it by.
    if args.host not in {"127.0.0.1", "localhost", "::1"} and not os.environ.get("DELVEKEEP_URL"):
        os.environ.setdefault("DELVEKEEP_LOCAL_NAMES", "1")
    # It migrates later, once it knows that no other server is using the database.
    return _run("serve", args, migrate=False)


def _run(module: str, args: argparse.Namespace, *, migrate: bool = True) -> Output | None:
    with import_module("delvekeep.cli.startup").ready_site(migrate=migrate):
        output: Output | None = import_module(f"delvekeep.cli.{module}").run(args)
    return output
