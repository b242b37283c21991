"""What holds back an undo or a redo, beyond the Events that rest on it.

A player's needs approval if it would give what an edit could not. Taking back a trade gives nothing: the gold
returns and the goods go.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from django.db.models import Q

from campaign.engine.context import ActionContext
from campaign.engine.recording import Columns, RowImage, untracked_reads
from campaign.engine.refusal import Refusal
from campaign.log.lines import visible
from campaign.models import Event, EventDependency
from characters import access
from characters.models import Character, Item
from characters.models.requests import Change
from characters.roster import actions as roster
from characters.sheet import edits
from rules.pool import Health
from rules.tnt import sets

# Events of these kinds are edits, so whatever else they changed was no price.
_BY_HAND = ("edit", "harm", "heal", "xp")
# A change in one of these is the other side of a bargain: a level for its gains, or a life for its XP.
_BARGAINS = ("level_taken", "attribute_points", "skill_points", "dead")


@dataclass
class _Result:
    """What a flip would come to."""

    changes: dict[int, Change] = field(default_factory=lambda: defaultdict(Change))
    gold: Counter[int] = field(default_factory=Counter)
    pieces: Counter[str] = field(default_factory=Counter)
    better_gear: bool = False
    # By character: +1 for coming into the campaign or ceasing to wait, and -1 for the reverse of each.
    admitted: Counter[int] = field(default_factory=Counter)
    paid: bool = False

    @property
    def goods(self) -> bool:
        return self.better_gear or any(count > 0 for count in self.pieces.values())

    @property
    def gives(self) -> bool:
        return self.goods or self.gold.total() > 0 or any(map(_gains, self.changes.values()))

    @property
    def costs(self) -> bool:
        wounds = any(by > 0 for each in self.changes.values() for by in each.get("lost", {}).values())
        return self.paid or wounds or self.gold.total() < 0 or any(by < 0 for by in self.pieces.values())


def hold_back(act: ActionContext, kind: str, targets: Sequence[Event], writes: Sequence[RowImage]) -> bool:
    """Turn the flip into a request, or refuse it if no edit could do the same. False lets it through."""
    _check_players(act, kind, writes)
    if not edits.must_ask(act.seat):
        return False
    result = _result(writes)
    if any(count > 0 for count in result.admitted.values()):
        raise Refusal(f"A new character needs the GM's approval. Ask the GM to {kind} that.")
    by_hand = all(target.kind in _BY_HAND for target in targets)
    if not result.gives or (result.costs and not by_hand and not _settings_changed_since(act, targets)):
        return False
    with untracked_reads():
        everyone = access.everyone(act.seat)
        purses = {*result.gold, *_purses_of_items(writes)}
        owners = list(everyone.filter(Q(pk__in=list(result.changes)) | Q(purse__in=purses)))
    if owners and not any(edits.needs_approval(act.seat, each) for each in owners):
        return False
    if len(owners) != 1 or not by_hand or result.goods or not access.controls(act.seat, owners[0]):
        raise Refusal(f"What that would give back needs the GM's approval. Ask the GM to {kind} it.")
    _ask(act, kind, targets[0], owners[0], result)
    return True


def _check_players(act: ActionContext, kind: str, writes: Sequence[RowImage]) -> None:
    """Seats change outside undo, so an image may name someone who has since lost theirs."""
    written: dict[int, Columns] = {}
    for image in writes:
        if image["model"] == "characters.character":
            pk, after = image["pk"], image["after"]
            written[pk] = written.get(pk, {}) | after if after else {}
    for pk, columns in written.items():
        named = {name: columns[name] for name in ("borrower_id", "player_id") if columns.get(name)}
        gone = {name: user for name, user in named.items() if user not in roster.players(act.seat)}
        if not gone:
            continue
        # A character keeps a player who has gone, so one that is only brought back changes no hands.
        brought_back = {"name": columns.get("name"), "player_id": columns.get("player_id")}
        now = Character.objects.filter(pk=pk).values("name", "player_id").first() or brought_back
        if gone != {"player_id": now["player_id"]}:
            verb = "lend" if "borrower_id" in gone else "give"
            raise Refusal(f"To {kind} that would {verb} {now['name']} to someone who no longer plays here.")


def _ask(act: ActionContext, kind: str, target: Event, character: Character, result: _Result) -> None:
    change = result.changes[character.pk]
    if gold := result.gold[character.purse_id]:
        change["gold"] = gold
    deed = next((line["text"] for line in visible(target.lines, act.seat)), "")
    edits.ask(act, character, change, f"To {kind}: {deed}".rstrip(".")[:200])


def _gains(change: Change) -> bool:
    raised = any(by > 0 for by in change.get("scores", {}).values())
    healed = "health" in change or any(by < 0 for by in change.get("lost", {}).values())
    return raised or healed or change.get("xp", 0) > 0


def _settings_changed_since(act: ActionContext, targets: Sequence[Event]) -> bool:
    """If so, what looks like a trade may be an edit from when approval was off."""
    first = min(target.number for target in targets)
    later = Q(number__gt=first) | Q(event__flipped_at__gt=first)
    return EventDependency.objects.filter(later, subject=act.campaign.options.subject, wrote=True).exists()


def _net(writes: Iterable[RowImage]) -> Iterable[RowImage]:
    """One image for each row, from how it is to how it would be."""
    rows: dict[tuple[str, int], RowImage] = {}
    for image in writes:
        row = rows.setdefault((image["model"], image["pk"]), image.copy())
        if row["before"] is not None:
            row["before"] = {**(image["before"] or {}), **row["before"]}
        row["after"] = image["after"] and {**(row["after"] or {}), **image["after"]}
    return (row for row in rows.values() if row["before"] != row["after"])


def _result(writes: Sequence[RowImage]) -> _Result:
    result = _Result()
    for image in _net(writes):
        pk, before, after = image["pk"], image["before"] or {}, image["after"] or {}
        match image["model"]:
            case "characters.character":
                _add_character(result, pk, before, after)
            case "characters.purse" if before and after:
                result.gold[pk] += after["gold"] - before["gold"]
            case "characters.item":
                _add_item(result, pk, before, after)
            case "characters.changerequest":
                for columns, sign in ((before, 1), (after, -1)):
                    if "arrival" in columns.get("change", ()) and "character_id" in columns:
                        result.admitted[columns["character_id"]] += sign
            case _:
                result.paid = True
    return result


def _add_character(result: _Result, pk: int, before: Columns, after: Columns) -> None:
    if not (before and after):
        if (before or after)["mr"] is None:
            result.admitted[pk] += 1 if after else -1
        result.paid = True
        return
    if "dismissed" in after:
        result.admitted[pk] += before["dismissed"] - after["dismissed"]
    result.paid |= any(before.get(name) != after.get(name) for name in _BARGAINS)
    if xp := after.get("xp", 0) - before.get("xp", 0):
        result.changes[pk]["xp"] = xp
    if scores := _differences(before.get("attributes", {}), after.get("attributes", {})):
        result.changes[pk]["scores"] = scores
    if lost := _differences(before.get("lost", {}), after.get("lost", {})):
        result.changes[pk]["lost"] = lost
    if after.get("health") and Health(after["health"]).is_better_than(Health(before["health"])):
        result.changes[pk]["health"] = after["health"]


def _add_item(result: _Result, pk: int, before: Columns, after: Columns) -> None:
    if before and after:
        stored = Item.objects.filter(pk=pk).values()[0]
        before, after = {**stored, **before}, {**stored, **after}
        more_skills = bool(set(after["skills"]) - set(before["skills"]))
        result.better_gear |= more_skills or after["grade"] > before["grade"]
        result.paid |= after["plus"] != before["plus"]
    for columns, sign in ((before, -1), (after, 1)):
        if columns:
            pieces = sets.opened(Item(**columns).value)
            # Dice-pool gear may be renamed, and is still the same thing.
            result.pieces["" if columns["grade"] else pieces.item] += sign * pieces.quantity


def _purses_of_items(writes: Iterable[RowImage]) -> set[int]:
    items = [image for image in writes if image["model"] == "characters.item"]
    stored = Item.objects.filter(pk__in=[image["pk"] for image in items]).values_list("purse", flat=True)
    return {*stored, *((image["after"] or {}).get("purse_id", 0) for image in items)}


def _differences(before: dict[str, int], after: dict[str, int]) -> dict[str, int]:
    return {name: by for name in before | after if (by := after.get(name, 0) - before.get(name, 0))}
