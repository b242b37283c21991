"""The demo's temple, a companion who came back once but not twice, and a level that waits to be taken."""

from dataclasses import replace

from campaign.block import Act
from characters.actions.death import confirm_death
from characters.actions.enrolling import enrol
from characters.actions.experience import award_xp
from characters.actions.harm import hurt
from characters.models import Character
from religions.actions.resurrection import bid_farewell, resurrect_at_temple
from religions.actions.temples import found_temple
from rules import parse_money, tnt
from table.demo.stage import Stage


def play(stage: Stage) -> None:
    gm = stage.gm
    temple = stage.do(gm, found_temple, "The House of Mercy", "The Virgin", "Nurg, by the east gate")
    pell = stage.do(gm, _arrive, stage.players[1].pk)
    stage.do(gm, _die, pell, "a needle in a lock")
    stage.do(gm, resurrect_at_temple, pell, temple)
    stage.do(gm, _die, pell, "the same lock")
    stage.do(gm, bid_farewell, pell, "He was sure that he had it this time.")
    stage.do(gm, award_xp, {stage.party[1]: 120}, "Carrying Pell home, twice")


def _arrive(act: Act, player_id: int) -> Character:
    hero = tnt.random_hero(act.server_dice, act.book, name="Pell", race="Human", character_class="Rogue")
    act.say("character", "Pell the Human Rogue joins the party.")
    return enrol(act, replace(hero, xp=250, gold=parse_money("104")), player_id)


def _die(act: Act, character: Character, cause: str) -> None:
    hurt(act, character, character.attributes["CON"], "CON", cause)
    confirm_death(act, character)
