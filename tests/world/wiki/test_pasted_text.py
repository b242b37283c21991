"""Text as it comes from Obsidian, Foundry, Discord and the web."""

import re

import pytest

from delvekeep.search import search
from rules.markdown import passages
from tests.world.writing import buttons, edit, open_to_edits, publish, read, reveal, text
from world.journal import actions as journal, recap_draft
from world.models import Recap
from world.nights import actions as nights
from world.wiki import markup
from world.wiki.actions import write_page

HIDDEN = [
    "%% Nightshade %%",
    "%%\nSay\n\nNightshade\n%%",
    "<!-- Nightshade -->",
    "<!— Nightshade —>",
    "> [!secret]\n> Nightshade",
    "> [!GM]- Nightshade\n> Twice\n>\n> Nightshade",
    ">[!dm-only]\n> Say\nNightshade",
    "> > [!dm]\n> > Nightshade",
    "||Nightshade||",
    "[//]: # (Nightshade)",
    '[comment]: <> "Say\nNightshade"',
    "[Nightshade]: #",
    "> [!note|gm]\n> Nightshade",
    "<div hidden>Nightshade</div>",
    '<p style="display: none">Nightshade</p>',
    '<span data-visibility="gm">Nightshade</span>',
    "|| Say\n\nNightshade ||",
    '<section class="secret" id="secret-a1"><p>Say</p><section>it</section> Nightshade</section>',
    "<SECTION id=a class='note secret'>Nightshade</SECTION>",
]


@pytest.mark.parametrize("hidden", HIDDEN)
def test_what_other_tools_hide_is_a_secret_passage(gm, player, hidden):
    page = gm.do(publish, title="Inn", body=f"Ale.\n\n{hidden}\n\nRats.")
    assert read(player, page) == "Ale. Rats."
    assert search(player.seat, "nightshade") == []
    reveal(gm, page)
    assert "Nightshade" in read(player, page)


@pytest.mark.parametrize(
    "source",
    [
        "a %% Nightshade",
        "a <!-- Nightshade",
        '<section class="secret">Nightshade',
        "a || b ||Nightshade|| c",
        "a || b ||c|| d\n\n||Nightshade||",
        "He is ||a spy|| and ||Nightshade\n\nNightshade|| ok",
        "Intro || Nightshade\n\nNightshade || end",
        "a ||b\n\nc ||Nightshade|| d",
        "a || b\n\n%% c || Nightshade %%",
        "The dwarf`s axe %% Nightshade %% and the elf`s bow.",
        "a ||b\n\n:::secret c || d ||e|| Nightshade :::",
        "| a | b |\n|---|---|\n| x | ||Nightshade|| |",
        "%% it`s %% and %% Nightshade`s %%",
        "%% a :::secret b %% Nightshade",
        "`:::secret Nightshade :::`",
        ":::secret 50%% ::: a %% Nightshade %%",
        "- > [!secret]\n  > Nightshade",
        "\ufeff\n---\nkiller: Nightshade\n...\nAle",
    ],
)
def test_a_doubtful_marker_errs_on_the_side_of_hiding(source):
    assert "Nightshade" not in passages.without(source)


@pytest.mark.parametrize(
    "source",
    [
        "| a | b | c |\n|---|---|---|\n| x || z |\n|p||r|",
        "Write `%% this %%` or `a || b || c`.",
        "```\n<!-- shown -->\n```",
        "Inn --> cellar, 50% of the time || never",
        "> [!note] Read aloud\n> [!dmg] 2d6",
        "Ale\n\n---\n\nRats\n\n---",
    ],
)
def test_what_other_tools_show_is_shown(source):
    assert passages.find(source) == ()


@pytest.mark.parametrize("typed", ["%% a %%", "<!-- a -->", "> [!secret] a", "||a||", '<p class="secret">a'])
def test_a_recaps_draft_quotes_markers_as_text(typed):
    assert passages.find(f"- {recap_draft.escaped(typed)}") == ()


@pytest.mark.parametrize(
    "nested",
    [
        ":::secret He lies. :::secret Nightshade ::: :::",
        ":::secret He lies. %% Nightshade %% :::",
        "%% He lies. ||Nightshade|| %%",
        "> [!secret]\n> He lies.\n> > [!secret]\n> > Nightshade",
    ],
)
def test_a_secret_inside_a_secret_stays_hidden(gm, player, nested):
    page = gm.do(publish, title="Inn", body=nested)
    assert len(buttons(gm, page, "Reveal")) == 1
    reveal(gm, page)
    assert read(player, page) == "He lies."
    assert search(player.seat, "nightshade") == []
    reveal(gm, page)
    assert read(player, page) == "He lies. Nightshade"


@pytest.mark.parametrize(
    "fields",
    [
        "tags: [Inn, nurg]\naliases: [The Bucket]",
        'Tags:\n  - "#inn"\n  - nurg\naliases:\n- The Bucket',
        "tags: #inn #nurg\nalias: The Bucket",
    ],
)
def test_front_matter_gives_tags_and_aliases_and_the_rest_is_the_gms(gm, player, fields):
    page = gm.do(publish, title="Inn")
    edit(gm, page, body=f"---\r\nkiller: Nightshade\r\n{fields}\r\n---\r\nAle.")
    assert (text(gm, page), read(player, page)) == ("---\nkiller: Nightshade\n---\nAle.", "Ale.")
    assert (page.tags, page.aliases) == (["inn", "nurg"], ["The Bucket"])
    road = gm.do(publish, title="Road", body="To [[the bucket]].")
    assert f'<a href="{page.get_absolute_url()}">the bucket</a>' in player.get("page", road).text
    gm.post("hide_page", page)
    assert read(player, road) == "To …."


def test_front_matter_that_is_no_yaml_is_kept_whole_and_hidden(gm, player):
    body = "---\ntags: [inn\nkiller: Nightshade\n---\nAle."
    page = gm.do(publish, title="Inn", body=body)
    assert (text(gm, page), read(player, page), page.tags) == (body, "Ale.", [])


def test_a_player_keeps_hidden_text_in_a_private_note_and_is_stopped_from_sharing_it(player):
    note = player.do(write_page, title="Plans", body="Dawn.\n%% Mutiny %%", audience="private")
    assert text(player, note) == "Dawn.\n%% Mutiny %%"
    assert "Mutiny" in read(player, note)
    assert search(player.seat, "mutiny")
    assert (
        "On line 2, “%% Mutiny %%” marks hidden text"
        in player.post("reveal_page", note).json()["errors"]["body"][0]
    )
    shared = player.do(write_page, title="Diary")
    assert "On line 1, “||Mutiny||”" in edit(player, shared, body="At ||Mutiny||").json()["errors"]["body"][0]


@pytest.mark.parametrize(
    ("typed", "words", "part"),
    [
        ("[[Nurg#History]]", "Nurg › History", "#part-history"),
        ("[[Nurg#History|long ago]]", "long ago", "#part-history"),
        ("[[Places/Nurg]]", "Nurg", ""),
        ("[[Places/Nurg.md]]", "Nurg", ""),
        ("| Where |\n|---|\n| [[Nurg\\|town]] |", "town", ""),
    ],
)
@pytest.mark.parametrize("written_first", [True, False])
def test_obsidians_links_are_links(gm, player, typed, words, part, written_first):
    road = None if written_first else gm.do(publish, title="Road", body=typed)
    town = gm.do(publish, title="Nurg", body="## History")
    road = road or gm.do(publish, title="Road", body=typed)
    assert f'<a href="{town.get_absolute_url()}{part}">{words}</a>' in player.get("page", road).text
    seen = player.get("page", town).text
    assert 'id="part-history"' in seen
    assert road.get_absolute_url() in seen


def test_a_link_to_no_page_is_its_words_and_they_stay_when_a_secret_page_takes_the_name(gm, player):
    body = "We slept at [[Villains/The Mill]] with [[Vessa the Informer|a widow]]."
    page = gm.do(open_to_edits, title="Road", body=body)
    before = read(player, page), text(player, page)
    assert before == ("We slept at The Mill with a widow.", "We slept at [[The Mill]] with a widow.")
    gm.do(write_page, title="The Mill")
    gm.do(write_page, title="Vessa the Informer")
    assert (read(player, page), text(player, page)) == before
    edit(gm, page, players_edit="")
    page.refresh_from_db()
    assert "<a" not in markup.render(player.seat, page.body, page)


def test_links_to_a_deleted_page_keep_their_words_for_those_who_had_them(gm, player):
    inn, lair = gm.do(publish, title="The Dry Bucket"), gm.do(write_page, title="Gravemoss")
    road = gm.do(publish, title="Road", body="We slept at [[The Dry Bucket]] near [[Gravemoss]].")
    gm.post("delete_page", inn)
    gm.post("delete_page", lair)
    edit(gm, road, body=text(gm, road) + " Rain.")
    assert read(player, road) == "We slept at The Dry Bucket near …. Rain."
    assert read(gm, road) == "We slept at The Dry Bucket near Gravemoss. Rain."
    assert gm.get("page", inn).status_code == 404
    assert gm.get("link_suggestions", q="bucket").json() == {"links": []}


def test_a_players_own_words_outlast_the_hiding_of_what_they_link_to(gm, player):
    vessa = gm.do(publish, title="Vessa")
    diary = player.do(write_page, title="Diary", body="We met [[Vessa]].")
    edit(gm, vessa, title="Vessa the Informer", audience="gms")
    assert (read(player, diary), text(player, diary)) == ("We met Vessa.", "We met [[Vessa]].")


def test_a_gms_edit_keeps_a_players_link_to_their_private_note(gm, player):
    player.do(write_page, title="Mutiny", audience="private")
    diary = player.do(write_page, title="Diary", body="See [[Mutiny]].")
    edit(gm, diary, body=f"Note:\n{text(gm, diary)}")
    assert (read(gm, diary), read(player, diary)) == ("Note: See ….", "Note: See Mutiny.")


def test_a_recap_keeps_back_the_name_of_a_secret_page(gm, player):
    gm.do(write_page, title="Vessa the Informer")
    gm.do(nights.end, gm.do(nights.start), 3, [])
    gm.do(journal.edit, Recap.objects.get(), {"text": "We met [[Vessa the Informer]]."})
    gm.do(journal.publish, Recap.objects.get())
    assert "We met …." in player.get("journal").text
    assert re.search(r"We met \[\[Vessa the Informer]]", gm.get("edit_recap", Recap.objects.get()).text)
