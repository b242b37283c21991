"""`python -m tests.faults.burdens GM PLAYER BYSTANDER` fills a site for `stalls`, and prints addresses."""

import json
import os
import sys

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "delvekeep.settings")
django.setup()

from accounts.models import User  # noqa: E402
from campaign import actions as campaign_actions  # noqa: E402
from campaign.members import actions as members  # noqa: E402
from tests.campaign.engine.test_undo import earn  # noqa: E402
from tests.cast import Group, Person  # noqa: E402
from tests.combat.fights.test_big_fights import bosses  # noqa: E402
from tests.heavy import heavy_campaign  # noqa: E402
from world.wiki.actions import write_page  # noqa: E402

OPEN = {"audience": "everyone", "players_edit": True}


def table(name, gm, player):
    campaign = campaign_actions.create_campaign(gm, name)
    group = Group(campaign, Person(gm, campaign), Person(player, campaign), None, None, None)
    members.join(player, group.gm.do(members.invite, "player", 7))
    return group


def annals(group):
    """46 kB, with 100 secrets and 40 versions."""
    filler = "The road ran on through the hills, and nobody met us. " * 8
    body = "\n\n".join(f"Day {day}. {filler}:::secret Spy {day} saw. :::" for day in range(100))
    page = group.gm.do(write_page, title="Annals", body=body, **OPEN)
    for version in range(39):
        body += f"\n\nPostscript {version}."
        group.gm.do(write_page, page, body=body)
    return {
        "history": group.player.url("page_history", page),
        "restore": group.player.url("restore_page", page, 2),
    }


def longest_page(group):
    """As many passages and links as fit."""
    body = "\n".join(f"[[P{n}]] and [[Q{n}]] ||s{n}|| {'Nothing came of it. ' * 3}" for n in range(2_000))
    page = group.gm.do(write_page, title="Index", body=body, **OPEN)
    group.gm.do(write_page, page, body=f"Begin.\n{body}")
    routes = {name: group.gm.url(name, page) for name in ("page", "hide_page", "reveal_page")}
    return routes | {"restore": group.gm.url("restore_page", page, 1), "new": group.gm.url("new_page")}


def old_step(group):
    hero = group.hero("aldric")
    first, *_ = [earn(group.gm, hero, 1) for _ in range(500)]
    return group.gm.url("undo", first.number)


def main():
    gm, player, bystander = (User.objects.get(username=name) for name in sys.argv[1:])
    wiki, years, war, past = (table(name, gm, player) for name in ("Wiki", "Years", "War", "Past"))
    heavy_campaign(years.gm)
    addresses = {
        "chat": Person(bystander, campaign_actions.create_campaign(bystander, "Next door")).url("chat"),
        "upload": wiki.gm.url("upload_picture"),
        "add_map": wiki.gm.url("add_map"),
        **annals(wiki),
        "longest": longest_page(wiki),
        "export": years.gm.url("export_campaign"),
        "archive": years.gm.url("download_archive"),
        "rounds": war.gm.url("run_rounds", bosses(war.gm, war.hero("aldric"), 98), 1),
        "undo": old_step(past),
    }
    print(json.dumps(addresses))


if __name__ == "__main__":
    main()
