"""Run as a program beside a site: `play` founds a game and acts until stopped; `check` reports on it."""

import json
import os
import sys
import time
from importlib import import_module

import django
from django.core.management import call_command


def tick(act):
    clock = act.campaign.clock
    clock.now += 1
    clock.save()
    act.say("time", f"Tick {clock.now}")


def main(mode):
    os.environ["DJANGO_SETTINGS_MODULE"] = "delvekeep.settings"
    django.setup()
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
    main(sys.argv[1])
