"""What a monster counts for against a party's combat rating."""

from rules.explain import Line, Number


def difficulty_rating(mr: int, abilities: int = 0) -> Number:
    """A tenth more for each special ability, not compounded. It changes no roll."""
    rating = Number.of("MR", mr)
    if not abilities:
        return rating
    counted = "1 special ability" if abilities == 1 else f"{abilities} special abilities"
    return rating.plus(Line(f"{counted}, at 10% each", mr * abilities // 10))
