"""A party's purse and stash. Every change to either is entered in its ledger."""

from collections.abc import Sequence

from campaign.engine.context import ActionContext, gm_only
from campaign.engine.refusal import Refusal
from campaign.games import Game
from characters.gear import goods
from characters.gear.actions import must_reach, must_reach_item
from characters.gear.reach import must_handle
from characters.lines import tell
from characters.models import Character, Item, Purse
from parties import access
from parties.models import LedgerEntry, Party
from rules import tnt
from rules.names import listed


def stored(act: ActionContext, party: Party) -> Party:
    """The party's row, written now if this is the first that anything has needed it."""
    party = access.party(act.seat, party.number)
    if party.pk is None:
        party.purse = Purse.objects.create()
        party.save()
    party.mark_read()
    return party


def deposit_gold(
    act: ActionContext, party: Party, character: Character, amount: int, reason: str = ""
) -> None:
    _must_use_stash(act, party, character)
    party = stored(act, party)
    goods.pay(character.purse, _some(amount), character)
    goods.earn(party.purse, amount)
    record(act, party, character, reason or "Put in", gold=amount)
    text = f"{character} puts {act.seat.game.format_money(amount)} in the party purse"
    tell(act, character, "stash", _why(text, reason))


def take_gold(act: ActionContext, party: Party, character: Character, amount: int, reason: str = "") -> None:
    _must_use_stash(act, party, character)
    party = stored(act, party)
    goods.pay(party.purse, _some(amount), "The party purse")
    goods.earn(character.purse, amount)
    record(act, party, character, reason or "Taken", gold=-amount)
    text = f"{character} takes {act.seat.game.format_money(amount)} from the party purse"
    tell(act, character, "stash", _why(text, reason))


def deposit_item(act: ActionContext, party: Party, item: Item, quantity: int, reason: str = "") -> None:
    character = Character.objects.filter(purse=item.purse_id).first()
    if character is None:
        raise Refusal(f"Nobody is carrying {item}.", "item")
    _must_use_stash(act, party, character)
    must_reach_item(act, character, item)
    party = stored(act, party)
    row = goods.move_item(item, quantity, party.purse, tnt.Where.STORED.value)
    record(act, party, character, reason or "Put in", item=str(row), quantity=quantity)
    tell(act, character, "stash", _why(f"{character} puts {counted(row, quantity)} in the stash", reason))


def take_item(
    act: ActionContext, party: Party, character: Character, item: Item, quantity: int = 1, reason: str = ""
) -> None:
    _must_use_stash(act, party, character)
    party = stored(act, party)
    if item.purse_id != party.purse_id:
        raise Refusal("That is no longer in the stash.")
    must_reach(act, character, tnt.Where.PACK)
    row = goods.move_item(item, quantity, character.purse)
    record(act, party, character, reason or "Claimed", item=str(row), quantity=-quantity)
    tell(act, character, "stash", _why(f"{character} takes {counted(row, quantity)} from the stash", reason))


def split(
    act: ActionContext, party: Party, characters: Sequence[Character], amount: int, reason: str = ""
) -> None:
    """Equal shares from the party's purse. The hundredths that do not divide stay in it."""
    access.must_belong(act.seat, party)
    _must_be_near(act, party)
    among = list(dict.fromkeys(characters))
    inside = set(access.members(act.seat, party).values_list("pk", flat=True))
    if not act.seat.is_gm and any(each.pk not in inside for each in among):
        raise Refusal(f"Only members of {party} get a share.", "who")
    party = stored(act, party)
    share, left = shares(act.seat.game, party, amount, len(among))
    for character in among:
        goods.pay(party.purse, share, party)
        goods.earn(character.purse, share)
        record(act, party, character, reason or "A share", gold=-share)
    text = _why(f"{act.seat.game.format_money(amount)} is split", reason)
    act.say("stash", text + " " + outcome(act.seat.game, among, share, left), *among)


def shares(game: Game, party: Party, amount: int, heads: int) -> tuple[int, int]:
    """Each share of this much of the party's gold, and what is left over."""
    if amount > party.gold:
        raise Refusal(f"The party purse holds only {game.format_money(party.gold)}.", "amount")
    if not heads:
        raise Refusal("Choose at least one.", "who")
    if amount < heads:
        raise Refusal(f"{game.format_money(amount)} is too little to split among {heads}.", "amount")
    return divmod(amount, heads)


def outcome(game: Game, characters: Sequence[Character], share: int, left: int) -> str:
    gets = f"get {game.format_money(share)} each" if characters[1:] else f"gets {game.format_money(share)}"
    rest = f", and {game.format_money(left)} stays in the party purse" if left else ""
    return f"{listed(characters)} {gets}{rest}."


@gm_only
def drop_loot(
    act: ActionContext, party: Party, gold: int = 0, items: Sequence[Item] = (), reason: str = ""
) -> None:
    """Bring gold and unsaved `items` into the game: on an adventure's floor, or else in the stash."""
    if (gold or items) and act.seat.game.is_delving(act.seat, party):
        act.seat.game.drop_on_floor(act, party, gold, items, reason)
    else:
        _stash_loot(act, party, gold, items, reason)


@gm_only
def _stash_loot(act: ActionContext, party: Party, gold: int, items: Sequence[Item], reason: str) -> None:
    if not (gold or items):
        raise Refusal("Give some gold, an item, or both.", "gold")
    party, found = stored(act, party), []
    if gold:
        goods.earn(party.purse, gold, "gold")
        record(act, party, "Loot", reason, gold=gold)
        found.append(act.seat.game.format_money(gold))
    for item in items:
        item.purse, item.where = party.purse, tnt.Where.STORED.value
        record(act, party, "Loot", reason, item=str(item), quantity=item.quantity)
        found.append(counted(item, item.quantity))
        goods.add_item(item)
    act.say("loot", _why(f"Loot for {party.in_a_sentence}: {listed(found)}", reason))


def award_gold(act: ActionContext, characters: Sequence[Character], gold: int, reason: str) -> None:
    """New gold in equal shares. It passes through the first one's party, which keeps what is left over."""
    party = access.party_of(act.seat, characters[0])
    _stash_loot(act, party, gold, (), reason)
    if gold >= len(characters):
        split(act, party, characters, gold)


def hand_over(act: ActionContext, owner: Character | Party, party: Party, reason: str) -> None:
    """Move all that `owner` has to the party. The caller says why in the log."""
    empty_into(act, owner.purse, party, owner, reason)


def empty_into(act: ActionContext, purse: Purse, party: Party, owner: object, reason: str) -> None:
    gold, items = purse.gold, list(Item.objects.filter(purse=purse))
    if not (gold or items):
        return
    party = stored(act, party)
    if gold:
        goods.pay(purse, gold, owner)
        goods.earn(party.purse, gold)
        record(act, party, owner, reason, gold=gold)
    for item in items:
        record(act, party, owner, reason, item=str(item), quantity=item.quantity)
        goods.move_item(item, item.quantity, party.purse, tnt.Where.STORED.value)


def record(act: ActionContext, party: Party, who: object, reason: str, **what: int | str) -> None:
    LedgerEntry(
        party=party, who=str(who), reason=reason, game_time=act.seat.now, balance=party.gold, **what
    ).save()


def _must_use_stash(act: ActionContext, party: Party, character: Character) -> None:
    access.must_act_for(act.seat, party, character)
    must_handle(act, character)
    _must_be_near(act, party)


def _must_be_near(act: ActionContext, party: Party) -> None:
    """Or treasure would need no carrying. A GM may know better, as in an adventure in town."""
    if not act.seat.is_gm and act.seat.game.is_delving(act.seat, party):
        raise Refusal(
            "The purse and stash are kept somewhere safe, out of reach of an adventure. Ask the GM."
        )


def _some(amount: int) -> int:
    if amount <= 0:
        raise Refusal("Type an amount above nothing.", "amount")
    return amount


def counted(item: Item, quantity: int) -> str:
    return str(item) if quantity == 1 else f"{quantity:,} × {item}"


def _why(text: str, reason: str) -> str:
    return f"{text} ({reason})." if reason else f"{text}."
