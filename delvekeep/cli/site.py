"""The commands that need the site. Their code loads late, so that the others start without Django."""

import argparse
import os
from functools import partial
from importlib import import_module
from pathlib import Path

from delvekeep.cli.console import Output


def register(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    serve = commands.add_parser("serve", help="run the site")
    serve.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other machines in (%(default)s)")
    serve.add_argument("--port", type=_port, default=8000, help="0 picks a free one (%(default)s)")
    serve.add_argument("--no-jobs", action="store_true", help="leave jobs to a separate Celery worker")
    serve.set_defaults(run=_serve)

    demo = commands.add_parser("demo", help="add the demo campaign and its accounts")
    demo.set_defaults(run=partial(_run, "demo"))

    reset = commands.add_parser("reset-link", help="print a link with which a user sets a new password")
    reset.add_argument("username", metavar="USERNAME")
    reset.set_defaults(run=partial(_run, "reset_link"))

    backup = commands.add_parser("backup", help="write the whole site to a file")
    backup.add_argument("file", metavar="FILE", type=Path)
    backup.set_defaults(run=partial(_run, "backup", migrate=False))

    restore = commands.add_parser("restore", help="put a backup onto an empty site")
    restore.add_argument("file", metavar="FILE", type=Path)
    restore.add_argument(
        "--max-gb", type=int, help="the most that it may unpack to (20, or 100 times its size if more)"
    )
    restore.set_defaults(run=partial(_run, "restore", migrate=False))
    _register_archives(commands)


def _register_archives(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    export = commands.add_parser("export", help="write one campaign to an archive")
    export.add_argument("campaign", metavar="CAMPAIGN", type=int, help="its id, as in its address")
    export.add_argument("file", metavar="FILE")
    export.set_defaults(run=partial(_run, "export_campaign"))

    bring_in = commands.add_parser("import", help="make a new campaign from an archive")
    bring_in.add_argument("file", metavar="FILE")
    bring_in.add_argument("--gm", metavar="USERNAME", required=True, help="the account that will own it")
    bring_in.set_defaults(run=partial(_run, "import_campaign"))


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
