"""Taking the gains of a level, and picking Edges."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass

from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal, beside
from characters.lines import tell
from characters.loaded import load_character
from characters.models import Character, LevelUp
from rules import tnt
from rules.names import listed
from rules.tnt import advancement


@dataclass(frozen=True)
class Step:
    """The choices for one level. `points` names an attribute for each free point."""

    level: int
    points: tuple[str, ...]
    edge: str = ""
    choice: str = ""


def level_up(act: ActionContext, character: Character, steps: Sequence[Step]) -> None:
    for step in steps:
        _check_due(act, character, step.level)
        hero, gains, pick = advanced(load_character(act.seat, character).hero, step, act.book)
        character.attributes = dict(hero.attributes)
        character.edges = [asdict(each) for each in hero.edges]
        character.level_taken = step.level
        character.save()
        edge = pick.label if pick else ""
        LevelUp(character=character, level=step.level, gains=gains, edge=edge, game_time=act.seat.now).save()
        text = f"{character} takes level {step.level}: {worded(gains)}."
        tell(act, character, "level", text + (f" New Edge: {edge}." if edge else ""), outcome="level up")


def pick_edge(act: ActionContext, character: Character, edge: str, choice: str = "") -> None:
    """Make a pick that an earlier level earned."""
    hero = load_character(act.seat, character).hero
    pick = next_rank(hero, edge, choice, act.book)
    if not advancement.picks_owed(hero, character.level_taken):
        level = advancement.next_edge_level(character.level_taken)
        act.forbid("edge_level", f"{character}'s next Edge comes at level {level}.", of=character)
    character.edges = [asdict(each) for each in advancement.with_edge(hero, pick).edges]
    character.save()
    tell(act, character, "level", f"{character} gains an Edge: {pick.label}.")


def advanced(
    hero: tnt.Hero, step: Step, book: tnt.Book
) -> tuple[tnt.Hero, dict[str, int], tnt.EdgePick | None]:
    """The hero after one step, with its gains and its Edge. An Edge may be left for later."""
    gains = advancement.level_gains(hero, step.points, book)
    hero = advancement.with_gains(hero, gains)
    if not step.edge:
        return hero, gains, None
    if not advancement.brings_edge(step.level):
        raise Refusal(f"Level {step.level} brings no Edge.", "edge")
    pick = next_rank(hero, step.edge, step.choice, book)
    return advancement.with_edge(hero, pick), gains, pick


def next_rank(hero: tnt.Hero, edge: str, choice: str, book: tnt.Book) -> tnt.EdgePick:
    with beside("edge"):
        return advancement.next_rank(hero, edge, choice, book)


def worded(gains: Mapping[str, int]) -> str:
    return listed(f"{name} +{gains[name]}" for name in tnt.ATTRIBUTES if name in gains)


def _check_due(act: ActionContext, character: Character, level: int) -> None:
    if level != character.level_taken + 1:
        raise Refusal(f"{character}'s next level is {character.level_taken + 1}, not {level}.")
    if character.dead:
        act.forbid("dead_level", f"{character} is dead, and gains no levels.", of=character)
    if character.xp < (needed := tnt.xp_for_level(level)):
        act.forbid(
            "too_little_xp",
            f"Level {level} takes {needed:,} XP, and {character} has {character.xp:,}.",
            of=character,
        )
