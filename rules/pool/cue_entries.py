"""Which entries of the Book a step of a cue depends on."""

from rules.adventures.cues import Step
from rules.pool import cues
from rules.pool.book import Book


def entries_in(step: Step, book: Book) -> list[tuple[str, str]]:
    names: list[str] = []
    if step.word == "test":
        names = [cues.read_test(step.what, book).skill]
    elif step.word == "fight":
        names = [name for kind in cues.read_foes(step.what, book) for name in kind.hero.skills]
    elif step.word == "loot":
        things = cues.read_loot(step.what, book).things
        names = [name for thing in things for name in cues.gear_of(thing, book).skills]
    return [("skills", name) for name in names if name in book.skills]
