"""Run as a program beside a site, with steps to take in turn. One process spares each step Django's start.

`play` founds a game and acts until stopped, and `check` reports on it. `manage`, `delvekeep` and
`account` are followed by their own words.
"""

import gc
import json
import os
import shlex
import sys
import time
from importlib import import_module

import django
from django.contrib.auth import get_user_model
from django.core.management import call_command

from delvekeep import cli


def tick(act):
    clock = act.campaign.clock
    clock.now += 1
    clock.save()
    act.say("time", f"Tick {clock.now}")


def game(mode):
    cast, models = import_module("tests.cast"), import_module("campaign.models")
    if mode == "play":
        call_command("migrate", verbosity=0, skip_checks=True)
        cast.gather().hero("aldric")
    campaign = models.Campaign.objects.order_by("pk").first()
    gm = cast.Person(campaign.memberships.get(role="owner").user, campaign)
    if mode == "play":
        gm.do(tick)
        print("playing", flush=True)
        while True:
            time.sleep(0.005)
            gm.do(tick)
    clocks = models.Clock.objects.filter(campaign=campaign).values_list("now", flat=True)
    found = {"last_event": campaign.last_event, "events": campaign.events.count(), "clock": clocks.get()}
    found["said"] = gm.last_event().lines[0]["text"]
    gm.undo()
    print(json.dumps({**found, "undone": clocks.get()}))


if __name__ == "__main__":
    # Collecting is a large part of a migration's time, and this process is short.
    gc.disable()
    os.environ["DJANGO_SETTINGS_MODULE"] = "delvekeep.settings"
    django.setup()
    for step, *words in map(shlex.split, sys.argv[1:]):
        if step == "manage":
            call_command(*words, verbosity=0, skip_checks=True)
        elif step == "delvekeep":
            assert cli.main([*words, "--json"]) == 0
        elif step == "account":
            get_user_model().objects.create_user(*words)
        else:
            game(step)
