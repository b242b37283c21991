"""Checking declarations again. What has changed is said and stored, so that nothing changes in silence."""

from collections.abc import Iterable
from dataclasses import replace

from campaign.block import Act
from campaign.refusal import Refusal
from combat.actions import deeds, spells
from combat.actions.declarations import as_blast, departed, drop_real_dice
from combat.actions.round_lines import tell_declared
from combat.deeds import Deed, Kind, deed_of
from combat.melee import Melee, melee
from combat.models import Combatant
from combat.wording import Naming, in_words, lapse_in_words
from rules.tnt import combat as rules
from rules.tnt.combat import Declaration


def review_round(act: Act, now: Melee) -> Melee:
    """Before the roll. Returns the fight as it then stands."""
    before = len(act.recorder.images)
    store_lapses(act, now, now.lapses)
    for pk in sorted(now.standing):
        if deed := deed_of(now.combatants[pk]):
            _review_deed(act, now, now.combatants[pk], deed)
    if len(act.recorder.images) > before:
        now = melee(act.seat, now.fight)
    drop_stale_dice(act, now)
    return now


def store_lapses(act: Act, now: Melee, ids: Iterable[int]) -> None:
    """Make the declarations that the board shows for these their own."""
    for pk in sorted(now.lapses.keys() & ids):
        row, said = now.combatants[pk], now.fighters[pk].declaration
        deed = deed_of(row) if said.act == row.declaration.get("act") else None
        if deed and said.act == rules.Act.BLAST:
            deed = replace(deed, people=[now.combatants[each].character_id for each in said.targets])
        _store(row, said, deed)
        _tell(act, now, row, said)


def drop_stale_dice(act: Act, now: Melee) -> None:
    for pk in sorted(filter(now.stale_dice, now.standing)):
        drop_real_dice(act, now.combatants[pk])


def _review_deed(act: Act, now: Melee, row: Combatant, deed: Deed) -> None:
    said, revised = now.fighters[row.pk].declaration, None
    with deeds.attempt(act, row, deed) as people:
        if deed.kind == Kind.SPELL:
            away = departed(row, people)
            if away and len(away) == len(people):
                raise Refusal("Those whom it was for have left the fight.")
            cast, targets = spells.check(act, row, deed, [each for each in people if each not in away])
            said = as_blast(said, cast) if said.act == rules.Act.BLAST else said
            revised = replace(deed, people=[each.pk for each in targets])
        else:
            deeds.check_deed(act, row.character, deed, people)
            revised = deed
    said = said if revised else rules.fallback(said)
    if (said, revised) != (now.fighters[row.pk].declaration, deed):
        _store(row, said, revised)
        if revised is None or len(revised.people) < len(deed.people):
            _tell(act, replace(now, lapses={}), row, said)


def _store(row: Combatant, said: Declaration, deed: Deed | None) -> None:
    """`said` has the circumstances of the whole melee, which are not the row's to keep."""
    own = Declaration.from_json(row.declaration).circumstances
    feat = {"feat": row.declaration["feat"]} if said.stunt and "feat" in row.declaration else {}
    row.declaration = replace(said, **own).to_json() | feat | ({"deed": deed.to_json()} if deed else {})
    row.save()


def _tell(act: Act, now: Melee, row: Combatant, said: Declaration) -> None:
    doing = replace(now.fighters[row.pk], declaration=said)

    def words(name: Naming) -> str:
        instead = f"{row} now {in_words(row, doing, now.combatants, name)}."
        return f"{lapse_in_words(now, row.pk, name)} {instead}".lstrip()

    tell_declared(act, row.character, words)
