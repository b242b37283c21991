from campaign.clock import advance
from characters.gear import goods
from characters.models import Item, PendingRoll
from characters.saves import actions as saves
from characters.saves.answers import follow_up
from magic.crafting import actions as crafting
from magic.models import CraftingJob
from rules import tnt
from rules.clock import DAY
from tests.invariants.moves import hero, pick


def start_a_job(group, rng):
    def start(act, who):
        goods.earn(who.purse, 5_00)
        crafting.craft(act, who, tnt.Item("Poison 1d"))

    group.gm.do(start, hero(rng), overrule="Testing")


def enhance_a_dagger(group, rng):
    def start(act, who):
        goods.earn(who.purse, 25_00)
        crafting.enhance(act, who, goods.add_item(Item(purse=who.purse, name="Dagger")), 1)

    group.gm.do(start, hero(rng), overrule="Testing")


def abandon_a_job(group, rng):
    group.gm.do(crafting.abandon, pick(rng, CraftingJob.objects.filter(outcome="")))


def work_for_days(group, rng):
    group.gm.do(advance, rng.choice([1, 8]) * DAY)


def clear_the_workbench(group, rng):
    group.gm.do(advance, 8 * DAY)
    group.gm.do(crafting.dismiss_news, pick(rng, CraftingJob.objects.exclude(outcome="")))


def fail_with_a_charm(group, rng):
    def fail(act, who):
        goods.add_item(Item(purse=who.purse, name="Lucky Charm", power=1))
        follow_up(act, saves.attempt(act, who, saves.SaveRequest("DEX", 99)))

    group.gm.do(fail, hero(rng))


def reroll_or_keep(group, rng):
    roll = pick(rng, PendingRoll.objects.exclude(offered_in=None))
    group.gm.do(rng.choice([saves.reroll, saves.keep]), roll)
