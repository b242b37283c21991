"""Death with no GM to confirm it, and the end of a run."""

from collections.abc import Sequence

from adventures.adventuring import adventuring
from adventures.models import Prompt, Solo
from adventures.narrator.solos import heroes, the_delve
from adventures.play import runs
from campaign.engine.context import ActionContext, gm_only
from characters.models import Character
from rules.adventures import narration

GIVEN_UP = "given up"
HELPLESS = "You cannot get up, and nobody is left standing to tend you. No help comes in time."


@gm_only
def finish(act: ActionContext, solo: Solo, word: str) -> None:
    """Every run ends here, once."""
    if narration.is_death(word):
        word = narration.DEAD
        kill(act, heroes(act.seat), "")
    fallen = Character.objects.filter(campaign=act.campaign, dead=True, npc=False)
    if solo.purpose == Solo.Purpose.PRACTICE and fallen.exists():
        act.say("death", "That was only practice: nobody has really died.")
    if (delve := the_delve(act.seat)).marker.inside:
        runs.end(act, delve, word)
    Prompt.objects.filter(campaign=act.campaign).delete()
    solo.stage, solo.ending, solo.agenda, solo.votes = Solo.Stage.OVER.value, word, [], {}
    # It would let a run whose dice stand turn back from its end.
    solo.stopped = ""
    solo.save()


def tell_of_the_helpless(act: ActionContext) -> None:
    """They were last said to be alive, so their death needs a reason."""
    if heroes(act.seat):
        act.say("story", HELPLESS, data={"ending": narration.DEAD})


def leave_behind(act: ActionContext, fallen: Sequence[Character]) -> None:
    kill(act, fallen, "left behind")


def kill(act: ActionContext, who: Sequence[Character], cause: str) -> None:
    for each in who:
        if not each.dead:
            adventuring(act.seat).narrating.kill(act, each, cause)
