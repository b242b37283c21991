"""Small adventures and plain heroes, whose odds can be worked out by hand."""

from dataclasses import replace

import pytest

from rules import pool, tnt
from rules.adventures.cue_check import Scope
from rules.adventures.markdown_file import read_markdown
from rules.adventures.odds import Trial, odds_of
from rules.pool import cues as pool_cues, delving as pool_delving
from rules.tnt import cues as tnt_cues, delving as tnt_delving
from rules.tnt.attributes import ATTRIBUTES

RUNS = 4_000


def hero(*items, gold=0, race="Human", calling="Warrior", **scores):
    """With 12 in every attribute that is not given, and so with no adds."""
    attributes = dict.fromkeys(ATTRIBUTES, 12) | scores
    return tnt.Hero(
        name="Ada", race=race, character_class=calling, attributes=attributes, items=items, gold=gold * 100
    )


def pool_hero(body=2, **details):
    return pool.Hero(name="Ada", attributes={"Body": body, "Intellect": 2, "Social": 2}, **details)


def trial_of(text, *heroes, **house):
    """Text with no heading is the first place."""
    adventure = read_markdown(
        "# Trial\n" + ("" if text.lstrip().startswith(("#", "Pace")) else "## Start\n") + text
    )
    heroes = heroes or [hero()]
    game, delving, cues = (
        (tnt, tnt_delving, tnt_cues) if isinstance(heroes[0], tnt.Hero) else (pool, pool_delving, pool_cues)
    )
    book = game.standard_book()
    book = replace(book, house=replace(book.house, **house))
    scope = Scope(cues.DIALECT, book, lambda kind, name: False, adventure)
    return Trial(adventure, delving.Delvers([heroes], book), scope)


def odds(text, *heroes, runs=RUNS, **house):
    return odds_of(trial_of(text, *heroes, **house), runs, seed=1)


def ending(text, *heroes, **house):
    """Of an adventure that can end in only one way."""
    (word,) = (word for word, share in odds(text, *heroes, runs=20, **house).endings.items() if share)
    return word


def about(chance, runs=RUNS):
    """Within three and a half standard errors."""
    return pytest.approx(float(chance), abs=3.5 * (chance * (1 - chance) / runs) ** 0.5)
