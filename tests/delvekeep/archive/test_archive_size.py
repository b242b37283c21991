"""Whatever the site lets you make, or once did, it exports and imports."""

import random
import tracemalloc
from io import BytesIO

import pytest
from PIL import Image

from accounts.models import User
from campaign import pictures
from campaign.models import EventWords, LogIndexEntry
from characters.models import Character
from combat.fights import actions as fights
from combat.rounds.runs import run_rounds
from delvekeep.archive import container, import_campaign
from delvekeep.archive.export_campaign import export_to_file
from delvekeep.search import search
from plumbing import zips
from tests.delvekeep.archive.test_archive import edited, exported, files, folders, imported, upload  # noqa: F401
from tests.heavy import add_events, heavy_campaign, line
from world.models import Page, Picture
from world.models.pages import Link, Revision
from world.wiki.actions import write_page


def test_a_long_log_and_wiki_arrive_whole_with_their_indexes(gm, aldric):
    heavy_campaign(gm, events=520, pages=210)
    heir = imported(exported(gm))
    assert files(exported(heir)) == files(exported(gm))

    def derived(person):
        ours = {"campaign": person.campaign}
        titles = {f"page:{page.pk}": page.title for page in Page.objects.filter(**ours)}
        links = Link.objects.filter(page__campaign=person.campaign).values_list("page__title", "target")
        word = Page.objects.filter(**ours).latest("pk").title.split()[0]
        return (
            sorted(EventWords.objects.filter(**ours).values_list("number", "gms", "others", "digest")),
            sorted(LogIndexEntry.objects.filter(**ours, heading="others::0").values_list("number")),
            sorted((title, titles[target]) for title, target in links),
            [[hit.title for hit in group.hits] for group in search(person.seat, word)],
        )

    assert derived(heir) == derived(gm)
    assert all(derived(heir))


def rounds_of_dice(rolls):
    """As release 0.1.0 logged a monster of MR 10,000: every one of its 1,001 dice."""
    dice = random.Random(1)
    throws = [{"faces": [[6, dice.randint(1, 6), 1, 0] for _ in range(1001)], "note": ""}]
    return [line("Boss: 1001d+5000", kind="roll", throws=throws, total=8500)] * rolls


@pytest.mark.parametrize("rolls", [200, pytest.param(2200, marks=pytest.mark.slow)], ids=["3 MB", "31 MB"])
def test_a_log_entry_that_holds_every_die_of_a_great_fight(gm, rolls):
    lines = rounds_of_dice(rolls)
    add_events(gm, [lines])
    assert imported(exported(gm)).last_event().lines == lines


@pytest.mark.slow
def test_a_hundred_rounds_between_two_bosses(group, gm):
    boss = group.creature("Titan", 10_000, con_mr=10_000)
    fight = gm.do(fights.start_fight, [boss], "Dragon 10000/10000")
    gm.do(run_rounds, fight, 100)
    fight.refresh_from_db()
    assert fight.round == 101
    heir = imported(exported(gm))
    names = dict(Character.objects.values_list("pk", "name"))
    theirs, ours = (
        [line | {"about": [names[pk] for pk in line["about"]]} for line in each.last_event().lines]
        for each in (heir, gm)
    )
    assert theirs == ours


@pytest.mark.parametrize("versions", [100, pytest.param(1080, marks=pytest.mark.slow)])
def test_many_versions_of_a_long_page_move_in_little_memory(gm, tmp_path, versions):
    page, text = gm.do(write_page, title="Annals"), "The king is dead. " * 10_800
    same = {"campaign": gm.campaign, "page": page, "title": page.title, "audience": page.audience}
    for number in range(versions):
        Revision.objects.create(body=f"{text}{number}", **same)
    heir, path = User.objects.create_user("heir"), tmp_path / "annals.zip"
    tracemalloc.start()
    try:
        export_to_file(gm.user, gm.campaign.pk, path)
        with path.open("rb") as source:
            copy = import_campaign(heir, source)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    kept = Revision.objects.filter(campaign=copy)
    assert (kept.count(), kept.latest("pk").body) == (versions + 1, f"{text}{versions - 1}")
    assert peak < 15 * 2**20


def test_an_export_that_would_look_like_a_bomb_is_packed_less_tightly(gm, monkeypatch):
    monkeypatch.setattr(container, "ALWAYS_ALLOWED", zips.MEGABYTE)
    add_events(gm, [[line("ha" * 2**20)]])
    heir = imported(exported(gm))
    names = dict(Character.objects.values_list("pk", "name"))
    theirs, ours = (
        [line | {"about": [names[pk] for pk in line["about"]]} for line in each.last_event().lines]
        for each in (heir, gm)
    )
    assert theirs == ours


def test_pictures_come_whole_to_a_site_with_a_smaller_quota(gm, settings):
    names = {upload(gm, colour).name for colour in ("red", "blue")}
    data, settings.UPLOAD_QUOTA_MB = exported(gm), 0
    assert pictures.sizes(imported(data).campaign.pk).keys() == names


@pytest.mark.slow
def test_a_picture_that_grew_past_the_upload_limit_when_it_was_encoded(gm):
    out, side = BytesIO(), 2400
    noise = Image.frombytes("RGBA", (side, side), random.Random(1).randbytes(4 * side * side))
    noise.save(out, "WEBP", lossless=True, method=0, quality=0, exact=True)
    assert out.tell() > 20 * 2**20
    name = pictures.keep(gm.campaign.pk, out.getvalue())
    Picture.objects.create(campaign=gm.campaign, by_gm=True, name=name, width=side, height=side, size=1)
    assert pictures.read(imported(exported(gm)).campaign.pk, name) == out.getvalue()
