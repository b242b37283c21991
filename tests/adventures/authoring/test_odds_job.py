import re
from html import unescape

import pytest

from adventures.authoring import odds_job
from adventures.authoring.report import Report
from adventures.models import Adventure
from adventures.prepare.actions import delete_adventure, delete_place, write_place
from characters.harm.perils import harm_or_heal
from plumbing.jobs import runner
from plumbing.models import Job
from tests.adventures.authoring.conftest import FORK
from tests.adventures.delving import accepted, prepared


@pytest.fixture(autouse=True)
def few_runs(monkeypatch):
    monkeypatch.setattr("adventures.authoring.simulating.ROLLED", 10)
    monkeypatch.setattr("adventures.authoring.simulating.RUNS", 2_500)


def work():
    """Gives how many jobs there were."""
    due = list(runner.due())
    for job in due:
        runner.run(job.pk, {odds_job.KIND: odds_job.run})
    assert not Job.objects.exclude(state="done")
    return len(due)


def report(gm, row):
    return Report(gm.seat, Adventure.objects.get(pk=row.pk))


def shown(gm, row, **query):
    return unescape(accepted(gm.get("adventure_graph", row, **query)).content.decode())


@pytest.mark.parametrize("game", ["group", "pool_group"])
def test_a_job_finds_how_it_ends_and_which_places_kill(request, game):
    gm = request.getfixturevalue(game).gm
    row = prepared(gm, FORK)
    accepted(gm.post("adventure_odds", row, rolled="any", count=2))
    assert "Working them out" in shown(gm, row, odds="")
    assert work() == 1
    found = report(gm, row)
    assert [bar.label for bar in found.endings] == ["home", "Dead"]
    assert found.gets_out == pytest.approx(0.5, abs=0.04)
    assert [(bar.number, bar.kills) for bar in found.deaths] == [(2, 1)]
    assert [place.name for place in found.unvisited] == ["Vault", "Attic"]
    assert [each.area for each in found.shades] == [found.graph.chart.areas[2]]
    html = shown(gm, row, odds="")
    assert "2 new characters" in html
    assert "% die" in html
    assert "every 1s" not in html


def test_the_headline_tells_death_from_a_last_passage_and_a_bad_cue_is_to_mend(gm):
    row = prepared(gm, "# Tale\n## Start\n- [[Pit]]\n- [[Last]]\n## Pit\n{harn 2} {end dead}\n## Last")
    accepted(gm.post("adventure_odds", row, rolled="any", count=1))
    work()
    html = " ".join(shown(gm, row, odds="").split())
    assert re.search(r"%</b> of runs die and [\d.]+% stop at a place with no way on, with", html)
    assert "1 cue or table cannot be done" in html and report(gm, row).graph.entries[1].faults == ["bad cue"]


def test_many_edits_make_one_job_and_only_when_it_is_asked_for(gm, fork, aldric):
    gm.post("adventure_odds", fork, characters=aldric.pk)
    work()
    assert report(gm, fork).margin == pytest.approx(1.96)
    gm.post("renew_adventure_odds", fork)
    pit = fork.places.get(number=2)
    gm.do(write_place, pit, heading=pit.heading, text="{end bruised}")
    assert work() == 0
    assert gm.url("renew_adventure_odds", fork) in shown(gm, fork)
    for word in ("sore", "muddy"):
        accepted(gm.post("renew_adventure_odds", fork))
        gm.do(write_place, pit, heading=pit.heading, text=f"{{end {word}}}")
    assert work() == 1
    assert not report(gm, fork).is_stale
    assert {bar.label for bar in report(gm, fork).endings if bar.share} == {"home", "muddy"}


def test_a_wound_puts_the_odds_out_of_date_only_if_they_are_for_that_character(gm, fork, aldric, borin):
    gm.post("adventure_odds", fork, characters=aldric.pk)
    work()
    gm.do(harm_or_heal, [borin], 1, "hurt", "CON", "none", "")
    assert not report(gm, fork).is_stale
    gm.do(harm_or_heal, [aldric], 99, "hurt", "CON", "none", "")
    gm.post("renew_adventure_odds", fork)
    assert work() == 1
    assert "Nobody in the party can act" in shown(gm, fork)


def test_what_is_deleted_meanwhile_breaks_neither_the_page_nor_the_job(gm, fork):
    gm.post("adventure_odds", fork, rolled="Warrior")
    work()
    gm.do(delete_place, fork.places.get(number=2))
    assert "being worked out again" in shown(gm, fork)
    gm.post("renew_adventure_odds", fork)
    gm.do(delete_adventure, fork)
    assert work() == 1


def test_players_get_neither_graph_nor_odds(player, fork):
    assert player.get("adventure_graph", fork).status_code == 403
    assert player.post("adventure_odds", fork, rolled="any").status_code == 403
    assert player.post("renew_adventure_odds", fork).status_code == 403


def test_the_graph_in_words_has_every_way_and_keeps_names_as_text(gm, fork):
    html = gm.get("adventure_graph", fork).content.decode()
    assert "Pit <b>" not in html
    words = html[html.index("graph-words") :]
    for each in (
        "Pit &lt;b&gt;",
        "if lever",
        "Behind the moss",
        ">unreachable<",
        ">stuck<",
        "ends: <bdi>rich",
    ):
        assert each in words
