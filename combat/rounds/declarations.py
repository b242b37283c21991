"""Saying what a combatant will do. People in a `Declaration` are named by their Combatant's id."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from campaign.access import Seat
from campaign.engine.context import ActionContext, gm_only
from campaign.engine.recording import untracked_reads
from campaign.engine.refusal import Refusal
from characters import access as character_access
from characters.gear import goods
from characters.gear.actions import told
from characters.harm import poison
from characters.harm.effects import of_kind
from characters.lines import tell
from characters.loaded import load_character
from characters.models import Character, EffectKind, Item
from combat import access
from combat.models import Combatant
from combat.rounds.declared_actions import DeclaredAction, Kind
from combat.rounds.lines import step_of, tell_declared
from combat.rounds.melee import Melee, dice_for, fighter_of
from combat.rounds.weapons import coatings_in_use
from combat.rounds.wording import in_words, stale_dice_in_words
from magic import outcomes
from magic.casting.begin import Intent, cast_of, has_a_say, price
from magic.casting.payment import check_payment, must_be_able_to_cast
from magic.items import potions, stones
from rules.names import listed
from rules.tnt import Power, Where
from rules.tnt.combat import CIRCUMSTANCES, CombatAction, Declaration, Fighter, why_not
from rules.tnt.combat.choices import usual_shot
from rules.tnt.powers.casting import powers_known


def declare(
    act: ActionContext,
    combatant: Combatant,
    declaration: Declaration,
    declared: DeclaredAction | None = None,
    feat: str = "",
) -> None:
    """It stands until it is changed. After the roll only a GM may, and the server's dice stay as they fell.

    Only a GM's declaration sets the circumstances. Spells, potions and stones have functions of their own.
    """
    _must_be_open(act, combatant)
    if declared is None and declaration.act in (CombatAction.BLAST, CombatAction.CAST, CombatAction.DRINK):
        raise Refusal("Choose which spell or potion.", "act")
    if not act.seat.is_gm:
        declaration = _troubled(declaration, combatant)
    with untracked_reads():
        rows = {row.pk: row for row in access.combatants(combatant.fight)}
        fighter = fighter_of(act.seat, combatant)
    _check_people(act, combatant, declaration, rows.values())
    _record(act, fighter, rows, declaration, declared, feat)


@gm_only
def declare_for_all(
    act: ActionContext, now: Melee, rows: Iterable[Combatant], declaration: Declaration
) -> None:
    """One declaration that names nobody, for each of these. Their own circumstances stay, beside its."""
    now.fight.mark_read()
    for row in rows:
        _must_be_open(act, row)
        own = {name: True for name in CIRCUMSTANCES if row.declaration.get(name)}
        _record(act, now.fighters[row.pk], now.combatants, Declaration.from_json(declaration.to_json() | own))


def _record(
    act: ActionContext,
    fighter: Fighter,
    rows: Mapping[int, Combatant],
    declaration: Declaration,
    declared: DeclaredAction | None = None,
    feat: str = "",
) -> None:
    combatant = rows[fighter.id]
    if declaration.act == CombatAction.SHOOT and not (declaration.weapon or fighter.monster):
        # Fixed now, so that what leaves their hand is what the declaration named.
        shot = usual_shot(fighter)
        declaration = replace(declaration, weapon=shot.key if shot else "")
    if reason := why_not(fighter, declaration):
        act.forbid("declaration", reason, of=combatant.character)
    declaration = replace(declaration, overruled=bool(reason))
    stored = declaration.to_json() | ({"feat": feat} if feat and declaration.stunt else {})
    if declared:
        by_player = not act.seat.is_gm
        stored["deed"] = replace(declared, overruled=list(act.overruled), by_player=by_player).to_json()
    if combatant.ready and stored == combatant.declaration:
        return
    combatant.declaration, combatant.ready = stored, True
    combatant.save()
    doing, lead = replace(fighter, declaration=declaration), f"Round {combatant.fight.round}: {combatant}"
    if declaration.poison_target:
        coatings = coatings_in_use(load_character(act.seat, combatant.character), doing)
        doing = replace(doing, poisoned=bool(coatings))
    tell_declared(
        act, combatant.character, lambda name: f"{lead} {in_words(combatant, doing, declared, rows, name)}."
    )
    if combatant.typed_for and combatant.typed_for != dice_for(fighter_of(act.seat, combatant)):
        drop_real_dice(act, combatant)
    if "feat" in stored:
        tell(act, combatant.character, "declare", f"{combatant}'s stunt: {feat}")


def free_hands(act: ActionContext, combatant: Combatant) -> None:
    """Sheathe or sling all that it wields."""
    _must_be_open(act, combatant)
    owner = combatant.character
    with told(act, owner) as done:
        if held := list(Item.objects.filter(purse=owner.purse_id, where=Where.WIELDED)):
            done.append(f"puts away {listed(held)}")
        for item in held:
            goods.move_item(item, item.quantity, owner.purse, Where.WORN.value)


def drop_real_dice(act: ActionContext, combatant: Combatant) -> None:
    tell(act, combatant.character, "round", f"{stale_dice_in_words(combatant)} They are set aside.")
    combatant.faces, combatant.typed, combatant.typed_for = [], False, ""
    combatant.save()


def confirm(act: ActionContext, combatant: Combatant) -> None:
    """Ready, with the declaration that stands."""
    _must_be_open(act, combatant)
    if not combatant.ready:
        combatant.ready = True
        combatant.save()
        tell(act, combatant.character, "declare", f"{combatant} is ready for round {combatant.fight.round}.")


def declare_spell(
    act: ActionContext,
    combatant: Combatant,
    intent: Intent,
    targets: Sequence[Character] = (),
    ways: Declaration | None = None,
) -> None:
    """Nothing is paid until the round is applied. `ways` gives the rest, such as staying out."""
    _must_be_open(act, combatant)
    cast = check_spell(act, combatant.character, intent, targets)
    said = replace(_doing(combatant, CombatAction.CAST, ways), spell=cast.power.name)
    people = [each.pk for each in targets]
    declared = DeclaredAction(Kind.SPELL, cast.power.name, people, 0, intent.strength, intent.choices)
    if aimed := blast_targets(combatant, cast.power, targets):
        said = replace(as_blast(said, cast), targets=aimed)
    else:
        must_be_in_reach(act, combatant, targets, "targets")
        for each in departed(combatant, targets):
            raise Refusal(f"{each} has left the fight.", "targets")
        asked = [each.pk for each in targets if has_a_say(act, cast, each, not act.seat.is_gm)]
        declared = replace(declared, times_hurt=combatant.character.times_hurt, asked=asked)
    declare(act, combatant, said, replace(declared, rings=intent.payment.rings, daring=intent.payment.daring))


def blast_targets(caster: Combatant, power: Power, targets: Sequence[Character]) -> tuple[int, ...]:
    """Only a damaging spell on foes in the caster's melee joins the side's total. Any other has none."""
    if not power.damaging:
        return ()
    with untracked_reads():
        near = access.fighting(caster.fight).filter(melee=caster.melee).exclude(side=caster.side)
        foes = {row.character_id: row.pk for row in near}
    aimed = tuple(foes[each.pk] for each in targets if each.pk in foes)
    return aimed if len(aimed) == len(targets) else ()


def as_caster(
    seat: Seat, place: Combatant, power: Power, targets: Sequence[Character], stay_out: bool
) -> Fighter:
    """As it would be with this spell declared, for a preview. No targets are taken to be foes."""
    fighter = fighter_of(seat, place)
    blasts = blast_targets(place, power, targets) if targets else power.damaging
    doing = CombatAction.BLAST if blasts else CombatAction.CAST
    said = Declaration(doing, stay_out=stay_out, **fighter.declaration.circumstances)
    return replace(fighter, declaration=said)


def as_blast(said: Declaration, cast: outcomes.Cast) -> Declaration:
    damage, power = outcomes.damage_of(cast), cast.power
    return replace(
        said, act=CombatAction.BLAST, damage=damage, pierces=power.pierces, only_against=power.only
    )


def must_be_in_reach(
    act: ActionContext, combatant: Combatant, people: Sequence[Character], field: str = ""
) -> None:
    """Two fights keep their own time, so nothing that is done in one lands in the other."""
    others = [each for each in people if each != combatant.character]
    for each in access.fighting_elsewhere(act.seat, combatant.fight_id, others) if others else ():
        raise Refusal(f"{each} is in another fight, and out of reach.", field)


def departed(caster: Combatant, people: Sequence[Character]) -> list[Character]:
    """Those of these who have got away from the caster's fight. The subdued still lie there."""
    with untracked_reads():
        rows = access.combatants(caster.fight).filter(character__in=people).exclude(left__in=("", "subdued"))
        return [row.character for row in rows]


def declare_potion(
    act: ActionContext,
    combatant: Combatant,
    item: Item,
    drinker: Character | None = None,
    ways: Declaration | None = None,
) -> None:
    """Drink it as the round's act, or give it to `drinker`."""
    owner = combatant.character
    must_be_in_reach(act, combatant, [drinker or owner])
    potions.check_drink(act, owner, item, drinker or owner)
    people = [drinker.pk] if drinker and drinker != owner else []
    declared = DeclaredAction(Kind.POTION, str(item), people, item.pk)
    declare(act, combatant, _doing(combatant, CombatAction.DRINK, ways), declared)


def declare_stone(
    act: ActionContext,
    combatant: Combatant,
    stone: Item,
    companions: Sequence[Character] = (),
    ways: Declaration | None = None,
) -> None:
    """Companions who are in the fight come along only if they do nothing else in the round."""
    _must_be_open(act, combatant)
    owner = combatant.character
    others = stones.check_travel(act, owner, stone, companions)
    fighting = set(access.combatants(combatant.fight).values_list("character", flat=True))
    for each in others:
        if each.pk not in fighting and not character_access.controls(act.seat, each):
            raise Refusal(f"{each} is not in the fight.", "companions")
    declared = DeclaredAction(Kind.STONE, str(stone), [each.pk for each in others], stone.pk)
    declare(act, combatant, _doing(combatant, CombatAction.OTHER, ways), declared)


def declare_dousing(
    act: ActionContext, combatant: Combatant, burning: Character, ways: Declaration | None = None
) -> None:
    _must_be_open(act, combatant)
    if not of_kind(burning, EffectKind.BURNING):
        raise Refusal(f"{burning} is not burning.")
    if burning == combatant.character:
        act.forbid("own_fire", "It takes someone else to put the fire out.", "helper")
    must_be_in_reach(act, combatant, [burning])
    said = _doing(combatant, CombatAction.OTHER, ways)
    declare(act, combatant, said, DeclaredAction(Kind.DOUSE, people=[burning.pk]))


def declare_antidote(act: ActionContext, combatant: Combatant, patient: Character) -> None:
    must_be_in_reach(act, combatant, [patient])
    poison.choose_antidote(act, combatant.character, patient)
    said = _doing(combatant, CombatAction.OTHER)
    declare(act, combatant, said, DeclaredAction(Kind.ANTIDOTE, "antidote", [patient.pk]))


def declare_coating(
    act: ActionContext, combatant: Combatant, dose: Item, attribute: str, weapon_id: int = 0
) -> None:
    ware, weapon = poison.check_coating(act, combatant.character, dose, weapon_id)
    choices = {"attribute": attribute, **({"item": weapon.pk} if weapon else {})}
    declared = DeclaredAction(Kind.COAT, ware.name, item=dose.pk, choices=choices)
    declare(act, combatant, _doing(combatant, CombatAction.OTHER), declared)


def check_spell(
    act: ActionContext, caster: Character, intent: Intent, targets: Sequence[Character]
) -> outcomes.Cast:
    now = load_character(act.seat, caster)
    if intent.power not in act.book.powers:
        raise Refusal("That power is not in the book.", "power")
    cast = cast_of(now, intent)
    if cast.power.ritual:
        raise Refusal(f"{cast.power.name} is a ritual, and takes far longer than a round.", "power")
    must_be_able_to_cast(act, caster)
    if cast.power not in powers_known(now.being, act.book):
        act.forbid("unknown_power", f"{caster} does not know {cast.power.name}.", of=caster)
    outcomes.check(act, cast, targets)
    check_payment(act, caster, cast.power, price(now, cast, targets).value, intent.payment)
    return cast


def place_of(character: Character) -> Combatant | None:
    """Its place in a fight that is running, where whatever takes a round has to be declared."""
    running = Combatant.objects.filter(fight__ended=False, fight__paused=False, left="")
    return running.filter(character=character).first()


def _must_be_open(act: ActionContext, combatant: Combatant) -> None:
    character_access.must_control(act.seat, combatant.character)
    fight = combatant.fight
    if fight.ended:
        raise Refusal("That fight is over.")
    if combatant.left:
        raise Refusal(f"{combatant} is out of the fight.")
    if fight.move is not None:
        if not act.seat.is_gm:
            raise Refusal(f"Round {fight.round} has been rolled. Only the GM can change a declaration now.")
        act.join_move(fight.move)
    step_of(act, fight)


def _troubled(declaration: Declaration, combatant: Combatant) -> Declaration:
    troubles = {name: combatant.declaration.get(name, False) for name in CIRCUMSTANCES}
    return replace(declaration, **troubles)


def _doing(combatant: Combatant, action: CombatAction, ways: Declaration | None = None) -> Declaration:
    """With no `ways`, its circumstances stay, and whether it stays out."""
    usual = _troubled(Declaration(stay_out=combatant.declaration.get("stay_out", False)), combatant)
    return replace(ways or usual, act=action)


def _check_people(
    act: ActionContext, combatant: Combatant, said: Declaration, rows: Iterable[Combatant]
) -> None:
    seen = (row for row in rows if act.seat.is_gm or not row.hidden)
    near = [row for row in seen if row.melee == combatant.melee and not row.left]
    friends = {row.pk for row in near if row.side == combatant.side}
    foes = {row.pk for row in near} - friends
    if said.act == CombatAction.GRAPPLE and not foes.issuperset(said.targets):
        raise Refusal("Choose a foe in the same melee.", "targets")
    if said.poison_target is not None and said.poison_target not in foes:
        raise Refusal("Choose a foe in the same melee.", "poison_target")
    if said.guard is not None and said.guard not in friends:
        raise Refusal("Choose someone on the same side, in the same melee.", "guard")
