import argparse
from pathlib import Path

from campaign.models import Campaign, Membership, Role
from delvekeep.archive.export_campaign import export_to_file
from delvekeep.cli.console import CommandError, Output


def owner_of(campaign_id: int, if_narrated: str) -> Membership:
    owners = Membership.objects.filter(role=Role.OWNER, campaign__deleted_at=None)
    if owner := owners.filter(campaign__pk=campaign_id).first():
        return owner
    if Campaign.objects.filter(pk=campaign_id, narrated=True, deleted_at=None).exists():
        raise CommandError(f"{campaign_id} is a run with no GM, {if_narrated}.")
    raise CommandError(f"No campaign has the id {campaign_id}. It is the number after /campaigns/.")


def run(args: argparse.Namespace) -> Output:
    owner, path = owner_of(args.campaign, "which only a backup of the site keeps"), Path(args.file)
    try:
        if path.exists():
            raise CommandError(f"{path} exists already. Name a new file.")
        export_to_file(owner.user, owner.campaign_id, path)
    except OSError as error:
        raise CommandError(f"Cannot write {path}: {error.strerror}.") from None
    text = f"Exported “{owner.campaign}” to {path}."
    return Output(text, {"campaign": owner.campaign_id, "file": str(path)})
