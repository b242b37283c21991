"""Coming back from the dead, or not."""

from campaign.engine.context import ActionContext, gm_only
from campaign.engine.refusal import Refusal
from characters import access
from characters.advancement.experience import change_xp
from characters.harm.death import make_whole
from characters.lines import readers, tell
from characters.loaded import load_character
from characters.models import Character, Standing
from characters.saves import actions as saves
from magic.casting.interruptions import stop_waiting
from magic.outcomes import bodies
from religions.models import Farewell, Plea, Resurrection, Temple
from religions.resurrection.payments import Bill, best_bill, bill, charge, next_return
from rules import format_money
from rules.names import listed
from rules.tnt.resurrection import CREDIT_ATTRIBUTE, CREDIT_TARGET, Price, miracle_price


def resurrect(act: ActionContext, character: Character, means: str) -> Resurrection:
    """A return for XP and no gold, as by the miracle. `means` finishes "Raised ...": "by Sefa's miracle"."""
    price = miracle_price(next_return(character))
    _check(act, character, price)
    return _raise(act, character, price, means)


def resurrect_at_temple(
    act: ActionContext, character: Character, where: Temple | str, speaker: Character | None = None
) -> Resurrection | None:
    """`where` is a temple, or the name of a god. Returns None unless the priests agree at once."""
    access.must_control(act.seat, character)
    if isinstance(where, Temple) and where.archived:
        act.forbid("temple_closed", f"{where} is closed.", "where")
    god = where.god if isinstance(where, Temple) else act.book.gods[where].name
    due = bill(act.seat, load_character(act.seat, character), god)
    _check(act, character, due.price)
    means = f"at {where}" if isinstance(where, Temple) else f"at a temple of {god}"
    if due.missing and speaker is not None:
        return _plead(act, character, speaker, {"plea": character.pk, "god": god, "means": means})
    if due.missing:
        why = f"{format_money(due.missing)} is missing, so someone must plead for credit."
        act.forbid("too_little_gold", why, "speaker")
    return _serve(act, character, due, means)


def hear_plea(act: ActionContext, verdict: saves.Verdict) -> Resurrection | None:
    """The bill is drawn up afresh, since a re-roll may have kept the priests waiting."""
    character = access.everyone(act.seat).get(pk=verdict.sequel["plea"])
    due = bill(act.seat, load_character(act.seat, character), verdict.sequel["god"])
    gone = bool(character.farewells.all()) or character.xp < due.price.xp
    if not character.dead or (gone and not act.reason):
        tell(act, character, "temple", f"The plea for {character} comes too late to matter.")
    elif verdict.success:
        return _serve(act, character, due, verdict.sequel["means"])
    else:
        offered = character.pleas.filter(speaker=verdict.character).first()
        plea = offered or Plea(character=character, speaker=verdict.character)
        plea.refused = True
        plea.save()
        tell(act, character, "temple", f"The priests give no credit for {character}. Nothing is paid.")
    return None


def _serve(act: ActionContext, character: Character, due: Bill, means: str) -> Resurrection:
    returned = _raise(act, character, due.price, means, due.missing)
    for share in due.shares:
        charge(act, share.purse, share.giver, share.amount, character)
    paid = [f"{format_money(share.amount)} from {share.giver}" for share in due.shares]
    owed = [f"{format_money(due.missing)} on credit"] if due.missing else []
    tell(act, character, "gold", f"The priests take {listed(paid + owed)}.")
    return returned


def offer_plea(act: ActionContext, character: Character, speaker: Character) -> None:
    """Let whoever raises `character` roll this companion's plea for credit."""
    access.must_control(act.seat, speaker)
    _must_be_dead(character)
    if not load_character(act.seat, speaker).able:
        act.forbid("unable", f"{speaker} is in no state to plead.", "speaker", of=speaker)
    if plea := character.pleas.filter(speaker=speaker).first():
        raise Refusal(f"{speaker} has already {'been refused' if plea.refused else 'offered'}.", "speaker")
    Plea(character=character, speaker=speaker).save()
    text = f"{speaker} offers to plead for {character}."
    act.say("temple", text, speaker, character, to=readers(character, speaker))


@gm_only
def bid_farewell(act: ActionContext, character: Character, epitaph: str = "") -> None:
    _must_be_dead(character)
    if character.farewells.all():
        raise Refusal(f"{character} is already dead and gone.")
    if character.xp >= best_bill(act.seat, load_character(act.seat, character)).price.xp:
        act.forbid("can_return", f"{character} has the XP to return.", of=character)
    Farewell(character=character, epitaph=epitaph).save()
    _clear_petitions(character)
    character.standing = Standing.RETIRED.value
    character.save()
    tell(act, character, "death", f"{character} is dead and gone. {epitaph}".strip())


def _must_be_dead(character: Character) -> None:
    if character.is_creature:
        raise Refusal(f"{character} has a Monster Rating, and no XP to return with.")
    if not character.dead:
        raise Refusal(f"{character} is not dead.")


def _check(act: ActionContext, character: Character, price: Price) -> None:
    _must_be_dead(character)
    if character.farewells.all():
        act.forbid("gone", f"{character} is dead and gone.", of=character)
    if character.xp < price.xp:
        act.forbid(
            "too_little_xp",
            f"This return costs {price.xp:,} XP and {character} has {character.xp:,}. "
            f"Unless the GM has XP still to award, {character} is dead and gone.",
            of=character,
        )


def _plead(
    act: ActionContext, character: Character, speaker: Character, sequel: dict[str, object]
) -> Resurrection | None:
    for roll in access.pending_rolls(act.seat).filter(sequel__plea=character.pk):
        raise Refusal(f"{roll.character} is still pleading. Re-roll that save or keep it.", "speaker")
    if not load_character(act.seat, speaker).able:
        act.forbid("unable", f"{speaker} is in no state to plead.", "speaker", of=speaker)
    plea = character.pleas.filter(speaker=speaker).first()
    if not (plea or access.controls(act.seat, speaker)):
        raise Refusal(f"{speaker}'s player must first press Offer to plead, on the Temple page.", "speaker")
    if plea and plea.refused:
        why = f"The priests have already refused {speaker}. Someone else must ask."
        act.forbid("refused_before", why, "speaker", of=speaker)
    call = saves.SaveRequest(CREDIT_ATTRIBUTE, CREDIT_TARGET, "a plea for credit", sequel=sequel)
    verdicts = saves.attempt(act, speaker, call)
    return hear_plea(act, verdicts[0]) if verdicts else None


def _raise(act: ActionContext, character: Character, price: Price, means: str, debt: int = 0) -> Resurrection:
    tell(act, character, "resurrection", f"{character} is raised {means}.", f"{character} lives again.")
    xp = min(price.xp, character.xp)
    change_xp(act, character, -xp, f"Raised {means}"[:200])
    if character.farewells.all().delete()[0]:
        character.standing = Standing.ACTIVE.value
        character.save()
    make_whole(act, character)
    bodies.reclaim(act, character)
    stop_waiting(act)
    _clear_petitions(character)
    return Resurrection.objects.create(
        character=character,
        number=price.number,
        game_time=act.seat.now,
        means=means,
        xp=xp,
        gold=price.gold,
        debt=debt,
    )


def _clear_petitions(character: Character) -> None:
    character.pledges.all().delete()
    character.pleas.all().delete()
