"""Gods and orders as the choices of a form."""

from collections.abc import Iterable
from typing import Any

from django import forms

from rules.names import listed
from rules.tnt import Book
from rules.tnt.entries import God, Patron


def keeping(held: str, names: Iterable[str]) -> list[tuple[str, str]]:
    """What is on offer, and what is held already though it may be archived."""
    return [(name, name) for name in dict.fromkeys((*names, held)) if name]


def god_choices(book: Book, held: str = "") -> list[tuple[str, Any]]:
    peoples: dict[str, list[tuple[str, str]]] = {}
    for god in book.gods:
        peoples.setdefault(god.people, []).append((god.name, _label(god)))
    return [("", "None"), *_retired(held, book.gods.names), *peoples.items()]


def order_choices(book: Book, held: str = "") -> list[tuple[str, str]]:
    orders = ((order.name, _label(order)) for order in book.orders)
    return [("", "None"), *_retired(held, book.orders.names), *orders]


def check_faith(form: forms.Form, book: Book) -> None:
    """For the `clean` of a form that asks for a class, a god and an order."""
    data = form.cleaned_data
    if calling := book.classes.find(data.get("character_class", "")):
        if calling.needs_god and data.get("god") == "":
            form.add_error("god", f"A {calling.name} must choose a god.")
        if data.get("order") and calling.magic != "spells":
            form.add_error("order", "Only a spell caster can join a magical order.")


def terms(patron: Patron | None) -> list[str]:
    """What following it means, in a few sentences."""
    if patron is None:
        return []
    grants = f" Grants the {patron.list} miracles." if isinstance(patron, God) else ""
    lines = [f"{patron.name}: {patron.description}{grants}"]
    lines += [f"Half cost: {listed(patron.cheap)}."] if patron.cheap else []
    lines += [f"Double cost: {listed(patron.dear)}."] if patron.dear else []
    lines += [] if patron.cheap or patron.dear else ["Nothing is cheap or dear."]
    return lines + (["No class pays double."] if patron.waives_class_cost else [])


def _retired(held: str, offered: tuple[str, ...]) -> list[tuple[str, str]]:
    return [(held, held)] if held and held not in offered else []


def _label(patron: Patron) -> str:
    source = f" ({patron.list})" if isinstance(patron, God) else ""
    return patron.name + source + (f": cheap {', '.join(patron.cheap)}" if patron.cheap else "")
