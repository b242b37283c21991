from campaign.models.events import Event, EventDependency, LogIndexEntry
from campaign.models.game import Clock, GameRow, Options, Showing, subject
from campaign.models.homebrew import Homebrew
from campaign.models.people import Campaign, Invitation, Membership, Role
from campaign.models.search import EventWords
from campaign.models.webhooks import Webhook

__all__ = [
    "Campaign",
    "Clock",
    "Event",
    "EventDependency",
    "EventWords",
    "GameRow",
    "Homebrew",
    "Invitation",
    "LogIndexEntry",
    "Membership",
    "Options",
    "Role",
    "Showing",
    "Webhook",
    "subject",
]
