"""5,000 pages of 250 words and three links, and 100,000 Events of 12 words, drawn by Zipf's law."""

import random
import string
from itertools import accumulate

from accounts.models import User
from benchmarks.played.filling import analyse
from campaign import actions as campaign_actions
from campaign.log.lines import EVERYONE, GMS
from campaign.models import Campaign, Event, Membership, Role
from delvekeep.search import reindex
from world.models.pages import Link, Page

PAGES, EVENTS = 5_000, 100_000
_DICE = random.Random(7)
_WORDS = ["the", *("".join(_DICE.choices(string.ascii_lowercase, k=3 + n % 6)) for n in range(20_000))]
_WEIGHTS = list(accumulate(1 / rank for rank in range(1, len(_WORDS) + 1)))


def _prose(length: int, rare: bool = False) -> str:
    return " ".join(_DICE.choices(_WORDS, cum_weights=_WEIGHTS, k=length)) + " Zanzibar" * rare


def _event(campaign: Campaign, number: int) -> Event:
    to = (EVERYONE if number % 10 else GMS).stored()
    line = {"kind": "chat", "text": _prose(12, number == 101), "to": to, "about": [], "data": {}}
    return Event(campaign=campaign, number=number, group=number, by_gm=True, game_time=0, lines=[line])


def _write_pages(campaign: Campaign) -> None:
    pages, links = [], []
    for number in range(1, PAGES + 1):
        keys = [f"page:{pk}" for pk in _DICE.sample(range(1, PAGES + 1), 3)]
        linked = " ".join(f"[[{key}]]" for key in keys)
        body = f"{_prose(225, number == 1)} {linked}\n\n:::secret {_prose(25)} :::"
        pages.append(Page(pk=number, campaign=campaign, title=_prose(3), body=body, audience="everyone"))
        links += [Link(page_id=number, target=key, secret=False) for key in keys]
    Page.objects.bulk_create(pages, 500)
    Link.objects.bulk_create(links, 2000)


def fill() -> tuple[Campaign, list[User]]:
    gm, player = User.objects.create_user("GM"), User.objects.create_user("player")
    campaign = campaign_actions.create_campaign(gm, "A long campaign")
    Membership.objects.create(campaign=campaign, user=player, role=Role.PLAYER)
    campaign.refresh_from_db()
    numbers = range(campaign.last_event + 1, EVENTS + 1)
    Event.objects.bulk_create((_event(campaign, number) for number in numbers), batch_size=2000)
    Campaign.objects.filter(pk=campaign.pk).update(last_event=EVENTS, noticed_through=EVENTS)
    _write_pages(campaign)
    reindex(campaign)
    analyse()
    return campaign, [gm, player]
