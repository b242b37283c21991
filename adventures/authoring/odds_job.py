"""Keeping an adventure's odds up to date. It has one job at a time, and only once someone looks."""

import hashlib
import json
from typing import Any

from django.http import Http404
from django.utils.module_loading import import_string

from adventures.authoring.lineups import members
from adventures.models import Adventure, KeptOdds, RandomTable
from adventures.narrator.likeness import columns_of, likeness_of
from adventures.narrator.solos import NARRATOR
from campaign.access import Seat, seat_at
from campaign.engine.context import ActionContext, gm_only
from combat.models import Encounter, MonsterGroup
from plumbing.jobs.queue import enqueue
from plumbing.models import Job
from rules.errors import RuleError

KIND = "adventure_odds"
# It loads NumPy, which a server does not need at its start.
_SIMULATE = "adventures.authoring.simulating.figures_of"


def kept_odds(row: Adventure) -> KeptOdds | None:
    return KeptOdds.objects.filter(campaign=row.campaign_id, adventure_id=row.pk).first()


def job_of(kept: KeptOdds) -> Job | None:
    """One that is under way, or has failed."""
    return Job.objects.filter(pk=kept.job_id, kind=KIND).exclude(state=Job.State.DONE).first()


def basis_of(seat: Seat, row: Adventure, kept: KeptOdds) -> str:
    """It changes with anything that could change the odds."""
    options = seat.campaign.options
    facts = [
        [row.edition, options.edition, options.house_rules, kept.rolled],
        [likeness_of(each) for each in members(seat, kept)],
        columns_of(RandomTable.objects.filter(campaign=seat.campaign, adventure=None)),
        columns_of(Encounter.objects.filter(campaign=seat.campaign)),
        columns_of(MonsterGroup.objects.filter(campaign=seat.campaign)),
    ]
    return hashlib.sha256(json.dumps(facts, sort_keys=True, default=str).encode()).hexdigest()


@gm_only
def choose(act: ActionContext, row: Adventure, characters: list[int], rolled: list[str]) -> None:
    kept = kept_odds(row) or KeptOdds(campaign=act.campaign, adventure_id=row.pk)
    if (kept.characters, kept.rolled) != (characters, rolled):
        kept.characters, kept.rolled, kept.basis, kept.figures, kept.problem = characters, rolled, "", {}, ""
        kept.save()
    renew(act, row)


@gm_only
def renew(act: ActionContext, row: Adventure) -> None:
    """A job reads everything when it starts, so one that still waits covers any later change."""
    kept = kept_odds(row)
    if kept is None or ((job := job_of(kept)) and not job.finished):
        return
    if kept.basis != basis_of(act.seat, row, kept):
        title, user = f"The odds of “{row}”", act.seat.account
        job = enqueue(KIND, {"odds": kept.pk}, asked_by=user, campaign_id=row.campaign_id, title=title)
        KeptOdds.objects.filter(pk=kept.pk).update(job_id=job.pk)


def run(job: Job) -> None:
    """The basis is taken first, so a change while it works leaves the result out of date, and not wrong."""
    kept = KeptOdds.objects.filter(pk=job.arguments["odds"]).first()
    row = kept and Adventure.objects.filter(pk=kept.adventure_id, campaign__deleted_at=None).first()
    if not (kept and row):
        return
    try:
        seat = seat_at(NARRATOR, row.campaign_id)
        outcome: dict[str, Any] = {"basis": basis_of(seat, row, kept), "figures": {}, "problem": ""}
        outcome["figures"] = import_string(_SIMULATE)(seat, row, kept, job)
    except RuleError as error:
        outcome["problem"] = str(error)
    except Http404:
        return
    KeptOdds.objects.filter(pk=kept.pk, characters=kept.characters, rolled=kept.rolled).update(**outcome)
