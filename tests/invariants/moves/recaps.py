from campaign.clock import pass_time
from world.journal import actions as journal
from world.models import Night
from world.nights import actions as nights


def publish_a_recap(group, rng):
    running = Night.objects.filter(campaign=group.campaign, first_event__gt=0, last_event=None).first()
    night = running or group.gm.do(nights.start)
    group.gm.do(nights.end, night, rng.randint(1, 5), [])
    group.gm.do(journal.publish, night.recap)


def find_loot(group, rng):
    group.gm.do(
        lambda act: (pass_time(act, rng.randint(1, 600)), act.say("loot", "A search turns up a coin."))
    )
