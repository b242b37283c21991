from characters.approval import review
from characters.models import ChangeRequest
from characters.sheet import corrections, edits
from rules import tnt
from tests.invariants.moves import anyone, hero, pick, player_of


def _a_change(rng):
    by = rng.choice([-2, 1, 3])
    idol = {"name": "Idol", "loot": True, "weight": 5}
    return rng.choice(
        [{"gold": by * 100}, {"xp": by}, {"scores": {"STR": by}}, {"lost": {"CON": by}}, {"item": idol}]
    )


def edit_a_sheet(group, rng):
    who = hero(rng)
    player_of(group, who).do(edits.edit, who, _a_change(rng), "Between games")


def rename(group, rng):
    group.gm.do(edits.rename, anyone(rng), f"Number {rng.randint(1, 99)}")


def switch_approval(group, rng):
    group.gm.do(edits.require_approval, not group.gm.seat.campaign.options.approve_edits)


def ask_and_answer(group, rng):
    who = hero(rng)
    group.gm.do(edits.require_approval, True)
    player_of(group, who).do(edits.edit, who, {"gold": 500}, "Found")
    answer = rng.choice([edits.approve, edits.decline, edits.withdraw])
    group.gm.do(answer, pick(rng, ChangeRequest.objects.all()))


def correct(group, rng):
    group.gm.do(corrections.correct, anyone(rng), {"armour": rng.randint(0, 9), "god": ""}, "A slip")


def set_an_edge(group, rng):
    edge = rng.choice([each for each in tnt.standard_book().edges if not each.choice])
    group.gm.do(corrections.set_edge, hero(rng), tnt.EdgePick(edge.name, rng.randint(0, 1)), "A slip")


def mark_seen(group, rng):
    group.gm.do(review.mark_seen, group.gm.last_event().number)
