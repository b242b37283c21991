from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from characters.models import Character

register = template.Library()


@register.simple_tag
def portrait(character: Character, size: str = "") -> SafeString:
    """The picture, or the name's first letter. The name stands beside it, so screen readers skip it."""
    if not character.portrait:
        return format_html('<span class="portrait {}" aria-hidden="true">{}</span>', size, character.name[:1])
    url = reverse("portrait", args=[character.campaign_id, character.pk])
    return format_html('<img class="portrait {}" src="{}?v={}" alt="">', size, url, character.portrait[:12])
