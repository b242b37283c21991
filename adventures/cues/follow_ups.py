"""What waits above the table: the prompts that cues have left, and the latest save that somebody failed."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import QuerySet

from adventures import access
from adventures.adventuring import adventuring
from adventures.cues import buttons, prompts
from adventures.cues.scope import scope_of
from adventures.loading import load
from adventures.models import Prompt
from adventures.play.delve import Delve, living, markers
from campaign.access import Seat, seated
from campaign.live.memo import shared
from campaign.templatetags.ui import address
from characters.access import controls
from characters.models import Character, SaveResult
from characters.save_results import ASKS_PER_EVENT
from parties.access import parties
from parties.models import Party
from rules.adventures.cue_words import spoken
from rules.adventures.cues import Cue, Step, read_steps
from rules.names import listed


@dataclass(frozen=True)
class Branch:
    """Who or what it is for, and the markup of its button."""

    lead: str
    button: str


@dataclass(frozen=True)
class Failure:
    """Those who failed a save with no `else` of its own."""

    ask: int
    label: str
    names: str
    ids: Sequence[int]
    amounts: Sequence[str]
    route: str


@dataclass(frozen=True)
class FollowUp:
    prompt: Prompt
    party: Party
    note: str = ""
    branches: Sequence[Branch] = ()
    row: str = ""
    payers: Sequence[Character] = ()
    asking: bool = False

    @property
    def title(self) -> str:
        title = self.prompt.title
        if self.prompt.kind == Prompt.Kind.SAVE:
            asked = read_steps(self.prompt.text)[0]
            title = spoken([Step(asked.word, asked.what)])
        return buttons.without_marks(title)


@dataclass(frozen=True)
class FollowUps:
    """The ways to end a fight that is on are for the GM's screen, so that its board keeps its room."""

    listed: Sequence[FollowUp]
    fights: Sequence[FollowUp]
    failure: Failure | None


def follow_ups(seat: Seat, delve: Delve | None) -> FollowUps:
    waiting = shared(seat, (Prompt, seat.is_gm), lambda: _prompts(seat))
    every = shared(seat, "parties", lambda: parties(seat)) if waiting else []
    found: list[FollowUp] = []
    fights: list[FollowUp] = []
    for prompt in waiting:
        party = next((each for each in every if each.number == prompt.party_number), every[0])
        is_on = prompt.kind == Prompt.Kind.FIGHT and not prompt.branch
        put_by = is_on and prompt.fight is not None and prompt.fight.paused
        if not put_by and (prompt.kind == Prompt.Kind.ROW or not prompts.is_spent(seat, prompt)):
            one = _KINDS[prompt.kind](seat, prompt, party)
            if is_on and delve and party.number == delve.party.number:
                # A party with nobody standing can neither win nor run. The board ends such a fight.
                if adventuring(seat).any_standing(seat, delve.members):
                    fights.append(one)
            # Until a roll is in, the request's own card says all that there is to say.
            elif one.branches or prompt.kind != Prompt.Kind.SAVE:
                found.append(one)
    answered = {each.ask for each in waiting if each.ask and prompts.branches(each)["else"]}
    failure = _failure(seat, answered, delve.marker.moved if delve else 0) if seat.is_gm else None
    return FollowUps(found, fights, failure)


def _save(seat: Seat, prompt: Prompt, party: Party) -> FollowUp:
    results, found = prompts.results(seat, prompt.ask), []
    for branch, verb in (("else", "failed"), ("then", "passed")):
        who = [it.character for it in results if it.success == (branch == "then") and not it.dealt]
        if who and prompts.branches(prompt)[branch]:
            found.append(_branch(seat, prompt, branch, f"{listed(who)} {verb}:"))
    rolling = adventuring(seat).still_rolling(seat, prompt.ask)
    return FollowUp(prompt, party, f"Waiting for {listed(rolling)}." if rolling else "", found)


def _fight(seat: Seat, prompt: Prompt, party: Party) -> FollowUp:
    if prompt.branch:
        return _settled(seat, prompt, party, "Won:", "Fled:")
    leads = {"then": "End it as won:", "else": "Run away:"}
    return FollowUp(
        prompt, party, "", [_branch(seat, prompt, branch, lead) for branch, lead in leads.items()]
    )


def _toll(seat: Seat, prompt: Prompt, party: Party) -> FollowUp:
    if prompt.branch:
        return _settled(seat, prompt, party, "Paid:", "Not paid:")
    return FollowUp(
        prompt, party, payers=[it for it in living(seat, party) if controls(seat, it)], asking=True
    )


def _settled(seat: Seat, prompt: Prompt, party: Party, then: str, otherwise: str) -> FollowUp:
    lead = then if prompt.branch == "then" else otherwise
    return FollowUp(prompt, party, _elsewhere(seat, prompt), [_branch(seat, prompt, prompt.branch, lead)])


def _elsewhere(seat: Seat, prompt: Prompt) -> str:
    """Its room, if the party has moved on from there."""
    marker = next((each for each in markers(seat) if each.party_number == prompt.party_number), None)
    if (
        not (marker and prompt.room and prompt.room.run_id == marker.run_id)
        or marker.place == prompt.room.place
    ):
        return ""
    return f"Back in {load(marker.run.adventure).by_number[prompt.room.place]}."


def _row(seat: Seat, prompt: Prompt, party: Party) -> FollowUp:
    url = address("row_cue", seat.campaign.pk, prompt.pk)

    def button(cue: Cue) -> str:
        if cue.key in prompt.done:
            return buttons.inert(cue)
        return buttons.button(url, cue.steps, buttons.forecast(seat, party.number, cue.steps), cue=cue.key)

    marker = next((each for each in markers(seat) if each.party_number == party.number), None)
    adventure = Delve(seat, party, marker).adventure if marker else None
    return FollowUp(
        prompt, party, row=buttons.GmText(seat, scope_of(seat, adventure), button).draw(prompt.text)
    )


def _branch(seat: Seat, prompt: Prompt, branch: str, lead: str) -> Branch:
    url, steps = address("follow_prompt", seat.campaign.pk, prompt.pk), prompts.branches(prompt)[branch]
    if not steps:
        return Branch("", buttons.plain(url, lead.rstrip(":"), branch=branch))
    return Branch(
        lead, buttons.button(url, steps, buttons.forecast(seat, prompt.party_number, steps), branch=branch)
    )


def _failure(seat: Seat, answered: set[int], since: int) -> Failure | None:
    """It is on offer until another save is made, or the party moves on."""
    ask = next(iter(_latest_ask(seat)), 0)
    if not ask or ask in answered or ask // ASKS_PER_EVENT < since:
        return None
    failed = [
        each for each in prompts.results(seat, ask) if not (each.success or each.dealt or each.character.dead)
    ]
    if not failed:
        return None
    game, who = adventuring(seat), [each.character for each in failed]
    return Failure(
        ask, failed[0].label, listed(who), [each.pk for each in who], game.usual_harms, game.harm_route
    )


@seated
def _latest_ask(seat: Seat) -> QuerySet[SaveResult, int]:
    return SaveResult.objects.filter(campaign=seat.campaign).order_by("-pk").values_list("ask", flat=True)[:1]


_prompts = seated(access.prompts)
_KINDS = {"save": _save, "fight": _fight, "pay": _toll, "row": _row}
