"""Anyone's picture: a portrait, or else an emblem. The name stands beside it, so screen readers skip it."""

from functools import cache, lru_cache
from pathlib import Path

from django.conf import settings
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from characters.models import Character, Shown
from rules import emblems

# How much of a picture's name is in its address.
VERSION = 16


def emblem_of(character: Character) -> str:
    """All readers get the same, so it follows only what players may know: often the name alone."""
    if character.emblem in emblems.EMBLEMS:
        return character.emblem
    if character.is_creature:
        return emblems.guess(character.name)
    by_name = emblems.guess(character.name, emblems.PERSON)
    if character.shown != Shown.FULL:
        return by_name
    if character.character_class:
        return emblems.guess(character.character_class, emblems.WANDERER)
    return by_name if character.npc else emblems.for_skills(character.skills)


@lru_cache(maxsize=256)
def emblem(key: str, size: str = "") -> SafeString:
    key = key if key in emblems.EMBLEMS else emblems.UNKNOWN
    markup = '<svg class="portrait in-{} {}" aria-hidden="true"><use href="{}#{}"/></svg>'
    return format_html(markup, emblems.EMBLEMS[key].tone, size, static("emblems.svg"), key)


def face(campaign_id: int, picture: str, key: str, size: str = "") -> SafeString:
    """The address holds no id, since gaps between ids would count the hidden."""
    if not picture:
        return emblem(key, size)
    url = reverse("monster_portrait", args=[campaign_id])
    return format_html('<img class="portrait {}" src="{}?v={}" alt="">', size, url, picture[:VERSION])


def remembered(campaign_id: int, picture: str, key: str, size: str = "") -> SafeString:
    """For a record of the past. If the portrait is gone or hidden by now, its address gives the emblem."""
    if not picture:
        return emblem(key, size)
    url = reverse("monster_portrait", args=[campaign_id])
    return format_html('<img class="portrait {}" src="{}?v={}&amp;or={}" alt="">', size, url, picture, key)


@cache
def emblem_file(key: str) -> str:
    """One emblem as a picture of its own, in colours that suit both themes."""
    sprite = (Path(settings.BASE_DIR) / "static" / "emblems.svg").read_text(encoding="utf-8")
    symbol = sprite.partition(f'<symbol id="{key}"')[2].partition("</symbol>")[0]
    shape, _, figure = symbol.partition(">")
    colours = 'fill="#2a2018" stroke="#2a2018" color="#ece1c9"'
    ground = '<circle r="50" fill="currentColor"/>'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {colours}{shape}>{ground}{figure}</svg>'


def portrait(character: Character, size: str = "") -> SafeString:
    """`size` is "small", "large" or nothing."""
    if character.npc or not character.portrait:
        return face(character.campaign_id, character.portrait, emblem_of(character), size)
    url = reverse("portrait", args=[character.campaign_id, character.pk])
    return format_html('<img class="portrait {}" src="{}?v={}" alt="">', size, url, character.portrait[:12])
