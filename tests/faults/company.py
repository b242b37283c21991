"""`python -m tests.faults.company GM PLAYER...` makes a campaign for `posts`, and prints its ids."""

import json
import os
import sys

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "delvekeep.settings")
django.setup()

from accounts.models import User  # noqa: E402
from campaign.actions import create_campaign  # noqa: E402
from campaign.members import actions as members  # noqa: E402
from tests.cast import Group, Person  # noqa: E402


def main(*names):
    owner, *players = [User.objects.get(username=name) for name in names]
    campaign = create_campaign(owner, "By post")
    group, heroes = Group(campaign, Person(owner, campaign), None, None, None, None), []
    for user in players:
        members.join(user, group.gm.do(members.invite, "player", 7))
        person = Person(user, campaign)
        heroes.append([group.hero("aldric", person, name=f"{it} {user}").pk for it in ("Bold", "Idle")])
    print(json.dumps({"campaign": campaign.pk, "heroes": heroes}))


if __name__ == "__main__":
    main(*sys.argv[1:])
