"""Parts of a sheet or a card. An item's buttons are drawn in Python because a sheet has hundreds of them."""

from functools import lru_cache

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from campaign.templatetags.ui import address
from characters.approval.proposals import proposals
from characters.faces.bands import in_bands
from characters.faces.drawing import portrait
from characters.gear.item_list import ListedItem, Verb
from characters.gear.reach import is_waiting
from characters.harm.conditions import conditions

register = template.Library()
register.simple_tag(proposals)
register.filter(in_bands)
register.filter(is_waiting)
register.simple_tag(conditions)
register.simple_tag(portrait)


@register.filter
def sends(verb: Verb, belonging: ListedItem) -> SafeString:
    """The attributes of a button that does `verb`."""
    return _sends(verb, belonging.row.campaign_id, belonging.row.pk)


@register.filter
def menu(belonging: ListedItem) -> SafeString:
    return _menu(belonging.verbs, belonging.row.campaign_id, belonging.row.pk)


@lru_cache(maxsize=2048)
def _menu(verbs: tuple[Verb, ...], campaign_id: int, item_id: int) -> SafeString:
    buttons = ((_sends(verb, campaign_id, item_id), verb.label) for verb in verbs)
    return format_html_join("", "<button {}>{}</button>", buttons)


def _sends(verb: Verb, campaign_id: int, item_id: int) -> SafeString:
    url = address(verb.route, campaign_id, item_id)
    if verb.where:
        return format_html("""hx-post="{}" hx-vals='{{"where": "{}"}}'""", url, verb.where)
    return format_html('hx-{}="{}"', "post" if verb.at_once else "get", url)
