"""The dice-pool game."""

from django.urls import path

from adventures.cues.actions import after_fight
from adventures.games.pool import ADVENTURING
from adventures.outings.homecoming import awaited_outings
from adventures.play.delve import is_delving
from adventures.play.treasure import drop_on_floor
from adventures.turns.timers import TIMERS
from campaign.clock import Timer
from campaign.games import Game
from campaign.http import panel, routes_of
from campaign.navigation.sections import Who
from campaign.navigation.shortcuts import Shortcut
from characters.pool import api, creation, health, loaded
from characters.pool.enrolment import arrival_rows
from characters.pool.pending import awaited_tests
from characters.pool.scores import bring_into_play
from characters.pool.sheet_context import PoolSheetContext
from characters.pool.waits import awaited_fates
from characters.sheet.page import TOPICS, SheetPage
from combat.conflicts import api as conflicts_api
from combat.conflicts.by_post import BY_POST, awaited_contenders
from combat.conflicts.on_table import who_fight
from delvekeep.demo import pool as demo
from delvekeep.discord.pool import COMMANDS
from delvekeep.downloads.views import points_log
from delvekeep.homebrew import forms
from delvekeep.homebrew.file_views import example_route
from delvekeep.homebrew.kinds import HomebrewKind
from delvekeep.reference.pool_charts import CHARTS
from delvekeep.search import pool_offers
from parties.stash.pool_loot_forms import PoolLootForm
from rules.pool import coins, skill_sheets, standard_book
from rules.pool.character_file import RULESET
from world.nights.award_views import grant_points

_SHORTCUTS = [
    Shortcut("ask_for_test", "Ask for a test", "dice", "save roll check skill call", likely=True),
    Shortcut("pool_harm", "Harm or heal", "heart", "damage hurt wound health hp cure healing", likely=True),
    Shortcut(
        "begin_conflict",
        "Start a conflict",
        "sword",
        "new begin fight combat battle",
        likely=True,
        to_table=True,
    ),
    Shortcut("pool_test", "Make a test", "dice", "save roll skill", Who.PLAYING, likely=True, for_own=True),
    Shortcut("grant_points", "Grant points", "star", "award give xp experience reward", likely=True),
    Shortcut("opposed_test", "Opposed test", "sword", "contest versus roll"),
    Shortcut("pool_new_character", "New character", "person", "make create add hero", Who.PLAYING),
    Shortcut("pool_random_character", "Random character", "spark", "new quick generate pregen", Who.PLAYING),
    Shortcut("pool_upload_character", "Upload a character", "person", "importing load file", Who.PLAYING),
    Shortcut("pool_new_npc", "New NPC", "person", "add create make monster creature"),
]

GAME = Game(
    key=RULESET,
    name="The dice-pool game",
    blurb="No classes or levels: add an attribute to a skill, roll that many dice and count the successes.",
    rank=2,
    routes=[
        *routes_of("characters.pool.roll_views", "characters.pool.health_views", "combat.conflicts.views"),
        *routes_of("characters.pool.creation_views", "characters.pool.sheet_views"),
        *routes_of("characters.pool.gear_views", "combat.conflicts.round_views"),
        example_route("skills", skill_sheets.EXAMPLE),
        path("pool/points/grant/", panel(grant_points), name="grant_points"),
        path("downloads/points.csv", points_log, name="download_points"),
    ],
    shortcuts=_SHORTCUTS,
    offers=pool_offers.as_play_stands,
    api=conflicts_api.router,
    stylesheet="css/pool-sheet.css",
    prints=True,
    demo=demo.build,
    demo_button="Load a dice-pool demo",
    parse_money=coins.parse_coins,
    format_money=coins.format_coins,
    money_to_edit=coins.format_coins,
    money_keyboard="text",
    money_hint="Such as 12 gold, or 3g 4s 5c.",
    rolled_money_hint="1d6 gold 2d6x10 silver",
    loot_form=PoolLootForm,
    dice_hint="3d6 or 1d6+12",
    dice_example=("5d6>=4", "A pool of five dice, counting successes"),
    printed_book=standard_book,
    homebrew_kinds=[
        HomebrewKind("skills", "skills", "Skills", "With spells and abilities.", form=forms.SkillForm)
    ],
    read_spreadsheet=skill_sheets.read_skills,
    after_house_rule=bring_into_play,
    charts=CHARTS,
    sheet=SheetPage(
        lambda character: "characters/pool/sheet.html",
        "characters/pool/sheet_base.html",
        {"characters/pool/sheet_header.html": TOPICS, "games/pool/pending.html": {*TOPICS, "combat"}},
        PoolSheetContext,
    ),
    load_characters=loaded.load_pool_characters,
    plight=loaded.plight,
    guarded_edits="coins, gear and health (for the better)",
    random_character=creation.create_random,
    arrival_rows=arrival_rows,
    api_sheet=api.api_sheet,
    timers=[Timer(health.wake, health.next_waking, health.shift), *TIMERS],
    commands=COMMANDS,
    by_post=BY_POST,
    adventuring=ADVENTURING,
    who_fight=who_fight,
    after_fight=after_fight,
    is_delving=is_delving,
    drop_on_floor=drop_on_floor,
    awaited=[awaited_tests, awaited_contenders, awaited_fates, awaited_outings],
)
