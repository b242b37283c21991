"""Run as a program beside a site: `play` acts until it is stopped, and `check` says what it finds."""

import json
import os
import sys
from importlib import import_module

import django


def tick(act):
    clock = act.campaign.clock
    clock.now += 1
    clock.save()
    act.say("time", f"Tick {clock.now}")


def main(mode):
    os.environ["DJANGO_SETTINGS_MODULE"] = "delvekeep.settings"
    django.setup()
    cast, models = import_module("tests.cast"), import_module("campaign.models")
    campaign = models.Campaign.objects.order_by("pk").first()
    gm = cast.Person(campaign.memberships.get(role="owner").user, campaign)
    if mode == "play":
        gm.do(tick)
        print("playing", flush=True)
        while True:
            gm.do(tick)
    clocks = models.Clock.objects.filter(campaign=campaign).values_list("now", flat=True)
    found = {"last_event": campaign.last_event, "events": campaign.events.count(), "clock": clocks.get()}
    found["said"] = gm.last_event().lines[0]["text"]
    gm.undo()
    print(json.dumps({**found, "undone": clocks.get()}))


if __name__ == "__main__":
    main(sys.argv[1])
