from campaign.models.discord import DiscordApplication, DiscordLink
from campaign.models.events import Event, EventDependency, EventWords, LogIndexEntry
from campaign.models.game import Clock, GameRow, Options, OrderedRow, Showing, subject
from campaign.models.homebrew import Homebrew
from campaign.models.notices import Delivery, Notice, NoticeChoices
from campaign.models.people import Campaign, Following, Invitation, Membership, Role
from campaign.models.scenes import SideScene
from campaign.models.webhooks import Webhook

__all__ = [
    "Campaign",
    "Clock",
    "Delivery",
    "DiscordApplication",
    "DiscordLink",
    "Event",
    "EventDependency",
    "EventWords",
    "Following",
    "GameRow",
    "Homebrew",
    "Invitation",
    "LogIndexEntry",
    "Membership",
    "Notice",
    "NoticeChoices",
    "Options",
    "OrderedRow",
    "Role",
    "Showing",
    "SideScene",
    "Webhook",
    "subject",
]
