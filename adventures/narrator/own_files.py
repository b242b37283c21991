"""A run of a file that its player brings."""

from collections.abc import Callable
from functools import partial

from django.db import transaction

from accounts.models import User
from adventures.files.actions import add_file
from adventures.files.reading import AdventureFile
from adventures.models import Solo
from adventures.narrator.discarding import discard
from adventures.narrator.endless import PLAN
from adventures.narrator.solos import NARRATOR
from campaign.actions import create_narrated
from campaign.engine.context import ActionContext
from campaign.engine.perform import perform
from campaign.models import Campaign

FILE = "file"


def create_from_file(player: User, game: str, file: AdventureFile, **columns: object) -> Campaign:
    """Its pictures and homebrew are slow work, so this is no one transaction. A refusal leaves no run."""
    with transaction.atomic():
        campaign = create_narrated(player, file.adventure.title, game)
    is_plan = not file.companion.places and all(place.floor for place in file.adventure.places)

    def prepare(act: ActionContext) -> None:
        row, _ = add_file(act, FILE, lambda: file)
        Solo(adventure=row, leader=player, source=PLAN if is_plan else FILE, **columns).save()

    try:
        perform(player, campaign.pk, partial(_as_narrator, step=prepare))
    except Exception:
        discard(campaign.pk)
        raise
    return campaign


def _as_narrator(act: ActionContext, step: Callable[[ActionContext], object]) -> None:
    """And so is each further step that it asks for."""
    with act.as_agent(NARRATOR):
        step(act)
    if act.then:
        act.then = partial(_as_narrator, step=act.then)
