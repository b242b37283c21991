from adventures.cues import actions as cues
from adventures.models import Adventure, Place, Prompt
from adventures.play import moves, runs, treasure
from adventures.play.delve import must_be_under_way
from adventures.prepare import actions as prepare
from adventures.turns import light
from campaign.clock import advance
from characters.models import Item, PendingRoll, SaveResult
from characters.saves.answers import answer_save
from parties.access import parties, party
from rules.adventures.cues import find_cues
from rules.adventures.markdown_file import read_markdown
from tests.invariants.moves import hero, pick

_CUES = (
    "{again loot 2d6 GP, 9 torches, 3 provisions} {again save DEX 30 else harm 1; go [[Pit]]} "
    "{again pay 1 GP then xp 5} "
    "{again fight 2 rats 3 else set fled} {again table Wanderers} {again set lever} {again lose torch}"
)
_CAVES = f"""Pace: 10 minutes a move, 10 a search; wandering every 10, 3 in 6.
## Hall\n{_CUES}\n- [[Pit]]\n- [[Vault]] {{secret}}
## Pit\n{_CUES}\n- [[Hall]]\n- [[Vault]] {{secret}}
## Vault\n{_CUES}\n- [[Hall]] {{secret}}\n- [[Pit]]
## Table: Wanderers\n| d2 | Met |\n|---|---|\n| 1-2 | A purse. {{loot 1 GP}} |
"""


def _inside(group, rng, do):
    number = pick(rng, parties(group.gm.seat)).number
    group.gm.do(lambda act: do(act, must_be_under_way(act.seat, party(act.seat, number))), overrule="A test")


def _press(group, rng, word):
    def do(act, delve):
        cues.do_place_cue(act, delve, pick(rng, (it for it in delve.place.parts.cues if word in it.text)).key)

    _inside(group, rng, do)


def enter_an_adventure(group, rng):
    row = Adventure.objects.first() or group.gm.do(prepare.add_adventure, read_markdown(_CAVES))
    number = pick(rng, parties(group.gm.seat)).number
    group.gm.do(lambda act: runs.enter(act, act.reload(row), party(act.seat, number)))


def edit_an_adventure(group, rng):
    row = pick(rng, Adventure.objects.all())
    if spare := Place.objects.filter(heading__startswith="Spare").first():
        group.gm.do(prepare.write_place, spare, "Spare room", "> Dust.")
        group.gm.do(prepare.delete_place, spare)
    else:
        group.gm.do(prepare.add_place, row, "Spare")


def move_on(group, rng):
    _inside(
        group,
        rng,
        lambda act, delve: moves.take_exit(act, delve, pick(rng, delve.adventure.exits(delve.place))),
    )


def search_a_room(group, rng):
    _inside(group, rng, moves.search)


def press_a_cue(group, rng):
    _press(group, rng, "")


def carry_off_treasure(group, rng):
    _press(group, rng, "loot")

    def take(act, delve):
        item = pick(rng, [None, *Item.objects.filter(purse=delve.room.purse_id)])
        treasure.take(act, delve, pick(rng, delve.members), item and item.pk)

    _inside(group, rng, take)


def spring_a_trap(group, rng):
    _press(group, rng, "save")
    group.gm.do(answer_save, pick(rng, PendingRoll.objects.filter(faces=[])))
    if rng.random() < 0.5:
        group.gm.do(cues.follow_save, pick(rng, Prompt.objects.filter(kind="save")), "else")
    else:
        group.gm.do(cues.harm_failures, pick(rng, SaveResult.objects.filter(dealt=False)).ask, "1")


def follow_a_prompt(group, rng):
    prompt = pick(rng, Prompt.objects.exclude(kind="save"))
    if prompt.kind == "row":
        group.gm.do(cues.do_row_cue, prompt, pick(rng, find_cues(prompt.text)).key)
    elif prompt.kind == "pay" and not prompt.branch:
        group.gm.do(cues.pay, prompt, None)
    else:
        group.gm.do(cues.follow, prompt, prompt.branch or "else")


def part_or_meet(group, rng):
    def do(act, delve):
        if others := moves.others_at(delve, delve.place):
            moves.join(act, delve, others[0].party)
        else:
            moves.split(act, delve, [pick(rng, delve.members)])

    _inside(group, rng, do)


def burn_a_torch(group, rng):
    group.gm.do(light.light_torch, hero(rng), overrule="A test")
    group.gm.do(advance, rng.choice([3000, 3600, 90_000]))


def leave_an_adventure(group, rng):
    row = pick(rng, Adventure.objects.all())
    if rng.random() < 0.5:
        _inside(group, rng, runs.leave)
    else:
        group.gm.do(runs.start_afresh, row)
    enter_an_adventure(group, rng)
