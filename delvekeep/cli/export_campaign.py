import argparse
from pathlib import Path

from campaign.models import Campaign, Membership, Role
from delvekeep.archive.export_campaign import export_to_file
from delvekeep.cli.console import CommandError, Output


def run(args: argparse.Namespace) -> Output:
    owners = Membership.objects.filter(role=Role.OWNER, campaign__deleted_at=None)
    owner, path = owners.filter(campaign__pk=args.campaign).first(), Path(args.file)
    if owner is None:
        if Campaign.objects.filter(pk=args.campaign, narrated=True, deleted_at=None).exists():
            raise CommandError(f"{args.campaign} is a run with no GM, which only a backup of the site keeps.")
        raise CommandError(f"No campaign has the id {args.campaign}. It is the number after /campaigns/.")
    try:
        if path.exists():
            raise CommandError(f"{path} exists already. Name a new file.")
        export_to_file(owner.user, owner.campaign_id, path)
    except OSError as error:
        raise CommandError(f"Cannot write {path}: {error.strerror}.") from None
    text = f"Exported “{owner.campaign}” to {path}."
    return Output(text, {"campaign": owner.campaign_id, "file": str(path)})
