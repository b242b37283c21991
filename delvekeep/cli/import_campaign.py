import argparse
from pathlib import Path

from delvekeep.archive import BadArchive, import_campaign
from delvekeep.archive.staged import Abandoned
from delvekeep.cli.address import site_url
from delvekeep.cli.console import CommandError, Output
from delvekeep.cli.reset_link import account_named


def run(args: argparse.Namespace) -> Output:
    owner = account_named(args.gm)
    try:
        with Path(args.file).open("rb") as source:
            campaign = import_campaign(owner, source)
    except (BadArchive, Abandoned) as error:
        raise CommandError(str(error)) from None
    except OSError as error:
        raise CommandError(f"Cannot import {args.file}: {error.strerror}.") from None
    home = campaign.get_absolute_url()
    text = f"Imported “{campaign}” for {owner.username}:\n  {site_url()}{home}"
    return Output(text, {"campaign": campaign.pk, "home": home})
