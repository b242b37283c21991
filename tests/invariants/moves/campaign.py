from campaign import actions as campaign
from campaign.chat import actions as chat
from campaign.clock import pass_time


def roll(group, rng):
    group.player.do(chat.roll, "2d6", rng.choice(chat.Secrecy.values))


def switch_typed_dice(group, rng):
    group.gm.do(campaign.allow_typed_dice, not group.gm.seat.campaign.options.typed_dice)


def wait(group, rng):
    group.gm.do(lambda act: (pass_time(act, rng.randint(1, 600)), act.say("time", "Time passes.")))
