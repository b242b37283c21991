"""What the demo's party does between fights."""

from dataclasses import replace

from campaign.access import seat_at
from campaign.engine.context import ActionContext
from characters.advancement.experience import award_xp
from characters.creation.enrolment import enrol
from characters.gear import goods
from characters.harm.actions import hurt
from characters.harm.death import confirm_death
from characters.models import Character, Item, Purse
from characters.sheet import edits
from delvekeep.demo.stage import Stage
from magic.crafting import actions as crafting
from parties import access
from parties.hirelings import actions as hirelings
from parties.shop import actions as shop
from parties.stash import actions as stash
from religions.resurrection.actions import bid_farewell, resurrect_at_temple
from religions.temples.actions import found_temple
from rules import parse_money, tnt
from rules.money import GP
from rules.tnt.crafting import recipe


def visit_shop(stage: Stage) -> None:
    """A visit to the shop, which asks nothing of the party's random purses."""
    stage.gm_does(shop.list_ware, "Plate", stock=1)
    stage.gm_does(shop.buy, stage.party[0], tnt.Item("Ball of String"))


def brew_antidote(act: ActionContext, brewer: Character) -> None:
    """A job on the workbench, whatever the random party knows or owns."""
    antidote = tnt.Item("Antidote 1d")
    act.reason = "The herbalist of Nurg pays for the roots and guides the work."
    goods.earn(brewer.purse, recipe(antidote, act.book).materials)
    crafting.craft(act, brewer, antidote)


def tidy_sheet(stage: Stage) -> None:
    """A player tidies their sheet after the game, and asks the GM for more."""
    player = stage.players[0]
    hero = next(each for each in stage.party if each.player_id == player.pk)
    stage.do(player, edits.edit, hero, {"gold": 1200}, "Won at knucklebones")
    stage.gm_does(edits.require_approval, True)
    stage.do(player, edits.edit, hero, {"gold": 5000}, "The reeve's reward for the map")
    stage.gm_does(edits.require_approval, False)


def share_the_spoils(stage: Stage) -> None:
    """The demo party's purse, stash and hireling."""
    party = access.parties(seat_at(stage.gm, stage.campaign.pk))[0]
    idol = tnt.Item("Jade toad idol", loot=True, weight=20, worth=120 * GP)
    opals = tnt.Item("Fire opal", quantity=3, loot=True, weight=1, worth=25 * GP)

    def find(act: ActionContext) -> None:
        items = [Item.of(each, Purse()) for each in (idol, opals)]
        stash.drop_loot(act, party, 140 * GP, items, "The toll keeper's strongbox")

    stage.gm_does(find)
    stage.gm_does(lambda act: stash.split(act, party, [act.reload(each) for each in stage.party], 100 * GP))
    porter = tnt.Creature("Odo the porter", 12)
    stage.gm_does(lambda act: hirelings.hire(act, party, porter, stage.players[1].pk))


def mourn_companion(stage: Stage) -> None:
    """The demo's temple, a companion who came back once but not twice, and a level that waits to be taken."""

    temple = stage.gm_does(found_temple, "The House of Mercy", "The Virgin", "Nurg, by the east gate")
    pell = stage.gm_does(_arrive, stage.players[1].pk)
    stage.gm_does(_die, pell, "a needle in a lock")
    stage.gm_does(resurrect_at_temple, pell, temple)
    stage.gm_does(_die, pell, "the same lock")
    stage.gm_does(bid_farewell, pell, "He was sure that he had it this time.")
    stage.gm_does(award_xp, {stage.party[1]: 120}, "Carrying Pell home, twice")


def _arrive(act: ActionContext, player_id: int) -> Character:
    hero = tnt.random_hero(act.server_dice, act.book, name="Pell", race="Human", character_class="Rogue")
    act.say("character", "Pell the Human Rogue joins the party.")
    return enrol(act, replace(hero, xp=250, gold=parse_money("104")), player_id)


def _die(act: ActionContext, character: Character, cause: str) -> None:
    hurt(act, character, character.attributes["CON"], "CON", cause)
    confirm_death(act, character)
