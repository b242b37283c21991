from dataclasses import replace

import pytest

from campaign import book
from campaign.book_actions import archive_entry, save_entry
from campaign.engine.refusal import Refusal
from campaign.models import Homebrew
from rules import tnt
from rules.homebrew.amendments import read_entry, write_entry
from rules.tables import tables
from rules.tnt import standard_book
from rules.tnt.entries import Order
from tests.cast import gather

PRINTED = tables(tnt.standard_book())
LODGE = Order(name="The Lodge", description="")


@pytest.mark.parametrize("table", [name for name, entries in PRINTED.items() if entries])
def test_any_table_can_be_adapted_added_to_and_archived(gm, table):
    for entry in PRINTED[table]:
        assert read_entry(standard_book(), table, type(entry).__name__, write_entry(entry)) == entry
    first, second, *_ = PRINTED[table]
    gm.do(save_entry, table, replace(first, name="Renamed"), first.name)
    gm.do(save_entry, table, replace(first, name="Invented", aliases=()))
    gm.do(archive_entry, table, second.name, True)
    entries = tables(gm.seat.book)[table]
    assert entries.names == ("Renamed", *PRINTED[table].names[2:], "Invented")
    assert (entries[first.name].name, entries[second.name]) == ("Renamed", second)


def test_the_book_follows_undo_and_redo_and_stays_in_its_campaign(gm):
    gm.do(save_entry, "orders", LODGE)
    assert not gather("2").gm.seat.book.orders
    gm.undo()
    assert not gm.seat.book.orders
    gm.undo()
    assert list(gm.seat.book.orders) == [LODGE]


def test_a_refused_action_leaves_nothing_in_the_book(gm):
    def add_then_fail(act):
        save_entry(act, "orders", LODGE)
        assert "The Lodge" in act.book.orders
        raise Refusal("No.")

    with pytest.raises(Refusal):
        gm.do(add_then_fail)
    assert not gm.seat.book.orders


def test_a_process_reads_each_edition_once(gm, django_assert_num_queries, monkeypatch):
    gm.do(save_entry, "orders", LODGE)
    monkeypatch.setattr(book, "_books", {})
    for seat, queries in ((gm.seat, 1), (gm.seat, 0)):
        with django_assert_num_queries(queries):
            assert "The Lodge" in seat.book.orders


def test_restoring_a_printed_entry_leaves_no_trace(gm):
    gm.do(archive_entry, "gods", "Gurrsh", True)
    gm.do(archive_entry, "gods", "Gurrsh", False)
    assert not Homebrew.objects.exists()
    assert gm.seat.book.gods is PRINTED["gods"]


def test_the_last_race_cannot_be_archived(gm):
    *most, last = PRINTED["races"].names
    for name in most:
        gm.do(archive_entry, "races", name, True)
    with pytest.raises(Refusal, match="at least one race"):
        gm.do(archive_entry, "races", last, True)
