"""Holds the database against what the clients sent and were told."""

import os
from collections import Counter, defaultdict
from functools import cache
from importlib import import_module

import django

from tests.faults.moves import GOLD, LOOT, WARE


@cache
def set_up_django():
    """It is here only to name things. It is given the tests' settings, and opens no database."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()


@cache
def _game_tables():
    set_up_django()
    return {
        model._meta.label_lower: model._meta.db_table for model in import_module("tests.cast").GAME_MODELS
    }


def game_rows(rows):
    return {
        table: {row["id"]: row for row in rows(f"SELECT * FROM {table}")} for table in _game_tables().values()
    }


def _holdings(tables):
    held = Counter({(purse["id"], GOLD): purse["gold"] for purse in tables["characters_purse"].values()})
    for item in tables["characters_item"].values():
        if item["name"] in (WARE, LOOT):
            held[item["purse_id"], item["name"]] += item["quantity"]
    return held


class Audit:
    def __init__(self, rig, first_event):
        self.rig, self.first = rig, first_event
        with rig.reading() as rows:
            self.before = game_rows(rows)

    def check(self, requests, settled):
        """Until they are `settled`, a request that has had no answer may or may not have made an Event."""
        told = [(request, request.events) for request in requests]
        with self.rig.reading() as rows:
            tables = game_rows(rows)
            campaign = self.rig.demo["campaign"]
            last = rows(f"SELECT last_event FROM campaign_campaign WHERE id = {campaign}")[0]["last_event"]
            events = rows(f"SELECT * FROM campaign_event WHERE campaign_id = {campaign} ORDER BY number")
        assert [each["number"] for each in events] == list(range(1, last + 1)), "Event numbers have a gap."
        events = {each["number"]: each for each in events if each["number"] >= self.first}
        makers = _acknowledged_are_there(told, events)
        tables_are_what_the_events_made(self.before, events.values(), tables)
        _ledger_adds_up(tables)
        if settled:
            unclaimed = sorted(events.keys() - makers.keys())
            assert not unclaimed, f"No answer acknowledged Events {unclaimed[:9]}."
            self._holdings_add_up([makers[n] for n, event in events.items() if event["standing"]], tables)
        return len(events)

    def _holdings_add_up(self, standing, tables):
        meant, found = _holdings(self.before), _holdings(tables)
        for request in standing:
            meant.update(request.changes)
        for purse, what in meant.keys() | found.keys():
            has, due = found[purse, what], meant[purse, what]
            assert has == due >= 0, f"Purse {purse} holds {has} {what}, but the requests add up to {due}."


def tables_are_what_the_events_made(before, events, tables):
    """A change without its Event, or an Event without all its changes, shows here."""
    made = {table: dict(rows) for table, rows in before.items()}
    for event in events:
        for image in event["images"] if event["standing"] else []:
            table, pk = _game_tables()[image["model"]], image["pk"]
            if image["after"] is None:
                made[table].pop(pk, None)
            else:
                made[table][pk] = made[table].get(pk, {}) | image["after"]
    for table, rows in tables.items():
        for pk in rows.keys() | made[table].keys():
            found, meant = rows.get(pk), made[table].get(pk)
            assert found == meant, f"Row {pk} of {table} is {found}, but the Events made {meant}."


def _acknowledged_are_there(told, events):
    makers = {}
    for request, numbers in told:
        assert len(numbers) <= 1, f"One {request.kind} request made Events {sorted(numbers)}."
        for number in numbers:
            assert number in events, f"Event {number} ({request.kind}) was acknowledged, and is lost."
            assert number not in makers, f"Two requests were both acknowledged as Event {number}."
            assert events[number]["actor_id"] == request.sender.id, f"Event {number} is someone else's."
            makers[number] = request
    return makers


def _ledger_adds_up(tables):
    balances = defaultdict(int)
    for pk, entry in sorted(tables["parties_ledgerentry"].items()):
        balances[entry["party_id"]] += entry["gold"]
        assert entry["balance"] == balances[entry["party_id"]], f"Ledger entry {pk} has the wrong balance."
