from django.db import connection

from campaign.chat import actions as chat
from campaign.log import entries as log
from campaign.log.lines import GMS
from combat.show_npc import show_npc
from magic.casting.actions import cast
from magic.casting.begin import Intent
from tests.long_log import long_log
from world.models import Night


def texts(response):
    return [line["text"] for entry in response.context["log"].entries for line in entry.lines]


def test_the_log_is_filtered_by_night_character_and_kind(group):
    hero = group.hero("aldric")
    for text in (f"{hero} is late.", f"{hero} is here.", f"{hero}son is not.", "Good night."):
        group.gm.do(chat.chat, text, None)
    last = group.gm.last_event()
    night = Night.objects.create(
        campaign=group.campaign, starts_at=last.at, first_event=last.number - 2, last_event=last.number - 1
    )
    assert texts(group.player.get("whole_log", character=hero.pk)) == [f"{hero} is late.", f"{hero} is here."]
    assert texts(group.player.get("whole_log", night=night.pk)) == [f"{hero} is here.", f"{hero}son is not."]
    assert len(texts(group.player.get("whole_log", kind="talk"))) == 4
    assert texts(group.player.get("whole_log", kind="dice", character=hero.pk)) == []


def test_a_secret_line_does_not_make_its_event_match_for_players(group):
    orc = group.creature("Orc")
    group.gm.do(lambda act: (act.say("chat", "A noise."), act.say("loot", "Orc takes the key.", orc, to=GMS)))
    for query in ({"character": orc.pk}, {"kind": "goods"}):
        assert texts(group.player.get("whole_log", **query)) == []
        assert "Orc takes the key." in texts(group.gm.get("whole_log", **query))


def test_an_overruled_rule_is_filed_under_the_character_whom_it_was_for(group, gm, aldric, borin):
    gm.do(cast, aldric, Intent("Light"), overrule="A scroll")
    assert "Aldric does not know Light" in " ".join(
        texts(gm.get("whole_log", character=aldric.pk, kind="undo"))
    )
    assert texts(gm.get("whole_log", character=borin.pk, kind="undo")) == []


def test_a_line_about_a_hidden_creature_is_not_filed_under_it_for_players(group, gm, player):
    lurker = group.creature("Lurker", shown="hidden")
    gm.do(lambda act: act.say("harm", "Something unseen stirs.", lurker))
    gm.do(show_npc, lurker, "named")
    assert "Something unseen stirs." not in texts(player.get("whole_log", character=lurker.pk))


def test_a_hidden_creature_is_no_more_a_filter_than_one_that_never_was(group):
    lurker = group.creature("Lurker", shown="hidden")
    for pk in (lurker.pk, 999_999):
        html = group.player.get("whole_log", character=pk).text
        assert "There is no such character" in html
        assert "Lurker" not in html
    assert "Lurker" in group.gm.get("whole_log").text


def test_pages_skip_secrets_and_hold_each_match_once(db):
    seat, log_filters = long_log(600)
    pages = [log.page(seat, None, log_filters["By character"])]
    while pages[-1].before:
        pages.append(log.page(seat, pages[-1].before, log_filters["By character"]))
    assert [len(page.entries) for page in pages] == [40, 40, 20]
    assert len({entry.number for page in pages for entry in page.entries}) == 100


def rows_read():
    with connection.cursor() as cursor:
        cursor.execute("SELECT sum(seq_tup_read + idx_tup_fetch) FROM pg_stat_xact_user_tables")
        return cursor.fetchone()[0]


def effort(work):
    """Postgres counts the rows that it reads, and SQLite the steps that it takes over them."""
    if connection.vendor == "postgresql":
        before = rows_read()
        work()
        return int(rows_read() - before)
    taken = []
    connection.connection.set_progress_handler(lambda: taken.append(1), 10)
    try:
        work()
    finally:
        connection.connection.set_progress_handler(None, 0)
    return len(taken)


def test_a_page_costs_one_query_and_no_more_rows_in_a_longer_log(db, django_assert_num_queries):
    def steps(seat, log_filter):
        def read():
            with django_assert_num_queries(1):
                assert len(log.page(seat, None, log_filter).entries) == log.PAGE

        return effort(read)

    (short, few), (long, many) = long_log(500), long_log(5000)
    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE campaign_event, campaign_logindexentry")
    for name in few:
        assert steps(long, many[name]) <= steps(short, few[name]) * 1.1, name
