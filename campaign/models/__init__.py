from campaign.models.events import Event, Mark, Touch
from campaign.models.game import Clock, GameRow, Options, Showing, subject
from campaign.models.homebrew import Homebrew
from campaign.models.people import Campaign, Invitation, Membership, Role
from campaign.models.searching import EventWords
from campaign.models.webhooks import Webhook

__all__ = [
    "Campaign",
    "Clock",
    "Event",
    "EventWords",
    "GameRow",
    "Homebrew",
    "Invitation",
    "Mark",
    "Membership",
    "Options",
    "Role",
    "Showing",
    "Touch",
    "Webhook",
    "subject",
]
