from adventures.models import Adventure
from adventures.outings import offers
from adventures.prepare.actions import add_adventure
from rules.adventures.markdown_file import read_markdown
from tests.invariants.moves import pick


def write_a_solo(group, rng):
    group.gm.do(add_adventure, read_markdown(f"# Solo {rng.random()}\n## Gate\n> Shut.\n{{end shut}}"))


def offer_an_adventure(group, rng):
    group.gm.do(offers.make_offer, pick(rng, Adventure.objects.all()), repeatable=rng.random() < 0.5)


def withdraw_an_offer(group, rng):
    group.gm.do(offers.withdraw, pick(rng, Adventure.objects.all()))
