from io import BytesIO

import pytest
from PIL import Image

from adventures.models import RandomTable
from adventures.narrator.copying import copy_character, create_solo_of
from adventures.narrator.likeness import likeness_of
from adventures.narrator.starting import begin
from adventures.prepare.actions import add_adventure
from campaign.clock import pass_time
from characters.gear import goods
from characters.harm.effects import add_effect
from characters.models import Effect, Item
from rules.adventures.markdown_file import read_markdown
from rules.clock import HOUR
from tests.adventures.narrator import playing
from tests.cast import Person
from world.models import Page, Picture
from world.pictures.upload import keep
from world.wiki.actions import write_page


def run_of(group, text, character):
    row = group.gm.do(add_adventure, read_markdown(text))
    campaign = create_solo_of(group.player.user, row, lambda act: copy_character(act, character))
    person = Person(group.player.user, campaign)
    person.do(begin)
    return person


def test_a_copy_keeps_its_secrets_its_enchantments_and_their_time_left(group, aldric):
    def bewitch(act, character):
        sword = goods.marked(Item.objects.filter(purse=character.purse_id, where="wielded")[0])
        add_effect(act, Effect(character=character, name="Keen", part="enchant", source=sword.mark), 3 * HOUR)
        add_effect(act, Effect(character=character, name="Doom", secret=True))
        Item(purse=character.purse, name="Dagger", truth=[{"name": "Dagger", "plus": 3}]).save()

    group.gm.do(bewitch, aldric)
    group.gm.do(pass_time, HOUR)
    person = run_of(group, "# Cave\n\n## Mouth\n\n> Dark.\n", aldric)
    copy = playing.hero(person)
    keen, doom = Effect.objects.filter(character=copy)
    assert keen.ends - person.seat.now == 2 * HOUR
    assert Item.objects.get(purse=copy.purse_id, mark=keen.source).where == "wielded"
    assert likeness_of(copy)["sheet"] == likeness_of(aldric)["sheet"]
    assert doom.secret
    assert Item.objects.filter(purse=copy.purse_id).last().truth == [{"name": "Dagger", "plus": 3}]
    assert "Doom" not in person.get("sheet", copy).text


@pytest.fixture
def picture(group):
    drawn = BytesIO()
    Image.new("RGB", (8, 8)).save(drawn, "WEBP")
    return group.gm.do(keep, drawn.getvalue())


def test_a_run_has_what_its_cues_need_and_shows_only_what_they_reveal(group, aldric, picture):
    def add_table(act):
        RandomTable(name="Smells", text="- Sulphur hangs here").save()
        act.say("adventure", "A table.")

    group.gm.do(add_table)
    for title in ("Letter", "Will", "Plot"):
        group.gm.do(write_page, title=title, body=f"The {title} says so.")
    text = (
        f"# Cave\n\n## Mouth\n\n> ![Bat]({picture.address})\n\n{{table Smells}} {{reveal Letter}}\n\n"
        "## Deep\n\n{reveal Will}\n"
    )
    person = run_of(group, text, aldric)
    pages = {page.title: page for page in Page.objects.filter(campaign=person.campaign)}
    assert {title: page.audience for title, page in pages.items()} == {
        "Letter": "everyone",
        "Will": "gms",
    }
    shown = person.get("solo").text
    assert "Sulphur hangs here" in shown and "The Letter says so." in shown and "The Will" not in shown
    assert person.client.head(Picture.objects.get(campaign=person.campaign).address).status_code == 200
    assert Page.objects.get(campaign=group.campaign, title="Letter").audience == "gms"
