"""Keeping a character that waits for approval apart from the rest of the game, whatever the action."""

from django.apps import apps

from campaign.engine.context import ActionContext
from campaign.engine.recording import Recorder, RowImage
from campaign.models import GameRow, subject
from characters.gear.reach import must_be_admitted
from characters.models import Character, Purse, Standing


def keep_apart(act: ActionContext) -> None:
    """A player's action that involves such a character may change nothing but that character.

    One that waits is never at the table, so most actions cost no query here.
    """
    recorder = act.recorder
    characters = (row for row in recorder.rows.values() if isinstance(row, Character))
    away = [each for each in characters if each.standing != Standing.ACTIVE]
    if act.seat.is_gm or not away:
        return
    written = [(image, _holders(recorder, image)) for image in recorder.images]
    made = {f"{image['model']}:{image['pk']}" for image in recorder.images if image["before"] is None}
    for character in away:
        own = character.undo_scopes()
        # Time that passes may mend its wounds and end its effects, and that does not involve it.
        involved = character.subject in recorder.acted_for or any(
            holders & own and (image["before"] is None or image["model"] in _GOODS)
            for image, holders in written
        )
        beyond = any(not holders or holders - own for _, holders in written)
        if involved and beyond and character.subject not in made:
            must_be_admitted(character)


_GOODS = ("characters.purse", "characters.item")


def _holders(recorder: Recorder, image: RowImage) -> set[str]:
    """The characters and purses that a written row is, or points to, before or after."""
    model, name = apps.get_model(image["model"]), f"{image['model']}:{image['pk']}"
    row: GameRow | None = recorder.rows.get(name)
    states = [vars(row) if row else {}, image["before"] or {}, image["after"] or {}]
    pointed = {
        subject(field.related_model, columns[field.attname])
        for field in model._meta.concrete_fields
        if field.related_model in (Character, Purse)
        for columns in states
        if columns.get(field.attname)
    }
    return pointed | ({name} if model in (Character, Purse) else set())
