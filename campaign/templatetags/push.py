from typing import Any

from django import template
from django.http import HttpRequest

from accounts.access import signed_in
from campaign.notices.push import devices, vapid

register = template.Library()
register.simple_tag(vapid.public_key, name="push_key")


@register.inclusion_tag("campaign/notices/push/devices.html")
def push_devices(request: HttpRequest) -> dict[str, Any]:
    user = signed_in(request)
    return {"user": user, "devices": devices.devices_of(user), "browser": devices.browser_of(request)}
