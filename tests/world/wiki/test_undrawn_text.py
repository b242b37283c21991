"""What a page does not draw, what plug-ins fence in, and the HTML that notes hold."""

from importlib import import_module

import pytest
from django.apps import apps

from delvekeep.search import search
from rules.markdown import passages
from tests.world.writing import edit, open_to_edits, publish, read, text
from world.models import Page, PageWords
from world.tree.summary import opening
from world.wiki import markup
from world.wiki.quotes import as_one_line

HIDDEN = [
    "[^s]: Nightshade",
    "[^s]: See[^t]\n[^t]: Nightshade[^s]",
    '[ref]: ../Plot/Lair.md "Nightshade"',
    '> [ref]:\n>   Lair.md\n>   "Nightshade"',
    "- [ref]: Nightshade",
    "```ad-secret\ntitle: Psst\nNightshade\n```",
    "````ad-GM\n```\ncode\n```\nNightshade\n````",
    "```ad-dm\n```js\ncode\n```\nNightshade\n```",
    '```dataview\nLIST FROM "Nightshade"\n```',
    "> ~~~ statblock\n> name: Nightshade\n> ~~~",
    "````ad-note\n```query\nNightshade\n```\n````",
    "```ad-note\n%% Nightshade %%\n```",
    "```ad-note\nHm\n```\n\n%% Nightshade %%\n\n```\ncode\n```",
    "```ad-note\nHm\n\n[ref]: Nightshade\n```",
    '<span style="color: #FFF">Nightshade</span>',
    "<font color=white>Nightshade</font>",
    '<b style="font-size:0px">Nightshade</b>',
    '<u style="color:rgba(0, 0, 0, 0)">Nightshade</u>',
    '<span style="background:black;color:black">Nightshade</span>',
    "<small hidden>Nightshade</small>",
    "<details>\n<summary>GM only</summary>\n\nNightshade\n</details>",
]


def test_it_is_kept_from_players_and_shown_to_the_gm_as_secret(gm):
    for hidden in HIDDEN:
        source = f"Ale.\n\n{hidden}\n\nRats."
        assert "Nightshade" not in passages.without(source), hidden
        assert "Rats." in passages.without(source), hidden
        assert "Nightshade" in markup.render(gm.seat, source).partition("GM only")[2], hidden


def test_a_second_definition_of_one_name_is_secret():
    source = "A[^a] [b].\n\n[^a]: one\n[^a]: Nightshade\n\n[b]: /one\n[B]: /Nightshade"
    assert passages.without(source).split() == ["A[^a]", "[b].", "[^a]:", "one", "[b]:", "/one"]


def test_a_player_cannot_find_an_unused_footnote_or_draw_it_out(gm, player):
    page = gm.do(open_to_edits, title="Inn", body="Ale.\n\n[^s]: Nightshade\n\n[r]: /Nightshade")
    assert "Nightshade" not in player.get("page_history", page).text + player.get("edit_page", page).text
    assert search(player.seat, "nightshade") == []
    edit(player, page, body="Ale.\n\nRats[^s] [r].")
    assert read(player, page) == "Ale. Rats[^s] [r]."
    assert read(gm, page).count("Nightshade") == 2


def test_a_players_unused_definitions_are_drawn_as_typed(gm, player):
    page, typed = gm.do(open_to_edits, title="Inn", body="Ale."), "[Tom]: hello\n\n[^1]: Later"
    edit(player, page, body=typed)
    assert read(player, page) == "[Tom]: hello [^1]: Later"
    assert text(player, page) == typed


def test_stored_pages_are_indexed_again_and_a_player_keeps_their_lines(gm, player):
    for writer, body in ((gm, "[^s]: Nightshade"), (player, "[Tom]: hello")):
        page = writer.do(publish, title="Inn", body="Ale.")
        Page.objects.filter(pk=page.pk).update(body=body)
        page.revisions.update(body=body)
    PageWords.objects.update(open=" nightshade")
    import_module("world.migrations.0012_undrawn_text").index_again(apps, None)
    assert search(player.seat, "nightshade") == []
    assert read(player, page) == "[Tom]: hello"


@pytest.mark.parametrize(
    ("source", "html"),
    [
        ('<span style="color:red;font-size:0.8em">Red</span> <u id=x>ale</u>', "<p>Red <u>ale</u></p>"),
        ("<center>\n<b>Inn</b>\n</center>", "<p><strong>Inn</strong></p>"),
        ("<details><summary>Menu</summary>Ale</details>", "<p><strong>Menu</strong><br>\nAle</p>"),
        ("<b>Open\n\nshut", "<p>Open</p>\n<p>shut</p>"),
        ("<Mark> <script> `<b>`", "<p>&lt;Mark&gt; &lt;script&gt; <code>&lt;b&gt;</code></p>"),
    ],
)
def test_harmless_tags_leave_their_words(player, source, html):
    assert markup.render(player.seat, source).strip() == html


def test_an_admonition_is_a_callout(player):
    source = "```ad-warning\ntitle: Rats\ncollapse: closed\nMind *them*.\n```"
    assert '<details class="callout warning-callout">' in markup.render(player.seat, source)
    assert as_one_line(source) == "Rats Mind them."


def test_front_matter_is_a_folded_list_for_the_gm(gm, player):
    mira = gm.do(publish, title="Mira", body="Hm.")
    page = gm.do(publish, title="Inn", body='---\nruler: "[[Mira]]"\nsells:\n  - ale\n  - "pie"\n---\nAle.')
    html = gm.get("page", page).text.partition("<summary>Properties")[2]
    assert f'<strong>ruler</strong> <a href="{mira.get_absolute_url()}">Mira</a></li>' in html
    assert "<strong>sells</strong> ale, pie</li>" in html
    assert read(player, page) == "Ale."


def test_a_link_is_offered_the_open_headings_of_its_page(gm, player):
    gm.do(publish, title="Mira", body="## Her *past*\n\n:::secret\n## Her plot\n:::\n\n## Shop")
    gm.do(publish, title="Lair", body="## Hoard")
    Page.objects.filter(title="Lair").update(audience="gms")
    assert [it["link"] for it in gm.get("link_suggestions", q="Mira#her").json()["links"]] == [
        "Mira#Her past"
    ]
    assert player.get("link_suggestions", q="Lair#").json()["links"] == []


def test_an_opening_parts_items_and_has_no_notes_and_one_ellipsis():
    assert opening("Sells^[at [[Inn]]]\n- ale\n- pie\n\nCheap.") == "Sells · ale · pie · Cheap."
    assert opening("a" * 150 + " well… " + "b" * 20) == "a" * 150 + " well…"


def test_linked_from_shows_ten_until_more_are_asked_for(gm):
    inn = gm.do(publish, title="Inn", body="Ale.")
    for number in range(16):
        gm.do(publish, title=f"Guest {number}", body="[[Inn]]")
    few, every = (gm.get("page", inn, **q).text.partition("Linked from")[2] for q in ({}, {"linked": "all"}))
    assert (few.count("Guest"), every.count("Guest")) == (10, 16)
    assert "6 more…" in few
