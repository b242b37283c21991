from campaign.models.discord import DiscordApplication, DiscordLink
from campaign.models.events import Event, EventDependency, EventWords, LogIndexEntry
from campaign.models.game import Clock, GameRow, Options, OrderedRow, Showing, subject
from campaign.models.homebrew import Homebrew
from campaign.models.people import Campaign, Invitation, Membership, Role
from campaign.models.webhooks import Webhook

__all__ = [
    "Campaign",
    "Clock",
    "DiscordApplication",
    "DiscordLink",
    "Event",
    "EventDependency",
    "EventWords",
    "GameRow",
    "Homebrew",
    "Invitation",
    "LogIndexEntry",
    "Membership",
    "Options",
    "OrderedRow",
    "Role",
    "Showing",
    "Webhook",
    "subject",
]
