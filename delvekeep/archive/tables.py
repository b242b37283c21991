"""What becomes of each model in an archive: it is exported, rebuilt on import, or left out."""

from functools import cache
from typing import Any

from django.apps import apps
from django.db import models

Row = dict[str, Any]

# By each table's name in an archive, which never changes. A table comes after those that it refers to.
EXPORTED = {
    "clock": "campaign.Clock",
    "options": "campaign.Options",
    "homebrew": "campaign.Homebrew",
    "events": "campaign.Event",
    "side_scenes": "campaign.SideScene",
    "purses": "characters.Purse",
    "characters": "characters.Character",
    "kind_pictures": "characters.KindPicture",
    "items": "characters.Item",
    "effects": "characters.Effect",
    "xp_entries": "characters.XpEntry",
    "drafts": "characters.Draft",
    "deaths": "characters.Death",
    "level_ups": "characters.LevelUp",
    "point_grants": "characters.PointGrant",
    "own_notes": "characters.PrivateNote",
    "change_requests": "characters.ChangeRequest",
    "review_marks": "characters.ReviewMark",
    "pending_rolls": "characters.PendingRoll",
    "pending_trials": "characters.PendingSkillTest",
    "bouts": "characters.OpposedTest",
    "save_results": "characters.SaveResult",
    "parties": "parties.Party",
    "postings": "parties.PartyMembership",
    "ledger_entries": "parties.LedgerEntry",
    "shops": "parties.Shop",
    "listings": "parties.Listing",
    "castings": "magic.Casting",
    "casting_parts": "magic.CastParticipant",
    "crafting_jobs": "magic.CraftingJob",
    "temples": "religions.Temple",
    "resurrections": "religions.Resurrection",
    "pledges": "religions.Pledge",
    "pleas": "religions.Plea",
    "farewells": "religions.Farewell",
    "encounters": "combat.Encounter",
    "monster_groups": "combat.MonsterGroup",
    "fights": "combat.Fight",
    "combatants": "combat.Combatant",
    "conflicts": "combat.Conflict",
    "contenders": "combat.Contender",
    "pictures": "world.Picture",
    "maps": "world.Map",
    "adventures": "adventures.Adventure",
    "random_tables": "adventures.RandomTable",
    "pages": "world.Page",
    "revisions": "world.Revision",
    "pins": "world.Pin",
    "party_marks": "world.PartyMark",
    "nights": "world.Night",
    "night_awards": "world.NightAward",
    "recaps": "world.Recap",
    "showing": "campaign.Showing",
    "places": "adventures.Place",
    "runs": "adventures.Run",
    "rooms": "adventures.Room",
    "markers": "adventures.Marker",
    "prompts": "adventures.Prompt",
    "torches": "adventures.Torch",
    "scratch_pads": "adventures.ScratchPad",
    "pinned_pages": "adventures.PinnedPage",
}

DERIVED = {"campaign.LogIndexEntry", "campaign.EventWords", "world.PageWords", "world.PageName", "world.Link"}

_CREDENTIAL = "It holds a credential."
_PEOPLE = "It names accounts, which stay on their own site."
_RUNS = "An outing's run stays on its own site, so a GM offers the adventure anew."
LEFT_OUT = {
    **dict.fromkeys([f"adventures.{name}" for name in ("Offer", "Outing", "Traveller", "Verdict")], _RUNS),
    "campaign.EventDependency": "Only undo reads it, and imported Events cannot be undone.",
    "campaign.Invitation": _CREDENTIAL,
    "campaign.Webhook": _CREDENTIAL,
    "campaign.DiscordApplication": _CREDENTIAL,
    "campaign.DiscordLink": _PEOPLE,
    "world.CalendarFeed": _CREDENTIAL,
    "campaign.Membership": _PEOPLE,
    **dict.fromkeys(["campaign.Notice", "campaign.NoticeChoices", "campaign.Delivery"], _PEOPLE),
    "adventures.KeptOdds": "They are worked out again when they are asked for.",
    "adventures.Playtest": "Only a GM exports, and its campaign has none.",
    "adventures.Pointer": _PEOPLE,
    "adventures.Solo": "Only a GM exports, and its campaign has none.",
    "table.Question": _PEOPLE,
    "world.NightAnswer": _PEOPLE,
    "world.Night_attended": _PEOPLE,
    "world.Page_chosen": _PEOPLE,
}
# These belong to the site: its accounts, their sessions, API tokens and jobs.
SITE_APPS = {"account", "accounts", "auth", "contenttypes", "plumbing", "sessions"}

CAMPAIGN_COLUMNS = ("name", "about", "ruleset", "created_at", "archived", "last_event")
_UNSENT = {
    "events": {"key", "answer", "undoable", "images"},
    "options": {"edition"},
    "adventures": {"edition"},
}
# The columns that name a picture's file.
PICTURE_COLUMNS = {
    "pictures": "name",
    "characters": "portrait",
    "drafts": "portrait",
    "kind_pictures": "portrait",
}


def model_of(table: str) -> Any:
    return apps.get_model(EXPORTED[table])


@cache
def columns(table: str) -> list["models.Field[Any, Any]"]:
    unsent = {"id", "campaign", *_UNSENT.get(table, ())}
    return [field for field in model_of(table)._meta.concrete_fields if field.name not in unsent]


def campaign_columns() -> list["models.Field[Any, Any]"]:
    fields = apps.get_model("campaign.Campaign")._meta.concrete_fields
    return [field for field in fields if field.name in CAMPAIGN_COLUMNS]


_TABLE_OF = {label: table for table, label in EXPORTED.items()} | {"accounts.User": "people"}


def target(field: "models.Field[Any, Any]") -> str:
    """The table that a foreign key leads to, and "" for any other column."""
    model = field.related_model
    return _TABLE_OF[model._meta.label] if isinstance(model, type) else ""
