"""Copies from another campaign, for a run with no GM. The caller has checked that its actor may have them."""

from collections.abc import Callable
from dataclasses import dataclass

from django.db.models import Model

from accounts.models import User
from adventures.models import Adventure
from adventures.narrator.likeness import ON_MARKS, columns_of, likeness_of, new_effect, new_item, shifted
from adventures.narrator.props import Props, copy_picture_file
from adventures.narrator.starting import create_solo
from campaign.book_actions import SECRET, publish
from campaign.engine.context import ActionContext, players_only
from campaign.log.lines import GMS
from campaign.models import Campaign, Homebrew, Options
from characters.models import Character, Death, Effect, Item, LevelUp, PointGrant, Purse, XpEntry
from religions.models import Resurrection

# What of its history comes too, and the columns that mean something only at home.
_HISTORY: dict[type[Model], tuple[str, ...]] = {
    XpEntry: ("event_number",),
    PointGrant: ("event_number",),
    LevelUp: (),
    Death: (),
    Resurrection: ("debt",),
}


@dataclass(frozen=True)
class Copy:
    """The ids of the original's items and effects, by those of their copies."""

    character: Character
    items: dict[int, int]
    effects: dict[int, int]


def copy_character(act: ActionContext, original: Character) -> Character:
    """Played by the actor. Its campaign's homebrew does not come with it: see `copy_open_entries`."""
    return traced_copy(act, original).character


@players_only
def traced_copy(act: ActionContext, original: Character) -> Copy:
    likeness, now = likeness_of(original), act.now
    purse = Purse(gold=likeness["gold"])
    purse.save()
    character = Character(purse=purse, player=act.seat.user, **shifted(likeness["sheet"], now))
    if character.portrait and not copy_picture_file(
        original.campaign_id, act.campaign.pk, character.portrait
    ):
        character.portrait = ""
    character.save()
    items = {each["id"]: new_item(each, purse, now) for each in likeness["items"]}
    Item.save_new(list(items.values()))
    marks: dict[int, int] = {}
    for each in likeness["items"]:
        if each["mark"] is not None:
            item = items[each["id"]]
            item.mark = marks.setdefault(each["mark"], item.pk)
            item.save()
    ids = {old: item.pk for old, item in items.items()}
    effects = {
        it["id"]: new_effect(it, character, now, (marks if it["part"] in ON_MARKS else ids).get(it["source"]))
        for it in likeness["effects"]
    }
    Effect.save_new(list(effects.values()))
    _copy_history(original, character)
    player = str(act.seat.membership)
    act.say("character", f"{character} joins, played by {player}.", character, data={"player": player})
    return Copy(
        character, {new: old for old, new in ids.items()}, {it.pk: old for old, it in effects.items()}
    )


def _copy_history(original: Character, character: Character) -> None:
    for model, unwanted in _HISTORY.items():
        rows = columns_of(
            model._default_manager.filter(character=original.pk), "id", "character_id", *unwanted
        )
        model.save_new([model(character=character, **each) for each in rows])  # type: ignore[attr-defined]


def copy_book(act: ActionContext, home_id: int) -> None:
    """Homebrew and house rules. Players see no more of them than they do at home."""
    copy_house_rules(act, home_id)
    _copy_entries(act, home_id, ())


def copy_house_rules(act: ActionContext, home_id: int) -> None:
    options = act.campaign.options
    rules = Options.objects.filter(campaign=home_id).values_list("house_rules", flat=True).get()
    if rules != options.house_rules:
        options.house_rules = rules
        options.save()
        vars(act.seat).pop("book", None)
        act.say("setting", "The house rules are copied.", to=GMS)


def copy_open_entries(act: ActionContext, home_id: int) -> None:
    """The homebrew that players see, for a character who is brought. An entry that is here already stays."""
    _copy_entries(act, home_id, tuple(SECRET))


def _copy_entries(act: ActionContext, home_id: int, without: tuple[str, ...]) -> None:
    had = set(Homebrew.objects.filter(campaign=act.campaign).values_list("table", "name"))
    found = columns_of(Homebrew.objects.filter(campaign=home_id).exclude(table__in=without), "id")
    if rows := [Homebrew(**each) for each in found if (each["table"], each["name"]) not in had]:
        publish(act, *rows)
        act.say("homebrew", "Homebrew is copied.", to=GMS)


def create_solo_of(
    player: User,
    row: Adventure,
    then: Callable[[ActionContext], object] = lambda act: None,
    **columns: object,
) -> Campaign:
    """As `create_solo`, for a campaign's adventure, with its Book and all that its cues need."""
    props = Props(row)

    def furnish(act: ActionContext) -> Adventure:
        copy_book(act, row.campaign_id)
        return props.set_out(act)

    return create_solo(player, props.home.game.key, props.adventure, then, furnish, **columns)
