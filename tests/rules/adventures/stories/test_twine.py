import html
import random
import re

import pytest
from markdown_it import MarkdownIt

from rules.adventures.markdown_file import read_markdown, write_markdown
from rules.adventures.narration import on_arrival, on_leaving
from rules.adventures.stories.twine import chosen, read_story
from rules.adventures.stories.twine_files import Passage, Source, is_twee, read_html, read_twee
from rules.adventures.stories.writing import as_shown
from rules.errors import RuleError
from rules.markdown import passages

MINE = """:: StoryTitle
The Salt Mine

:: StoryData
{"ifid": "0A", "format": "Harlowe", "start": "Pit head"}

:: Looks [stylesheet]
body { color: red }

:: Gallery [dark wet] {"position":"100,200"}
## Salt
Salt glitters. (set: $seen to true)

::Pit head{"position":"0,0"}
A rope hangs in the shaft. You could [[climb down->Gallery]] or [[Home<-go home]].

* [[Shout|Gallery]]

:: Home
You sleep. {end rested}
"""


def story_of(text, story_format="", others=("Cave",)):
    return read_story(
        Source("", story_format, "", [Passage("Start", text), *(Passage(it, "") for it in others)])
    )


def first(text, story_format=""):
    adventure = story_of(text, story_format).adventure
    place = adventure.places[0]
    return as_shown(place.parts.read_aloud), [(it.wording, it.to) for it in adventure.exits(place)]


def as_html(source):
    rows = "".join(
        f'<tw-passagedata pid="{pid}" name="{html.escape(it.name)}" tags="{" ".join(it.tags)}">'
        f"{html.escape(it.text)}</tw-passagedata>"
        for pid, it in enumerate(source.passages, 1)
    )
    start = [it.name for it in source.passages].index(source.start) + 1
    fields = f'name="{source.title}" startnode="{start}" format="Harlowe" hidden'
    return f"<tw-storydata {fields}>{rows}</tw-storydata>"


def test_passages_become_places_with_the_start_first():
    adventure = read_story(read_twee(MINE)).adventure
    start, gallery, home = adventure.places
    assert (adventure.title, start.heading) == ("The Salt Mine", "Pit head")
    assert start.parts.read_aloud == "A rope hangs in the shaft. You could climb down or go home."
    assert [(it.wording, it.to) for it in adventure.exits(start)] == [
        ("climb down", 2),
        ("go home", 3),
        ("Shout", 2),
    ]
    assert (gallery.parts.read_aloud, gallery.parts.cues) == ("**Salt**\nSalt glitters.", ())
    assert "(set: $seen to true)" in gallery.text
    assert [cue.text for cue in home.parts.cues] == ["end rested"]


def test_a_published_story_reads_as_its_twee_whatever_the_engine_holds():
    engine = "<script>a = '<tw-storydata name=\"No\">'</script><!-- <tw-storydata> -->"
    page = f"<!DOCTYPE html><html>{engine}{as_html(read_twee(MINE))}{engine}</html>"
    assert [read_story(it) for it in read_html(page)] == [read_story(read_twee(MINE))]


def test_a_page_cut_anywhere_in_its_story_is_refused():
    page = as_html(read_twee(MINE))
    for end in range(len("<tw-storydata"), len(page)):
        with pytest.raises(RuleError, match="cut short"):
            read_html(page[:end])


def test_an_archive_gives_its_first_story_and_names_the_rest():
    stories = read_html(
        "\n\n".join(as_html(read_twee(MINE.replace("Salt Mine", it))) for it in ("Pit", "Well"))
    )
    story = read_story(chosen(stories, ""))
    assert story.adventure.title == "The Pit"
    assert '"The Well"' in story.notes[0].what
    assert chosen(stories, "well").title == "The Well"
    with pytest.raises(RuleError, match="no story called"):
        chosen(stories, "Tower")


@pytest.mark.parametrize(
    ("text", "story_format", "aloud", "wording"),
    [
        ("[[Cave]]", "", "", "Cave"),
        ("[[In|Cave][$lit to [1]]]", "SugarCube", "", "In"),
        ("Go [[a->b->Cave]].", "", "Go a->b.", "a->b"),
        ("[[<b>In</b> (hidden)-> Cave ]]", "", "", "In – hidden"),
        ('Dark.\n(link: "In")[(set: $a to 1)(go-to: "Cave")]', "Harlowe", "Dark.", "In"),
        ('(link-goto: "In", "Cave")', "Harlowe", "", "In"),
        ("Dark.(if: $lamp)[ Gold! [[In->Cave]]](else:)[ Nothing.]", "Harlowe", "Dark.", "In"),
        ("Dark. (if: $lamp)[[[Cave]]]", "Harlowe", "Dark.", "Cave"),
        ("Dark. <<if $a>>Gold <<if $b>>x<</if>> [[Cave]]<<else>>No<</if>>", "SugarCube", "Dark.", "Cave"),
        ('<<link "In">><<set $a to 1>><<goto "Cave">><</link>>', "SugarCube", "", "In"),
        ("<<button [[In|Cave]]>><</button>>", "SugarCube", "", "In"),
        ('<a data-passage="Cave">In</a>', "SugarCube", "", "In"),
        ("lit: 1\n--\nDark.\n[if lit]\nGold\n[continue]\n> [[Cave]]", "Chapbook", "Dark.", "Cave"),
        ("{link to: 'Cave', label: 'In'}\n[JavaScript]\nrun()", "Chapbook", "", "In"),
        ("Dark. <% if (s.a) { %>Gold<% } %>\n// soon\n[[Cave]]", "Snowman", "Dark.", "Cave"),
    ],
)
def test_every_kind_of_link_is_an_exit(text, story_format, aloud, wording):
    assert first(text, story_format) == (aloud, [(wording, 2)])


@pytest.mark.parametrize(
    ("markup", "kind"),
    [
        ('(set: $a to (a: ") [[Cave]]", $b\'s 1st))', "macro"),
        ('<<set $a to ">> [[Cave]]">>', "macro"),
        ("<% s.a = '[[Cave]]' %>", "macro"),
        ("<<script>>go('[[Cave]]')<</script>>", "script"),
        ("<SCRIPT>go('[[Cave]]')</script>", "script"),
        ("<!-- [[Cave]] -->", "comment"),
        ("/* [[Cave]] */", "comment"),
        ('<img src="https://pictures.invalid/a.png" alt="a > b">', "html"),
        ("![A map](https://pictures.invalid/a.png)", "html"),
        ("|twist)[He lies.]", "withheld"),
        ("[He lies.](twist|", "withheld"),
        ('<span style="display: none">He lies.</span>', "withheld"),
        ("(if: $a)[{harm 3}]", "withheld"),
    ],
)
def test_markup_is_listed_and_is_neither_read_nor_followed(markup, kind):
    story = story_of(f"Before {markup} after.")
    parts = story.adventure.places[0].parts
    assert (parts.read_aloud, parts.exits, parts.cues) == ("Before after.", (), ())
    assert kind in {note.kind for note in story.notes if note.where == "Start"}


def test_prose_that_only_looks_like_markup_is_read():
    prose = "It costs $5 (note: each) [sic], and 2 < 3 {or so}."
    assert first(prose, "SugarCube") == (prose, [])


def test_harlowes_braces_are_not_cues_but_ours_are():
    text = "{\n(set: $a to 1)\n}{Time passes.} {go on\nand on.}\n"
    text += "{save\xa0DEX 10 else go [[Fall->Cave]]} {harn 2}"
    place = story_of(f"{text}\n[[Cave]] {{secret}} {{if has rope}} {{xp 5}}", "Harlowe").adventure.places[0]
    (way,) = place.parts.exits
    assert place.parts.read_aloud == "Time passes. go on and on."
    assert [cue.text for cue in on_arrival(place)] == ["save DEX 10 else go [[Cave]]"]
    assert [cue.text for cue in place.parts.cues if cue.problem] == ["harn 2"]
    assert (way.secret, way.condition.text, on_leaving(place, way)[0].text) == (True, "has rope", "xp 5")


def test_any_names_keep_their_own_links_through_a_download():
    names = ["cave", "Cave", "The Cave", "cave (2)", "a[1]", "a(1)", "x|y", "3. Well", "3", "Table: Feast"]
    names += [
        "end:won",
        "#1",
        "---",
        "a::b %% `c`",
        "**Bold**",
        "L" * 200,
        "L" * 201,
        "{x}",
        "２×３",
        "a\\_b",
    ]
    links = "\n".join(f"[[Way {number}->{name}]]" for number, name in enumerate(names))
    adventure = story_of(links, others=names).adventure
    assert [way.to for way in adventure.exits(adventure.places[0])] == list(range(2, len(names) + 2))
    assert not any(way.secret for way in adventure.places[0].parts.exits)
    assert read_markdown(write_markdown(adventure)) == adventure


def test_a_header_may_escape_its_brackets():
    (passage,) = read_twee(":: a\\[1\\] \\\\ \\{b\\} [x y] {broken\n\\:: not a header").passages
    assert passage == Passage("a[1] \\ {b}", ":: not a header", ("x", "y"))


def test_special_passages_are_listed_and_are_not_places():
    story = read_story(read_twee(":: StoryInit\n<<set $a to 1>>\n:: Top [header]\nHi\n:: A\n:: Start\n"))
    assert [place.heading for place in story.adventure.places] == ["Start", "A"]
    assert [note.what for note in story.notes] == ["StoryInit: <<set $a to 1>>", "Top: Hi"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (MINE[: MINE.index("::Pit head")], "no such passage"),
        (":: Start [dark\nText", "never closed"),
        ("".join(f":: {number}\n" for number in range(2_001)), "2,000 places"),
        (":: Start\n" + "word " * 5_000, "Split it in two"),
    ],
    ids=["cut", "tags", "many", "long"],
)
def test_a_story_that_cannot_be_played_is_refused_with_the_cause(text, cause):
    with pytest.raises(RuleError, match=cause):
        read_story(read_twee(text))


def test_markdown_that_opens_with_a_secret_is_not_twee():
    assert is_twee(MINE)
    assert not is_twee(":: secret\nHe lies.\n:::\n## Gate")


def test_no_jumble_of_signs_becomes_markup_a_cue_or_a_secret():
    signs = (
        "[ ] [[ ]] ( ) { } < > << >> ! | || : ::: :secret %% ` ``` ~~~ \\ # ## - --- * & &lt; &#91; &#123;"
    )
    signs = [
        *signs.split(),
        "\n",
        "\n\n",
        " ",
        "a",
        "img",
        "<!--",
        "(if: 1)",
        "https://x.invalid/a.png",
        "Cave",
    ]
    rng, markdown = random.Random(17), MarkdownIt("commonmark", {"html": True})
    for _ in range(400):
        text = "[[On->Cave]]\n" + "".join(rng.choices(signs, k=14))
        adventure = story_of(text, rng.choice(["", "Harlowe", "SugarCube"])).adventure
        parts = adventure.places[0].parts
        tags = set(re.findall(r"<(\w+|!)", markdown.render(parts.read_aloud)))
        assert tags <= {"p", "em", "strong", "hr", "ul", "li"}, text
        assert not (parts.cues or passages.find(adventure.places[0].text) or parts.exits[0].secret), text
        assert read_markdown(write_markdown(adventure)) == adventure, text


def outline(twee):
    places = read_story(read_twee(twee)).adventure.places
    return {
        it.heading: (as_shown(it.parts.read_aloud), [(way.wording, way.target) for way in it.parts.exits])
        for it in places
    }


def test_chapbook_is_known_by_its_marks_and_what_it_reveals_has_a_way_back():
    start = (
        "key: false\n--\nA hall.\n{reveal link: 'Look', passage: 'Key'}\n[note]\nSoon\n[JavaScript]\nrun()"
    )
    assert outline(f":: Start\n{start}\n:: Key\nA key.") == {
        "Start": ("A hall.", [("Look", "Key")]),
        "Key": ("A key.", [("Go back", "Start")]),
    }


@pytest.mark.parametrize(
    "back",
    [
        "<<return>>",
        '<<back "Go back">>',
        "[[Go back|previous()]]",
        '<<link "Go back" `previous()`>><</link>>',
        "{back link}",
    ],
)
def test_a_link_back_leads_to_each_passage_that_leads_here_if_they_are_few(back):
    twee = f":: Start\n[[Shop]]\n:: Shop\nShut.\n{back}\n"
    assert outline(twee)["Shop"] == ("Shut.", [("Go back", "Start")])
    assert outline(f"{twee}:: Lane\n[[Shop]]")["Shop"][1] == [
        ("Go back (Start)", "Start"),
        ("Go back (Lane)", "Lane"),
    ]
    crowded = read_story(read_twee(twee + "".join(f":: Lane {it}\n[[Shop]]\n" for it in "ABCDE")))
    assert not crowded.adventure.places[1].parts.exits and "no_way_back" in {it.kind for it in crowded.notes}


def test_a_passage_has_the_exits_of_those_that_it_includes_even_in_a_ring():
    twee = ':: Start\n<<include "A">>\n:: A\n<<include [[B]]>>\n'
    twee += ':: B\n<<include "A">><<if $x>><<goto "Pit">><</if>>'
    assert outline(f"{twee}\n:: Pit\nDark.")["Start"][1] == [("Pit", "Pit")]


@pytest.mark.parametrize(
    ("text", "aloud"),
    [
        ("(if: $key)[Open.(if: not $a)[Ajar.]](else-if: $gold > 2)[Rich.]\n(else:)[Shut.]", "Shut."),
        ("(if: not $key)[Shut.](else:)[Open.]", ""),
        ("(unless: $key)[Shut.](else:)[Open.]", ""),
        ("(if: $key)[Open.](else:)[Shut. {harm 3}]", ""),
    ],
)
def test_a_passage_of_branches_alone_reads_its_else_if_that_is_sure_to_hold_at_first(text, aloud):
    assert first(text, "Harlowe")[0] == aloud
