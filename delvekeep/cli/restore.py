import argparse

from accounts.models import User
from campaign.models import Campaign
from delvekeep.backup.restore import restore
from delvekeep.cli.console import Output
from delvekeep.cli.startup import alone


def run(args: argparse.Namespace) -> Output:
    with alone():
        backup = restore(args.file, None if args.max_gb is None else args.max_gb * 2**30)
    counts = {
        "accounts": User.objects.filter(is_active=True).count(),
        "campaigns": Campaign.objects.filter(narrated=False).count(),
        "uploads": len(backup.uploads),
    }
    listed = ", ".join(f"{name}: {count}" for name, count in counts.items())
    text = f"Restored the site as it was at {backup.made_at} ({listed})."
    return Output(text, {"made_at": backup.made_at, **counts})
