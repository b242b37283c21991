import argparse
from dataclasses import asdict

from delvekeep.cli.address import site_url
from delvekeep.cli.console import Output
from delvekeep.demo import build


def run(args: argparse.Namespace) -> Output:
    demo = asdict(build())
    players = [("Player", player) for player in demo["players"]]
    accounts = [("GM", demo["gm"]), *players, ("Outsider", demo["outsider"])]
    width = max(len("Username"), *(len(account["username"]) for _, account in accounts))
    lines = [
        "The demo campaign is ready. These passwords are shown only once.",
        "",
        f"  {'Role':9} {'Username':{width}}  Password",
        *(f"  {role:9} {account['username']:{width}}  {account['password']}" for role, account in accounts),
        "",
        "With `delvekeep serve` running, sign in at:",
        f"  The table  {site_url()}{demo['table']}",
        f"  A sheet    {site_url()}{demo['sheet']}",
    ]
    return Output("\n".join(lines), demo)
