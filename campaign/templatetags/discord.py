from typing import Any

from django import template

from accounts.models import User
from campaign.models import DiscordApplication, DiscordLink

register = template.Library()


@register.simple_tag
def discord_account(user: User) -> dict[str, Any]:
    link = DiscordLink.objects.filter(user=user).exclude(discord_id="").first()
    return {"offered": DiscordApplication.objects.exists(), "link": link}
