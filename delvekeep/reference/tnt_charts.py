"""The tables of Tunnels & Trolls, drawn from the Book and the functions that play it."""

from collections.abc import Callable
from functools import partial

from campaign.templatetags.ui import percent, signed
from delvekeep.reference.charts import Chart, Row, entry_row, listed
from rules import tnt
from rules.dice.odds import save_chance
from rules.money import format_money
from rules.tnt import Book, Item, standard_book
from rules.tnt.attributes import adds_for
from rules.tnt.combat.scores import SHORT_RANGE, SIZE_PENALTIES, range_penalty
from rules.tnt.crafting import TRADES
from rules.tnt.entries import Dose, Patron
from rules.tnt.levels import edges_at_level, xp_for_level
from rules.tnt.origins import motivations
from rules.tnt.powers.composition import KINDS
from rules.tnt.powers.schema import Part, Power
from rules.tnt.powers.sizes import duration_in_words, range_in_words
from rules.tnt.resurrection import temple_price
from rules.tnt.saves import DIFFICULTIES
from rules.tnt.wares import item_price

_ADDS = (-3, 0, 3, 6, 10, 15)
_SCORES = (3, 6, 8, 9, 12, 13, 16, 20, 30)
_POWERS = range(1, 6)
_GP = partial(format_money, unit=False)
_WARE = ("GP", "Weight")
_UNITS = {
    "damage": "damage",
    "heal": "healed",
    "combat": "in combat",
    "armour": "armour",
    "raise": "points gained",
    "lower": "points lost",
    "rearrange": "points moved",
    "summon": "MR",
    "store": "weight",
    "create": "GP",
    "transmute": "cubic yards",
    "portal": "square feet",
    "wall": "damage withstood in one blow",
    "harming ground": "damage a round",
    "healing ground": "healed a round",
}


def adds(book: Book) -> Chart:
    row = Row("Adds", tuple(signed(adds_for(score)) for score in _SCORES))
    return Chart("Adds for some scores", ("Score", *map(str, _SCORES)), [row])


def races(book: Book) -> Chart:
    rows = [
        entry_row(
            race,
            standard_book().races,
            listed(race.raises, " or "),
            listed(race.lowers, " or "),
            listed(race.abilities),
            race.points_per_level,
        )
        for race in book.races
    ]
    return Chart("The races", ("Race", "Raises", "Lowers", "Abilities", "Free points a level"), rows)


def classes(book: Book) -> Chart:
    rows = [
        entry_row(
            each,
            standard_book().classes,
            listed(each.primary),
            listed(each.secondary),
            (each.magic.capitalize() or "–") + (f", cost × {each.cost_factor}" * (each.cost_factor > 1)),
            each.melee_per_level,
        )
        for each in book.classes
    ]
    return Chart("The classes", ("Class", "Primary", "Secondary", "Magic", "Melee adds a level"), rows)


def reasons(book: Book) -> Chart:
    rows = []
    for each in motivations():
        dice = each.first if each.first == each.last else f"{each.first}–{each.last}"
        rows.append(Row(each.name, (dice,), each.description))
    return Chart("The motivations", ("Motivation", "Dice"), rows)


def levels(book: Book) -> Chart:
    rows = [Row(f"Level {n}", (f"{xp_for_level(n):,}", edges_at_level(n))) for n in range(1, 31)]
    return Chart("XP for each level", ("Level", "XP", "Edges"), rows)


def edges(book: Book) -> Chart:
    rows = [entry_row(edge, standard_book().edges, edge.ranks) for edge in book.edges]
    return Chart("The Edges", ("Edge", "Ranks"), rows)


def difficulties(book: Book) -> Chart:
    rows = [
        Row(name, (target, *(percent(save_chance(each, target)) for each in _ADDS)))
        for name, target in DIFFICULTIES.items()
    ]
    return Chart("The chance to pass", ("Difficulty", "Target", *(f"Adds {signed(n)}" for n in _ADDS)), rows)


def resurrections(book: Book) -> Chart:
    prices = [temple_price(number) for number in range(1, 11)]
    rows = [Row(f"Return {price.number}", (_GP(price.gold), f"{price.xp:,}")) for price in prices]
    return Chart("A temple's prices", ("Return", "GP", "XP"), rows)


def range_bands(book: Book) -> Chart:
    reach = 100
    limits = {
        SHORT_RANGE: f"{SHORT_RANGE} yards",
        25: "¼ of the range",
        50: "½ of the range",
        reach: "The range",
    }
    rows = [
        Row(line.source, (limit, signed(line.amount)))
        for yards, limit in limits.items()
        if (line := range_penalty(yards, reach))
    ]
    notes = ("A limb, or someone in part cover.", "A hand, an eye, or someone in full cover.")
    sizes = zip(SIZE_PENALTIES.values(), notes, strict=True)
    rows += [Row(line.source, ("–", signed(line.amount)), note) for line, note in sizes]
    return Chart("Range and size", ("Shot", "Up to", "Penalty"), rows)


def _ware(ware: tnt.Ware, *cells: object) -> Row:
    return entry_row(ware, standard_book().items, *cells, _GP(ware.cost), ware.weight)


def weapons(book: Book) -> Chart:
    rows = []
    for each in book.wares(tnt.Weapon):
        bonus = each.two_handed_bonus
        dice = f"{each.dice}d or {each.dice + bonus}d" if bonus else f"{each.dice}d"
        rows.append(_ware(each, each.kind, each.family, dice, each.range))
    return Chart("The weapons", ("Weapon", "Kind", "Family", "Dice", "Yards thrown", *_WARE), rows)


def missile_weapons(book: Book) -> Chart:
    rows = [_ware(each, each.family, f"{each.dice}d", each.range) for each in book.wares(tnt.RangedWeapon)]
    return Chart("The weapons", ("Weapon", "Family", "Dice", "Yards", *_WARE), rows)


def ammunition(book: Book) -> Chart:
    rows = [_ware(each, each.shots) for each in book.wares(tnt.Ammunition)]
    return Chart("Ammunition", ("Item", "Shots", *_WARE), rows)


def armour(book: Book) -> Chart:
    rows = [_ware(suit, suit.hits, "–") for suit in book.wares(tnt.Armour)]
    rows += [
        _ware(each, each.hits, f"+{each.dice}d" if each.dice else "–") for each in book.wares(tnt.Shield)
    ]
    return Chart("Suits and shields", ("Armour", "Hits", "Dice", *_WARE), rows)


def gear(book: Book) -> Chart:
    rows = [_ware(each) for each in book.wares(tnt.Gear) if not isinstance(each, Dose)]
    return Chart("Supplies", ("Item", *_WARE), rows)


def kits(book: Book) -> Chart:
    printed = standard_book().items
    rows = [entry_row(kit, printed, _GP(kit.cost), note=listed(kit.contents)) for kit in book.wares(tnt.Kit)]
    return Chart("What a kit holds", ("Kit", "GP"), rows)


def poisons(book: Book) -> Chart:
    rows = [_ware(dose, f"{dose.dice}d", dose.ranger_level) for dose in book.wares(Dose)]
    return Chart("The doses", ("Dose", "Dice", "Level to brew", *_WARE), rows)


def magic_items(book: Book) -> Chart:
    rows = []
    for each in book.wares(tnt.MagicItem):
        prices = [_GP(item_price(Item(item=each.name, power=power), book)) for power in _POWERS]
        rows.append(entry_row(each, standard_book().items, *prices))
    return Chart("Prices in GP", ("Item", *(f"Power {power}" for power in _POWERS)), rows)


def trades(book: Book) -> Chart:
    rows = [Row(trade.name, (listed(trade.classes), trade.edge)) for trade in TRADES]
    return Chart("The crafts", ("Craft", "Classes", "Edge"), rows)


def _size(part: Part, power: Power) -> str:
    if "basis" not in KINDS[part.kind][1] or (part.kind == "judged" and not part.unit):
        return ""
    basis: str = power.might_attribute if part.basis == "might" else part.basis
    unit = part.unit or _UNITS.get(part.kind, "")
    if part.flat:
        return f"{part.flat * part.factor:,} {unit}".strip()
    if part.factor > 1:
        basis = f"{part.factor} × " + (f"({basis})" if "+" in basis else basis)
    return f"{basis} {unit}".strip()


def _sizes(power: Power) -> list[str]:
    crowd = f"{power.might_attribute} targets" if power.targets == "might" else ""
    return [size for size in (*(_size(part, power) for part in power.parts), crowd) if size]


def powers(source: str, title: str, book: Book) -> Chart:
    rows = [
        entry_row(
            power,
            standard_book().powers,
            f"{power.cost}{' a level' * power.cost_per_level}{', ritual' * power.ritual}",
            listed(_sizes(power)),
            range_in_words(power),
            duration_in_words(power),
            power.save or "–",
        )
        for power in book.powers
        if source in power.lists
    ]
    return Chart(title, ("Power", "ESS", "Size", "Range", "Lasts", "Save"), rows)


def _terms(patron: Patron, book: Book) -> list[str]:
    offered = book.powers.names
    return [listed(name for name in names if name in offered) for names in (patron.cheap, patron.dear)]


def gods(book: Book) -> Chart:
    printed = standard_book().gods
    rows = [entry_row(god, printed, god.people, god.list, *_terms(god, book)) for god in book.gods]
    return Chart("The gods", ("God", "People", "List", "Half cost", "Double cost"), rows)


def orders(book: Book) -> Chart:
    rows = [entry_row(order, standard_book().orders, *_terms(order, book)) for order in book.orders]
    return Chart("The orders", ("Order", "Half cost", "Double cost"), rows)


CHARTS: dict[str, Callable[[Book], Chart]] = {
    "adds": adds,
    "races": races,
    "classes": classes,
    "motivations": reasons,
    "levels": levels,
    "edges": edges,
    "difficulties": difficulties,
    "resurrections": resurrections,
    "range_bands": range_bands,
    "weapons": weapons,
    "missile_weapons": missile_weapons,
    "ammunition": ammunition,
    "armour": armour,
    "gear": gear,
    "kits": kits,
    "poisons": poisons,
    "magic_items": magic_items,
    "trades": trades,
    "spells": partial(powers, "spells", "The spells"),
    "good_miracles": partial(powers, "good", "Good miracles"),
    "evil_miracles": partial(powers, "evil", "Evil miracles"),
    "gods": gods,
    "orders": orders,
}
