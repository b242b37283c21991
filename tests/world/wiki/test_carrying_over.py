"""What follows from revealing a passage, adding a page under another, and starting a proposed night."""

import re
from datetime import datetime
from decimal import Decimal

import pytest

from rules.markdown import passages
from world.models import Page, Recap
from world.models.nights import Night
from world.nights import actions as nights
from world.wiki import actions as wiki, markup, secrets

DATES = [datetime(2090, 5, day, 19) for day in (1, 2)]


def reveal(gm, passage):
    page = gm.do(wiki.write_page, title="Inn", body=f"Ale.\n\n:::secret\n{passage}\n:::", audience="everyone")
    gm.do(secrets.reveal_passage, page, markup.mark(markup.digest(page.body), passages.find(page.body)[0]))
    return page


@pytest.mark.parametrize(
    ("passage", "quoted"),
    [
        ("## The key\n\nIt is **under** the _third_ `stone`.", "The key It is under the third stone."),
        ("+ rope\n+ a __lamp__\n\n---\n\n1. Knock\n2. Run", "rope a lamp 1. Knock 2. Run"),
        ("| Who | Owes |\n|---|--:|\n| Bo | 5 |", "Who Owes Bo 5"),
        ("See [a map](https://a.example/m_(1)) &amp; ![a seal](x.png)", "See a map & a seal"),
        ("2 * 3 gems [sic], \\*no\\* more, in old_well", "2 * 3 gems [sic], *no* more, in old_well"),
        ("```text\nopen sesame\n```", "open sesame"),
    ],
)
def test_a_revealed_passage_is_quoted_as_it_reads(gm, player, passage, quoted):
    reveal(gm, passage)
    assert player.reads()[-1] == f"Revealed in “Inn”: {quoted}"


def test_the_recap_quotes_it_so_too_until_it_is_hidden_again(gm, player):
    night = gm.do(nights.start)
    page = reveal(gm, "1. _Knock_ &amp; wait\n1. Run")
    gm.do(nights.end, night, Decimal(1), [])
    line = "Revealed in “Inn”: 1. Knock & wait 1. Run"
    assert line.replace("&", "&amp;") in markup.render(player.seat, Recap.objects.get().text)
    gm.do(wiki.write_page, page, body=Page.objects.get().body.replace("Ale.", "Beer."))
    assert line in player.reads()
    gm.do(wiki.write_page, page, body="Beer.")
    assert line not in player.reads()
    assert "Knock" not in markup.render(player.seat, Recap.objects.get().text)


def ticked(person, parent):
    form = person.get("new_page", parent=parent, audience="chosen").text
    return {int(pk) for pk in re.findall(r'name="chosen" value="(\d+)"[^>]* checked', form)}


def test_a_page_added_under_one_for_chosen_players_has_them_ticked(gm, player, friend):
    both = [player.user.pk, friend.user.pk]
    assert ticked(gm, gm.do(wiki.write_page, title="Cult", audience="chosen", chosen=both).pk) == set(both)
    own = player.do(wiki.write_page, title="Plot", audience="chosen", chosen=both)
    assert ticked(player, own.pk) == {friend.user.pk}
    assert ticked(gm, "x") == ticked(gm, "9" * 30) == set()


def test_a_gm_is_told_why_such_a_page_starts_as_the_gms(gm, player):
    cult = gm.do(wiki.write_page, title="Cult", audience="chosen", chosen=[player.user.pk])
    form = gm.get("new_page", parent=cult.pk, audience="chosen").text
    assert 'value="gms" selected' in form and "Choose “Chosen players” to share it" in form


def test_a_reader_does_not_learn_who_else_was_chosen(gm, player, friend):
    cult = gm.do(wiki.write_page, title="Cult", audience="chosen", chosen=[player.user.pk, friend.user.pk])
    assert ticked(player, cult.pk) == set()
    assert "Tick those who should read this one" in player.get("new_page", parent=cult.pk).text


def states():
    return list(Night.objects.values_list("state", flat=True))


def test_starting_a_proposed_night_calls_off_that_weeks_other_dates(gm):
    gm.post("start_night", night=gm.do(nights.propose, "Crypt", DATES, "UTC", weeks=2)[0].pk)
    assert states() == ["fixed", "cancelled", "proposed", "proposed"]


def test_dates_that_the_gm_chose_to_keep_stay_open(gm):
    first, _ = gm.do(nights.propose, "Crypt", DATES, "UTC")
    gm.do(nights.fix, first, drop_rivals=False)
    gm.post("start_night", night=first.pk)
    assert states() == ["fixed", "proposed"]
