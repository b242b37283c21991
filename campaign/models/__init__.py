from campaign.models.events import Event, Touch
from campaign.models.game import Clock, GameRow, Options, subject
from campaign.models.people import Campaign, Invitation, Membership, Role

__all__ = [
    "Campaign",
    "Clock",
    "Event",
    "GameRow",
    "Invitation",
    "Membership",
    "Options",
    "Role",
    "Touch",
    "subject",
]
