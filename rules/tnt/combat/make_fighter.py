"""Making a fighter of a character or a creature."""

from collections.abc import Collection
from dataclasses import replace

from rules.explain import Line, Number
from rules.tnt.arms import Edges, Missile, edge_line, melee_roll, missile_with
from rules.tnt.beings import work_out
from rules.tnt.book import Book
from rules.tnt.combat.declarations import Carried, Declaration
from rules.tnt.combat.fighters import Fighter, Shot, Side
from rules.tnt.effects import effect_lines
from rules.tnt.entries import RangedWeapon, Weapon
from rules.tnt.gear import Loadout, ammunition_left, is_carried, sort_gear
from rules.tnt.sheet import Sheet, edges_of
from rules.tnt.values import Creature, Hero, Where
from rules.tnt.view import View


def fighter_for(
    id: int,
    being: Hero | Creature,
    side: Side,
    book: Book,
    *,
    name: str = "",
    view: View | None = None,
    declaration: Declaration | None = None,
    carried: Carried | None = None,
    conditions: Collection[str] = (),
    tags: Collection[str] = (),
    poisoned: bool = False,
    casts: bool = False,
    shoots: int = 0,
) -> Fighter:
    """Give `view` if it is worked out already. `casts` and `shoots` (a range in yards) are for creatures."""
    view = view or work_out(being, book)
    fighter = Fighter(
        id,
        name or being.name,
        side,
        view,
        declaration=declaration or Declaration(),
        carried=carried or Carried(),
        conditions=frozenset(conditions),
        tags=frozenset(tags),
        poisoned=poisoned,
        casts=casts,
        warded=(being, book) if any(effect.against for effect in being.effects) else None,
    )
    if isinstance(being, Hero) and isinstance(view, Sheet):
        return _armed(fighter, being, view, book)
    if shoots:
        missile = Missile("Missiles", view.melee, Number.of("Range", shoots), thrown=False)
        return replace(fighter, shots=(Shot(missile),))
    return fighter


def keeps_back(being: Hero | Creature, book: Book) -> bool:
    """Whether it is a Wizard, under whatever name the campaign has given that class."""
    calling = book.classes.find(being.character_class) if isinstance(being, Hero) else None
    return calling is not None and calling == book.classes.find("Wizard")


def _armed(fighter: Fighter, hero: Hero, sheet: Sheet, book: Book) -> Fighter:
    loadout = sort_gear(hero.items, book)
    edges = edges_of(hero, book)
    calling = book.classes.find(hero.character_class)
    return replace(
        fighter,
        at_back=keeps_back(hero, book),
        casts=fighter.casts or bool(calling and calling.magic),
        shots=_shots(hero, sheet, loadout, edges),
        bodyguard=any(edge.name == "Bodyguard" for _, edge in edges),
        polearm=any(isinstance(ware, Weapon) and ware.kind == "polearm" for _, ware in loadout.held),
        hands_free=not loadout.held,
        unarmed=melee_roll(Loadout(), edges, sheet.melee_adds, sheet.bonuses, {}),
    )


def _shots(hero: Hero, sheet: Sheet, loadout: Loadout, edges: Edges) -> tuple[Shot, ...]:
    """Whatever is in hand, on the belt or slung, the readiest first."""
    shots: dict[str, Shot] = {}
    effects = effect_lines(hero.effects)
    for item, ware in loadout.owned:
        ready = item.where in (Where.WIELDED, Where.WORN)
        if ready and isinstance(ware, Weapon | RangedWeapon) and ware.range:
            missile = missile_with(item, ware, edges, sheet.missile_adds, sheet.bonuses, effects)
            shots.setdefault(item.label, Shot(missile, _left(missile, hero, loadout), _rapid(missile, edges)))
    readiest = sheet.missile.weapon if sheet.missile else ""
    return tuple(sorted(shots.values(), key=lambda shot: shot.key != readiest))


def _left(missile: Missile, hero: Hero, loadout: Loadout) -> int:
    if not missile.thrown:
        return ammunition_left(loadout, missile.ammunition, hero.pack_dropped)
    at_hand = (item for item, _ in loadout.owned if is_carried(item, hero.pack_dropped))
    return sum(item.quantity for item in at_hand if item.label == missile.weapon)


def _rapid(missile: Missile, edges: Edges) -> Line | None:
    wanted = "Quick Throw" if missile.thrown else "Snap Shot" if missile.family == "bows" else ""
    return next((edge_line(pick, edge) for pick, edge in edges if edge.name == wanted), None)
