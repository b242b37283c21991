"""A page reads as it does in Obsidian."""

import re

import pytest

from tests.world.writing import edit, open_to_edits, publish, read, reveal, text
from world.models import Link
from world.wiki import markup
from world.wiki.actions import write_page
from world.wiki.contents import contents
from world.wiki.quotes import quoted


def html(person, page):
    page.refresh_from_db()
    return markup.render(person.seat, page.body, page)


def test_obsidians_marks_are_drawn_and_bring_their_stylesheet(gm, player):
    body = (
        "> [!faq]- Who *knocks*?\n> Nobody.\n> > [!odd]\n> > Really.\n\n> [!gm] Hush\n> The cook.\n\n"
        "- [ ] Rope\n- [x] Oil ^oil\n- [<] Later\n\nIt is ==very **old**==, a == b. "
        "See https://example.org/a_b.\n\n"
        "| A |\n|---|\n| one<br>two |\n\n^prices\n\n"
        f"![Door|300x200]({gm.campaign.get_absolute_url()}pictures/1/)"
    )
    drawn = html(player, gm.do(publish, title="Inn", body=body))
    for part in (
        '<details class="callout question-callout">',
        '<summary class="callout-title"><span>Who <em>knocks</em>?</span></summary>',
        '<div class="callout note-callout">',
        "<span>Odd</span>",
        'aria-label="To do:"></span>Rope',
        '<li id="block-oil" class="task done-task">',
        "&lt;</span>Later",
        "<mark>very <strong>old</strong></mark>, a == b",
        '<a href="https://example.org/a_b"',
        '<table id="block-prices">',
        "one<br>",
        'alt="Door" width="300" height="200"',
        "reading.css",
    ):
        assert part in drawn
    assert not re.search(r"\^|cook|style=", drawn)
    assert "reading.css" not in markup.render(player.seat, "Plain")
    assert quoted("> [!tip] Look\n> ==Up==[^1] ^here\n\n[^1]: Aside") == "Look Up"


def test_a_footnote_of_a_secret_passage_is_secret_until_that_is_revealed(gm, player):
    body = "Ale[^a] and pie^[Eel.]\n\n:::secret A cellar[^b] :::\n\n"
    body += "[^a]: Sour.\n[^b]: Smugglers[^c]\n\n    use it.\n[^c]: Ghouls."
    page = gm.do(open_to_edits, title="Inn", body=body)
    assert read(player, page) == "Ale1 and pie2 Sour. ↑Eel. ↑"
    assert "use it. GM only" in read(gm, page) and "Ghouls. GM only" in read(gm, page)
    for had in (text(player, page), quoted(page.body), page.words.open, player.get("page_glance", page).text):
        assert not re.search("smugglers|use it|ghouls", had, re.IGNORECASE)
    reveal(gm, page)
    assert "Smugglers4 use it." in read(player, page)


def test_a_player_cannot_draw_out_a_secret_footnote_by_referring_to_it(gm, player):
    page = gm.do(open_to_edits, title="Inn", body="Ale. %%Cellar[^b]%%\n\n[^b]: Smugglers.\n\nPie.")
    edit(player, page, body=text(player, page) + " So[^b]")
    assert "So[^b]" in text(player, page) and "Smugglers" not in text(player, page)
    assert "Smugglers" in text(gm, page)


def test_links_in_code_stay_as_they_were_typed(gm, player):
    inn = gm.do(publish, title="Inn")
    body = "`[[inn]]` `[[Moat]]`\n\n```\nif [[ -f x ]]; ![[Inn]]\n```"
    page = gm.do(publish, title="Help", body=body)
    gm.do(publish, title="Moat")
    gm.do(write_page, inn, title="Tavern")
    assert text(gm, page) == page.body == body and not Link.objects.exists()
    assert read(player, page) == "[[inn]] [[Moat]] if [[ -f x ]]; ![[Inn]]"


def test_an_embed_is_the_page_or_a_part_of_it_as_each_reader_may_know_it(gm, player):
    body = "Top[^1]\n\n## The Cellar!\nDamp. %%Rats.%%\n### Kegs\n- Ale ^ale\n- Wine\n"
    body += "## Roof\nTiles.\n\n%%\n## Loft\nGold.\n%%\n\n[^1]: Note."
    inn = gm.do(publish, title="Inn", body=body)
    typed = "![[Inn#the cellar]]\n\n![[Inn#^ale]]\n\n![[Inn#Loft]]"
    page = gm.do(publish, title="Town", body=typed)
    assert page.body.startswith(f"![[page:{inn.pk}#the cellar]]") and text(gm, page) == typed
    assert read(player, page) == "Inn › the cellarThe Cellar! Damp. Kegs Ale Wine Inn Ale"
    assert "Rats" in read(gm, page) and "all of this is secret" in read(gm, page)
    twice = html(player, gm.do(publish, title="Twice", body="![[Inn]]\n![[Inn]]\n\nOwn[^1]\n\n[^1]: Mine."))
    ids = re.findall(' id="([^"]+)"', twice)
    assert len(ids) == len(set(ids)) == 6


@pytest.mark.parametrize("embed", ["![[Plot]]", "![[Plot#Twist|the twist]]", "![[Unwritten]]"])
def test_an_embed_that_a_player_may_not_read_leaves_nothing_and_survives_their_edit(gm, player, embed):
    gm.do(write_page, title="Plot", body="# Twist\nThe duke.")
    page = gm.do(open_to_edits, title="Town", body=f"Before.\n\n{embed}\n\nAfter.")
    gm.do(write_page, title="Unwritten", body="The duke.")
    assert (
        text(player, page) == "Before.\n\nAfter."
        and read(player, page) == quoted(page.body) == "Before. After."
    )
    assert page.words.open == " town before after"
    assert "players do not get this page" in read(gm, page) and "The duke." in read(gm, page)
    edit(player, page, body="Long before.\n\nAfter. More.")
    assert text(gm, page) == f"Long before.\n\n{embed}\n\nAfter. More."


def test_embeds_that_hold_themselves_or_multiply_end_in_links(gm):
    page = gm.do(publish, title="Loop", body="Round ![[Loop]]")
    assert read(gm, page) == "Round Loop"
    for number in range(4):
        page = gm.do(publish, title=f"Level {number}", body=f"![[{page.title}]] " * 20)
    assert html(gm, page).count('class="embed"') <= 50


def test_namesakes_are_told_apart_by_their_paths_and_by_nearness(gm, player):
    top = gm.do(publish, title="Inn")
    port, lair = gm.do(publish, title="Port"), gm.do(write_page, title="Lair")
    at_port, in_lair = (gm.do(publish, title="Inn", parent=each) for each in (port, lair))
    page = gm.do(open_to_edits, title="Quay", parent=port, body="[[Inn]] [[lair/Inn]] [[/Inn]]")
    assert page.body == " ".join(f"[[page:{each.pk}]]" for each in (at_port, in_lair, top))
    assert text(gm, page) == "[[Port/Inn]] [[Lair/Inn]] [[/Inn]]"
    assert "Lair" not in text(player, page) + player.get("link_suggestions", q="inn").text
    offered = [(it["what"], it["link"]) for it in gm.get("link_suggestions", q="inn").json()["links"]]
    assert offered == [("note", "Inn"), ("note in Port", "Port/Inn"), ("note in Lair", "Lair/Inn")]
    assert [it["link"] for it in gm.get("link_suggestions", q="Port/q").json()["links"]] == ["Quay"]


def test_the_contents_list_the_headings_that_the_reader_sees(gm, player):
    page = gm.do(publish, title="Inn", body="# A & B\n### [[Inn]]\n%%\n## Plot\n%%\n# A & B")
    listed = [(it.words, it.depth, it.secret) for it in contents(html(gm, page))]
    assert listed == [("A & B", 0, False), ("Inn", 1, False), ("Plot", 1, True), ("A & B", 0, False)]
    assert len({it.anchor for it in contents(html(player, page))}) == 3
    assert "Plot" not in player.get("page", page).text and "Contents" in player.get("page", page).text
    assert not contents(markup.render(gm.seat, "# One\n# Two", page))


def test_a_preview_has_the_first_words_of_the_part_that_is_linked_to(gm, player):
    plot = gm.do(write_page, title="Plot")
    page = gm.do(publish, title="Inn", body="Warm. %%Rats.%% [[Plot]]\n## The Cellar\nDamp.")
    whole, part = (player.get("page_glance", page, part=it).text for it in ("", "part-the-cellar"))
    assert "Warm. … Damp." in whole and "Warm" not in part and "Damp" in part
    assert player.get("page_glance", plot).status_code == 404
