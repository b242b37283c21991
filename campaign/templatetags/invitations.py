"""A link as a QR code, and whether a phone could follow it."""

from itertools import groupby
from urllib.parse import urlsplit

from django import template
from django.conf import settings
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaign.models import Invitation, Membership
from plumbing.hosts import is_this_machine, wider_command

register = template.Library()
# The blank margin that the standard asks for, in modules.
QUIET = 4


@register.simple_tag
def qr_code(link: str) -> SafeString:
    """Black on white in either theme, since many cameras read no other."""
    # A site where nobody is invited is spared its memory.
    import segno  # noqa: PLC0415

    rows = segno.make_qr(link, error="m").matrix
    runs = []
    for y, row in enumerate(rows, QUIET):
        x = QUIET
        for dark, run in groupby(row):
            width = len(list(run))
            if dark:
                runs.append(f"M{x} {y}h{width}v1h-{width}z")
            x += width
    return format_html(
        '<svg class="qr" viewBox="0 0 {0} {0}" role="img" aria-label="The link as a QR code"'
        ' shape-rendering="crispEdges"><path fill="#fff" d="M0 0h{0}v{0}H0z"/>'
        '<path fill="#000" d="{1}"/></svg>',
        len(rows) + 2 * QUIET,
        "".join(runs),
    )


@register.filter
def out_of_reach(link: str) -> bool:
    return is_this_machine(urlsplit(link).hostname or "")


@register.filter
def way_in(link: str) -> str:
    """The command that would bring this link within reach, if one would."""
    return "" if settings.PUBLIC_URL or settings.ON_NETWORK else wider_command(urlsplit(link).port or 8000)


@register.filter
def its_gms(invitation: Invitation) -> list[Membership]:
    return [
        each for each in invitation.campaign.memberships.select_related("user").order_by("pk") if each.is_gm
    ]
