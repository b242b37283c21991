from characters.approval import arrivals
from characters.creation import actions as creation
from characters.models import Character, Draft
from characters.models.requests import ChangeRequest
from characters.roster import actions as roster
from characters.sheet import edits, story
from tests.cast import sample
from tests.invariants.moves import pick


def bring_in_an_npc(group, rng):
    group.gm.do(creation.bring_in, sample("sefa"), "uploaded", npc_shown="named")


def roll_a_motivation(group, rng):
    group.player.do(
        creation.roll_motivation,
        Draft.objects.first() or group.player.do(creation.begin_draft),
        rng.random() < 0.5,
    )


def lend_or_take_back(group, rng):
    character = pick(rng, Character.objects.filter(npc=False))
    if character.borrower_id:
        group.gm.do(roster.end_loan, character)
    else:
        group.gm.do(roster.lend, character, group.gm.user.pk)


def bench_and_bring_back(group, rng):
    character = pick(rng, Character.objects.filter(mr=None))
    # Other moves need someone at the table.
    for standing in (rng.choice(["benched", "retired"]), "active"):
        group.gm.do(roster.set_standing, character, standing)


def write_a_backstory(group, rng):
    group.gm.do(
        story.write_story, pick(rng, Character.objects.filter(mr=None)), {"backstory": str(rng.random())}
    )


def ask_to_join(group, rng):
    group.gm.do(edits.require_approval, True)
    made = group.player.do(creation.bring_in, sample("borin"), "uploaded")
    request = ChangeRequest.objects.get(character=made)
    if rng.random() < 0.5:
        group.gm.do(edits.decline, request)
        group.player.do(arrivals.send_again, request)
    group.gm.do(rng.choice([edits.approve, arrivals.remove]), request)
