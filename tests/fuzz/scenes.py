"""For forms that the demo refuses: each function sets a scene, and yields requests that suit it."""

from adventures.models import Prompt
from adventures.screen.notes import pad_text
from characters import save_results
from characters.harm.actions import hurt
from characters.harm.death import confirm_death
from characters.harm.hazards import ignite
from characters.harm.poison import poison
from characters.models import Effect, Item
from combat.models import Encounter, Fight
from combat.models.conflicts import Conflict
from parties.access import parties
from religions.models import Resurrection
from rules import tnt
from tests.adventures.delving import delve
from tests.adventures.maps.painted import outlined
from tests.characters.pool import test_file
from tests.fuzz.sending import Request
from tests.fuzz.values import Upload
from tests.invariants.filled_form import FilledForm
from tests.magic.finds import give
from tests.plumbing.jobs.test_discord import ADDRESS
from world.models import Map
from world.wiki.actions import write_page

PASSWORD = "a long way down the well"
MIGHTY = {"STR": 20, "DEX": 20, "CON": 30, "INT": 30, "LUC": 20, "CHA": 30, "ESS": 400}


def for_route(name):
    scene = globals().get(name)
    return scene if getattr(scene, "__module__", None) == __name__ else None


def _post(group, route, /, *ids, **fields):
    page = group.gm.url("table")
    return Request("gm", "post", group.gm.url(route, *ids), fields=fields, page=page)


def _must(response):
    assert response.status_code == 200, response.text


def _peace(group):
    fight = Fight.objects.filter(campaign=group.campaign).latest("pk")
    _must(group.gm.post("end_fight", fight, ending="won", rolled="discard"))


def _corpse(group, **changes):
    _peace(group)
    hero = group.hero("borin", xp=100, **changes)
    group.gm.do(hurt, hero, 40, "CON", "a troll")
    group.gm.do(confirm_death, hero)
    return hero


def _holding(group, name):
    _peace(group)
    hero = group.hero("borin", items=(tnt.Item(name), tnt.Item("Poleaxe", tnt.Where.WIELDED)))
    return hero, Item.objects.get(purse=hero.purse_id, name=name)


def _wizard(group):
    return group.hero("borin", character_class="Wizard", attributes=MIGHTY, items=(tnt.Item("Dagger"),))


def _spells(group, route, *ids):
    """Each power has fields of its own."""
    for power in group.gm.seat.book.powers:
        panel = group.gm.get(route, *ids, power=power.name)
        if panel.status_code == 200:
            yield _post(group, route, *ids, **FilledForm(panel.text).fields | {"power": power.name})


def cast(group):
    _peace(group)
    yield from _spells(group, "cast", group.creature("Hag", 900))
    yield from _spells(group, "cast", _wizard(group))


def declare_spell(group):
    _peace(group)
    wizard = _wizard(group)
    _must(group.gm.post("quick_fight", line="2 orcs 20", characters=[wizard.pk], shown="named"))
    yield from _spells(group, "declare_spell", Fight.objects.latest("pk"), wizard)


def answer_spell(group):
    _peace(group)
    wizard, friend = _wizard(group), group.hero("sefa", group.gm)
    _must(group.gm.post("quick_fight", line="2 orcs 20", characters=[wizard.pk, friend.pk], shown="named"))
    fight = Fight.objects.latest("pk")
    _must(group.player.post("declare_spell", fight, wizard, power="Conceal", targets=[friend.pk]))
    yield _post(group, "answer_spell", fight, friend, caster=str(wizard.pk), power="Conceal", agrees="on")


def cross_ground(group):
    _peace(group)
    hag = group.creature("Hag", 900)
    _must(group.gm.post("cast", hag, power="Ward"))
    _must(group.gm.post("pass_time", span="1 hour"))
    yield _post(group, "cross_ground", Effect.objects.latest("pk"), who=str(hag.pk), rounds="2")


def quick_fight(group):
    _peace(group)
    yield _post(group, "quick_fight", line="2 orcs 20", characters=str(group.hero("borin").pk), shown="named")


def start_encounter(group):
    _peace(group)
    lair = Encounter.objects.filter(campaign=group.campaign).earliest("pk")
    yield _post(group, "start_encounter", lair, chosen="1", characters=str(group.hero("borin").pk))


def begin_conflict(group):
    conflict = Conflict.objects.filter(campaign=group.campaign).latest("pk")
    _must(group.gm.post("end_conflict", conflict, rolled="discard"))
    yield _post(group, "begin_conflict", name="Ambush", npcs="2 Rat", shown="named")


def face(group):
    sides = Conflict.objects.filter(campaign=group.campaign).latest("pk").contenders
    yield _post(group, "face", sides.filter(foe=False).first(), rival=str(sides.filter(foe=True).last().pk))


def answer_stone(group):
    _peace(group)
    guest = group.hero("sefa", group.gm)
    stone = give(group.gm, group.hero("aldric"), tnt.Item("Home Stone", power=1, destination="Nurg"))
    _must(group.player.post("use_stone", stone, companions=[guest.pk]))
    yield _post(group, "answer_stone", stone, guest, goes="on")


def coat_weapon(group):
    hero, dose = _holding(group, "Poison 1d")
    yield _post(group, "coat_weapon", hero, dose=str(dose.pk), attribute="CON")


def use_poison(group):
    _, dose = _holding(group, "Poison 1d")
    yield _post(group, "use_poison", dose, dose=str(dose.pk), attribute="CON")


def give_antidote(group):
    hero, _ = _holding(group, "Antidote 1d")
    group.gm.do(poison, hero, 1, faces="2")
    yield _post(group, "give_antidote", hero, helper=str(hero.pk))


def use_antidote(group):
    hero, cure = _holding(group, "Antidote 1d")
    group.gm.do(poison, hero, 1, faces="2")
    yield _post(group, "use_antidote", cure, patient=str(hero.pk))


def put_out(group):
    _peace(group)
    hero = group.hero("borin")
    group.gm.do(ignite, hero)
    yield _post(group, "put_out", hero, helper=str(group.hero("sefa").pk))


def farewell(group):
    yield _post(group, "farewell", _corpse(group), epitaph="One short.")


def offer_plea(group):
    yield _post(group, "offer_plea", _corpse(group), speaker=str(group.hero("sefa").pk))


def pledge(group):
    yield _post(
        group, "pledge", _corpse(group), purse=str(group.hero("sefa", gold=5000).purse_id), amount="30"
    )


def repay_debt(group):
    hero, speaker = _corpse(group), group.hero("aldric", gold=5000)
    _must(group.player.post("resurrect", hero, faces="6 5", where="The Virgin", speaker=speaker.pk))
    yield _post(
        group, "repay_debt", Resurrection.objects.latest("pk"), purse=str(speaker.purse_id), amount="1"
    )


def place_pin(group):
    chart = Map.objects.filter(campaign=group.campaign).first()
    if chart:
        request = _post(group, "place_pin", chart, label="Mill", x="1", y="2")
        yield request.but("query", "x", "1").but("query", "y", "2")


def show(group):
    yield _post(group, "show", page=str(group.gm.do(write_page, title="Letter").pk))


def _free_to_move(group):
    if Fight.objects.filter(campaign=group.campaign).exists():
        _peace(group)


def take_exit(group):
    _free_to_move(group)
    yield _post(group, "take_exit", 1, exit="0", place="2", overrule="For the test")


def find_exit(group):
    yield _post(group, "find_exit", 1, exit="1")


def walk_to(group):
    _free_to_move(group)
    yield _post(group, "walk_to", 1, place="2", overrule="For the test")


def join_parties(group):
    _must(group.gm.post("split_party", 1, who=[delve(group.gm).members[0].pk]))
    yield _post(group, "join_parties", 1, party=str(parties(group.gm.seat)[-1].number))


def follow_prompt(group):
    toll = Prompt.objects.get(campaign=group.campaign, kind="pay")
    _must(group.gm.post("pay_toll", toll))
    yield _post(group, "follow_prompt", toll, branch="then")


def harm_failures(group):
    def fail(act):
        save_results.record(act, act.reload(hero), "leap", success=False, ask=7)
        act.say("save", "A leap falls short.")

    hero = delve(group.gm).members[0]
    group.gm.do(fail)
    yield _post(group, "harm_failures", ask="7", amount="1")


def write_pad(group):
    yield _post(group, "write_pad", text="A note", was=pad_text(group.gm.seat))


def pin_page(group):
    yield _post(group, "pin_page", page=str(group.gm.do(write_page, title="Letter").pk))


def upload_adventure(group):
    yield _post(group, "upload_adventure", file=Upload(("a.md", b"# A\n## Gate\n> Shut.\n{end shut}")))


def draw_map_shape(group):
    yield _post(group, "draw_map_shape", outlined(group.gm), place="1", points="0,0 30,0 30,20")


def connect_discord(group):
    """Nothing is posted to it, because every request is rolled back."""
    yield _post(group, "connect_discord", address=ADDRESS, topics="rolls")


def load_homebrew(group):
    if group.campaign.ruleset == "pool":
        example = Upload(("a.csv", group.gm.get("example_skills").content))
        _must(group.gm.post("load_spreadsheet", file=example.opened()))
    renamed = b'"name": "New '.join(group.gm.get("download_homebrew").content.rsplit(b'"name": "', 1))
    yield _post(group, "load_homebrew", file=Upload(("set.json", renamed)))


def load_spreadsheet(group):
    example = group.gm.get("example_skills" if group.campaign.ruleset == "pool" else "example_gear")
    yield _post(group, "load_spreadsheet", file=Upload(("a.csv", example.content)))


def pool_upload_character(group):
    yield _post(group, "pool_upload_character", file=Upload(("wren.json", test_file.data())))


def account_login(group):
    yield Request(
        "stranger", "post", "/accounts/login/", fields={"login": group.gm.user.username, "password": PASSWORD}
    )


def account_change_password(group):
    fields = {"oldpassword": PASSWORD, "password1": PASSWORD[::-1], "password2": PASSWORD[::-1]}
    yield Request("gm", "post", "/accounts/password/change/", fields=fields)


def account_email(group):
    yield Request("gm", "post", "/accounts/email/", fields={"email": "a@b.test", "password": PASSWORD})


def delete_account(group):
    yield Request("player", "post", "/accounts/delete/", fields={"password": PASSWORD})
