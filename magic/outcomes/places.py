"""The kinds of part that are on nobody, and so are listed with their caster."""

from characters.harm.effects import add_effect
from characters.lines import public_name
from characters.models import Effect, EffectKind
from magic.outcomes.cast import Cast, Landing, sizes_in_words
from rules.tnt.powers.sizes import duration_in_words, range_in_words

WALL, PORTAL, QUESTION = "wall", "portal", "question"


def note_size(at: Landing) -> bool:
    at.effect.size, at.effect.detail = at.size, "; ".join(sizes_in_words(at.cast))[:200]
    return True


def place(at: Landing) -> bool:
    at.effect.character, at.effect.kind = at.cast.caster, EffectKind.PLACE.value
    return note_size(at)


def stand(at: Landing) -> None:
    """For a part that has no item to work on, and is left to the GM."""
    place(at)
    at.effect.part = "judged"
    add_effect(at.act, at.effect, at.cast.duration, stands(at.cast, at.effect))


def stands(cast: Cast, effect: Effect) -> str:
    span = ("for " if cast.power.duration else "") + duration_in_words(cast.power, cast.strength)
    size = f" ({effect.detail})" if effect.detail else ""
    return f"{effect.character}'s {effect}{size} stands {span}.{quoted_note(effect)}"


def quoted_note(effect: Effect) -> str:
    return f" “{effect.note}”" if effect.note else ""


def ask(at: Landing) -> None:
    """The question waits as an effect, though there is no magic left in it to dispel."""
    cast, effect = at.cast, at.effect
    effect.character, effect.kind, effect.part = cast.caster, EffectKind.PLACE.value, QUESTION
    effect.magical = effect.harmful = False
    reach = range_in_words(cast.power, cast.strength, cast.might)
    details = [
        f"about {public_name(at.target)}" * (at.target != cast.caster),
        f"within {reach}" * (cast.power.range in ("feet", "might")),
        f"strength {cast.strength}" * (cast.strength > 1),
    ]
    waits = "seeks an answer" if at.act.campaign.narrated else "waits for the GM's answer"
    effect.detail = ", ".join([waits, *filter(None, details)])
    add_effect(at.act, effect, text=f"{cast.caster}'s {effect} {effect.detail}.{quoted_note(effect)}")
