from campaign.actions import campaigns, talk
from table.actions.time import pass_time


def roll(group, rng):
    group.player.do(talk.roll, "2d6", rng.choice(talk.Secrecy.values))


def switch_typed_dice(group, rng):
    group.gm.do(campaigns.allow_typed_dice, not group.gm.seat.campaign.options.typed_dice)


def wait(group, rng):
    group.gm.do(lambda act: (pass_time(act, rng.randint(1, 600)), act.say("time", "Time passes.")))
