"""Tunnels & Trolls."""

from django.urls import path

from adventures.cues.actions import after_fight
from adventures.games.tnt import ADVENTURING
from adventures.outings.homecoming import awaited_outings
from adventures.play.delve import is_delving
from adventures.play.treasure import drop_on_floor
from adventures.turns.timers import TIMERS
from campaign.clock import Timer
from campaign.deadlines.rules import ByPost
from campaign.games import Game
from campaign.http import panel, routes_of
from campaign.navigation.sections import PARTY, PREPARE, WORLD, Tab, Who
from campaign.navigation.shortcuts import Shortcut
from characters import loaded
from characters.advancement.waits import awaited_levels
from characters.api import tnt_sheet
from characters.creation.actions import create_random
from characters.creation.enrolment import arrival_rows
from characters.gear import charges
from characters.harm import recovery, timers
from characters.hooks import TntHooks
from characters.saves.pending import awaited_saves
from characters.sheet.context import SheetContext
from characters.sheet.page import TOPICS, SheetPage
from combat.access import fight_under_way
from combat.by_post.defaults import DEFAULTS
from combat.by_post.forms import TntOrdersForm
from combat.by_post.rounds import STEPS, awaited_charms
from combat.fights import magic
from combat.fights.actions import carry_away, withdraw
from combat.fights.on_table import who_fight
from combat.rounds import declarations
from combat.rounds.offers import awaited_fighters
from delvekeep import demo, tnt_api
from delvekeep.discord.tnt import COMMANDS
from delvekeep.downloads.views import xp_log
from delvekeep.homebrew import forms
from delvekeep.homebrew.file_views import example_route
from delvekeep.homebrew.kinds import HomebrewKind
from delvekeep.reference.tnt_charts import CHARTS
from delvekeep.search import tnt_offers
from magic.casting import actions as casting, resolve
from magic.casting.pending import awaited_replies, awaited_rulings
from magic.crafting import actions as crafting
from magic.items.stones import awaited_companions
from parties.access import ticked
from parties.stash.forms import LootForm
from religions.resurrection import actions as resurrection
from rules.tnt import homebrew_sheets, standard_book
from rules.tnt.character_file import RULESET
from world.nights.award_views import award_xp

_HOOKS = TntHooks(
    place_of=declarations.place_of,
    as_caster=declarations.as_caster,
    blast_targets=declarations.blast_targets,
    declare_spell=declarations.declare_spell,
    declare_potion=declarations.declare_potion,
    declare_antidote=declarations.declare_antidote,
    declare_coating=declarations.declare_coating,
    declare_dousing=declarations.declare_dousing,
    fight_under_way=fight_under_way,
    withdraw=withdraw,
    carry_away=carry_away,
    step_through_portal=magic.step_through,
    enlist_summoned=magic.enlist_summoned,
    follow_ended_things=magic.follow_ended_things,
    resurrect=resurrection.resurrect,
    hear_plea=resurrection.hear_plea,
    hear_cast=casting.hear,
    ticked=ticked,
)

_ROUTES = [
    *routes_of("combat.urls", "characters.saves.views", "characters.harm.views", "characters.harm.aid_views"),
    *routes_of("characters.gear.views", "characters.advancement.views", "characters.sheet.edit_views"),
    *routes_of("characters.creation.views", "characters.creation.existing"),
    *routes_of("magic.casting.views", "magic.casting.tab_views", "magic.lasting.views"),
    *routes_of("magic.items.views", "magic.items.potion_views", "magic.items.disguise_views"),
    *routes_of("magic.crafting.views", "magic.own_powers.views"),
    *routes_of("parties.shop.views", "parties.hirelings.views"),
    *routes_of("religions.pantheon.views", "religions.temples.views"),
    *routes_of("religions.resurrection.views", "religions.resurrection.history_views"),
    *routes_of("world.settings.views", "delvekeep.character_files.views"),
    *(example_route(kind, text) for kind, text in homebrew_sheets.EXAMPLES.items()),
    path("award/", panel(award_xp), name="award_xp"),
    path("downloads/xp.csv", xp_log, name="download_xp"),
]

_TABS = [
    Tab(PARTY, 30, "shop", "Shop", "buy sell store market prices equipment"),
    Tab(WORLD, 40, "pantheon", "Religions", "gods temples orders", holds=("orders/", "temple/", "temples/")),
    Tab(PREPARE, 20, "encounters", "Encounters", "fights builder", Who.GMS),
    Tab(PREPARE, 30, "bestiary", "Bestiary", "monsters creatures", Who.GMS),
]

_SHORTCUTS = [
    Shortcut("ask_for_save", "Ask for a save", "dice", "saving roll throw sr check test call", likely=True),
    Shortcut("harm", "Harm or heal", "heart", "damage hurt wound hits hp cure healing", likely=True),
    Shortcut(
        "quick_fight", "Start a fight", "sword", "quick new begin combat battle", likely=True, to_table=True
    ),
    Shortcut(
        "save", "Make a save", "dice", "saving roll throw check", Who.PLAYING, likely=True, for_own=True
    ),
    Shortcut("award_xp", "Award XP", "star", "give grant experience points reward", likely=True),
    Shortcut("fall", "Harm by a fall", "skull", "falling pit peril"),
    Shortcut("ignite", "Set on fire", "flame", "burn ignite peril"),
    Shortcut("poison", "Poison someone", "skull", "venom peril"),
    Shortcut("add_effect", "Add an effect", "spark", "new condition status buff curse bonus"),
    Shortcut("new_character", "New character", "person", "roll make create add hero", Who.PLAYING),
    Shortcut("random_character", "Random character", "spark", "new quick generate pregen", Who.PLAYING),
    Shortcut("upload_character", "Upload a character", "person", "importing load file", Who.PLAYING),
    Shortcut("new_encounter", "New encounter", "sword", "add create make build prepare"),
    Shortcut("new_monster", "New monster", "skull", "add create make creature"),
]

_HOMEBREW = [
    HomebrewKind("weapons", "items", "Melee weapons", "Blades, clubs and polearms.", form=forms.WeaponForm),
    HomebrewKind("missiles", "items", "Missile weapons", "Shot or thrown.", form=forms.RangedWeaponForm),
    HomebrewKind("ammunition", "items", "Ammunition", "Counted shot by shot.", form=forms.AmmunitionForm),
    HomebrewKind("armour", "items", "Armour", "Suits, worn one at a time.", form=forms.ArmourForm),
    HomebrewKind("shields", "items", "Shields", "Held in one hand.", form=forms.ShieldForm),
    HomebrewKind("gear", "items", "Gear", "Anything with a price and a weight.", form=forms.GearForm),
    HomebrewKind("wares", "items", "Other wares", "Kits, poisons and magic items.", form=forms.OtherWareForm),
    HomebrewKind("edges", "edges", "Edges", "Picked at every third level.", form=forms.EdgeForm),
    HomebrewKind("races", "races", "Races", "The race roll, and free points.", form=forms.RaceForm),
    HomebrewKind("classes", "classes", "Classes", "What a level gives, and magic.", form=forms.ClassForm),
    HomebrewKind("powers", "powers", "Spells and miracles", "Made from the printed effects.", route="powers"),
    HomebrewKind(
        "gods", "gods", "Gods", "Whom people follow, and which miracles come cheap.", route="pantheon"
    ),
    HomebrewKind(
        "orders", "orders", "Orders", "Schools of magic, with cheap and dear spells.", route="orders"
    ),
    HomebrewKind(
        "monsters", "monsters", "Monsters", "The bestiary, which players never see.", route="bestiary"
    ),
]

GAME = Game(
    key=RULESET,
    name="Tunnels & Trolls",
    blurb="Races, classes and levels, saving rolls, spells and miracles, and melees where all roll at once.",
    rank=1,
    routes=_ROUTES,
    tabs=_TABS,
    shortcuts=_SHORTCUTS,
    offers=tnt_offers.as_play_stands,
    api=tnt_api.router,
    prints=True,
    demo=demo.build,
    setting="khazan.toml",
    loot_form=LootForm,
    dice_hint="2d6+3 or save+1",
    foreign_dice=(),
    printed_book=standard_book,
    homebrew_kinds=_HOMEBREW,
    read_spreadsheet=homebrew_sheets.read_spreadsheet,
    charts=CHARTS,
    sheet=SheetPage(
        lambda character: f"characters/sheet/{'creature' if character.is_creature else 'gear'}_tab.html",
        "characters/sheet/base.html",
        {
            "characters/sheet/header.html": TOPICS,
            "characters/saves/pending.html": {"characters", "magic", "campaign"},
        },
        SheetContext,
    ),
    load_characters=loaded.load_characters,
    plight=loaded.plight,
    guarded_edits="gold, XP, scores and loot",
    random_character=create_random,
    arrival_rows=arrival_rows,
    api_sheet=tnt_sheet,
    commands=COMMANDS,
    timers=[
        Timer(recovery.recover),
        Timer(charges.recharge, shift=charges.shift),
        Timer(timers.tick, timers.next_tick, timers.shift, by_round=True),
        Timer(timers.expire, timers.next_ending, by_round=True),
        Timer(casting.complete_rituals, resolve.next_due, resolve.shift, by_round=True),
        Timer(crafting.finish, crafting.next_due, crafting.shift),
        *TIMERS,
    ],
    hooks=_HOOKS,
    by_post=ByPost(DEFAULTS, STEPS, TntOrdersForm),
    tidy_up=casting.release_casts,
    adventuring=ADVENTURING,
    who_fight=who_fight,
    after_fight=after_fight,
    is_delving=is_delving,
    drop_on_floor=drop_on_floor,
    awaited=[
        awaited_saves,
        awaited_replies,
        awaited_rulings,
        awaited_companions,
        awaited_fighters,
        awaited_charms,
        awaited_levels,
        awaited_outings,
    ],
)
