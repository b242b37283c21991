"""The tables of the dice-pool game, drawn from the Book and the functions that play it."""

from collections.abc import Callable

from campaign.templatetags.ui import percent
from delvekeep.reference.charts import Chart, Row, entry_row
from rules.explain import Number
from rules.pool import Book, Grade, Health, standard_book
from rules.pool.odds import chance
from rules.pool.skill_tests import DicePool, Difficulty

_DICE = (2, 3, 4, 5, 6, 8)


def skills(book: Book) -> Chart:
    rows = [
        entry_row(skill, standard_book().skills, group, book.usual_attribute(skill.name))
        for group, members in book.groups.items()
        for skill in members
    ]
    return Chart("The skills", ("Skill", "Group", "Usual attribute"), rows)


def difficulties(book: Book) -> Chart:
    hands, very_hard = [DicePool(Number.of("Dice", count)) for count in _DICE], book.house.very_hard
    rows = [
        Row(each.value, (each.needs(very_hard), *(percent(float(chance(h, each, very_hard))) for h in hands)))
        for each in Difficulty
    ]
    return Chart("The chance to pass", ("Difficulty", "Successes", *(f"{n} dice" for n in _DICE)), rows)


def health(book: Book) -> Chart:
    return Chart("From best to worst", ("Health", "Effect"), [Row(it.label, (it.effect,)) for it in Health])


def grades(book: Book) -> Chart:
    return Chart("The grades", ("Grade", "+1s"), [Row(grade.label, (grade.value,)) for grade in Grade])


CHARTS: dict[str, Callable[[Book], Chart]] = {
    "skills": skills,
    "difficulties": difficulties,
    "health": health,
    "grades": grades,
}
