import argparse
from pathlib import Path

from accounts.models import User
from delvekeep.archive import BadArchive, import_campaign
from delvekeep.archive.staged import Abandoned
from delvekeep.cli.address import site_url
from delvekeep.cli.console import CommandError, Output


def run(args: argparse.Namespace) -> Output:
    try:
        owner = User.objects.get_by_natural_key(args.gm)
    except (User.DoesNotExist, UnicodeError):
        raise CommandError(f"No account is named {args.gm!r}.") from None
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
