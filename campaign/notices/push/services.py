"""The push services that the site will send to. An address comes from a browser, so it is user input."""

import re

from django.conf import settings

LONGEST = 2048
_LABELS = r"(?:[a-z0-9-]{1,63}\.){1,3}"
_HOSTS = {
    "Google": r"(?:fcm|android)\.googleapis\.com|jmt17\.google\.com",
    "Mozilla": r"updates\.push\.services\.mozilla\.com",
    "Apple": rf"{_LABELS}push\.apple\.com",
    "Microsoft": rf"{_LABELS}notify\.windows\.com",
}
# The whole address is matched, so that no two parsers can disagree on where its host ends.
_PATH = r"/[A-Za-z0-9._~:/?=&%+!*,;-]+"
STAND_IN = "The stand-in"


def service_of(endpoint: str) -> str:
    """Who runs the service at this address. Empty if the site must not send to it."""
    if len(endpoint) > LONGEST:
        return ""
    origins = {name: f"https://(?:{hosts})" for name, hosts in _HOSTS.items()}
    if settings.PUSH_STAND_IN_PORT:
        origins[STAND_IN] = rf"http://127\.0\.0\.1:{settings.PUSH_STAND_IN_PORT}"
    return next((name for name, origin in origins.items() if re.fullmatch(origin + _PATH, endpoint)), "")
