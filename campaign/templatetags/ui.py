"""Small components, drawn in Python because a table shows hundreds of them."""

from collections.abc import Iterable
from functools import cache, lru_cache
from html import escape
from typing import Any, cast

from django import template
from django.template import Context, engines
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaign.access import Seat
from campaign.live.felt import felt
from campaign.log.lines import Line, StoredThrow, store_throws
from campaign.models import Campaign
from rules.clock import format_time
from rules.dice.rolls import Throw
from rules.explain import Number
from rules.money import format_money

register = template.Library()
register.filter("game_time", format_time)
register.filter("money", format_money)
register.filter("offers", Seat.offers)

MOST_FACES_DRAWN = 60
_ANY_ID = "9876543210"


@register.filter
def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−") if amount else "0"


@register.filter
def percent(chance: float) -> str:
    """Rounding never turns a long shot into 0% or a near thing into 100%."""
    if 0 < chance < 0.001:
        return "under 0.1%"
    if 0.999 < chance < 1:
        return "over 99.9%"
    return f"{chance:.1%}" if 0 < chance < 0.1 or 0.99 < chance < 1 else f"{chance:.0%}"


@register.filter
def secrecy(line: Line) -> str:
    """A badge for a line that not everyone reads, or is in a side scene. The players' wording gets none."""
    to, data = line["to"], line["data"]
    limit = "" if to["others"] or data.get("narrowed") else "private" if to["users"] else "GM only"
    scene = "" if line["kind"] == "scene" else data.get("scene_title", "")
    return ", ".join(filter(None, (scene and f"Side scene: {scene}", limit)))


register.simple_tag(felt)


@register.simple_tag(takes_context=True)
def here(context: Context, name: str, *ids: Any) -> str:
    """The address of a route inside the current campaign."""
    return address(name, _campaign_id(context), *ids)


@register.simple_tag(takes_context=True)
def link(context: Context, name: str, text: str, *ids: Any) -> SafeString:
    """A navigation link that knows when it is the current page, or the section that holds it."""
    url = here(context, name, *ids)
    path = context["request"].path
    within = not ids and name != "campaign" and path.startswith(url)
    current = "page" if path == url else "true" if within else "false"
    return format_html('<a href="{}" aria-current="{}">{}</a>', url, current, text)


@register.simple_tag(takes_context=True)
def of_game(context: Context, slot: str, **values: Any) -> str:
    """Include `games/<key>/<slot>.html`. A game that has nothing to put in a slot has no such file."""
    assert context.template is not None, "Tags are drawn inside a template"
    try:
        fragment = context.template.engine.get_template(f"games/{context['campaign'].game.key}/{slot}.html")
    except template.TemplateDoesNotExist:
        return ""
    with context.push(**values):
        return fragment.render(context)


@register.simple_tag(takes_context=True)
def jinja(context: Context, name: str, **values: Any) -> SafeString:
    """Include a template from `templates/jinja/`."""
    known = cast(dict[str, Any], context.flatten())
    return SafeString(engines["jinja2"].get_template(name).render(known | values))


@register.filter
def coins(hundredths: int, campaign: Campaign) -> str:
    """Money as the campaign's game writes it."""
    return campaign.game.format_money(hundredths)


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    return format_html('<svg class="icon" aria-hidden="true"><use href="#i-{}"/></svg>', name)


@register.simple_tag
@lru_cache(maxsize=1024)
def bar(value: int, full: int, tone: str = "", mark: int | None = None) -> SafeString:
    """A gauge. It repeats figures that stand beside it, so screen readers skip it."""

    def share(amount: int) -> str:
        return f"{min(max(100 * amount / max(full, 1), 0), 100):.1f}%"

    tick = (
        ""
        if mark is None
        else format_html('<rect class="tick" x="{}" width="2" height="100%"/>', share(mark))
    )
    shape = '<svg class="bar {}" aria-hidden="true"><rect width="{}" height="100%"/>{}</svg>'
    return format_html(shape, tone, share(value), tick)


@register.simple_tag
def dice(throws: Iterable[StoredThrow | Throw]) -> SafeString:
    drawn, room = [], MOST_FACES_DRAWN
    for given in throws:
        throw = store_throws([given])[0] if isinstance(given, Throw) else given
        if room > 0:
            faces, note = "".join(_face(*face) for face in throw["faces"][:room]), escape(throw["note"])
            drawn.append(f'<span class="throw {note}">{faces}{note and f"<small>{note}</small>"}</span>')
        room -= len(throw["faces"])
    return SafeString("".join(drawn) + (f"<small>and {-room} more</small>" if room < 0 else ""))


@lru_cache(maxsize=1024)
def _face(sides: int, value: int, kept: int, success: int, raised: int = 0) -> SafeString:
    state = "success" if success else "" if kept else "dropped"
    label = f"{value}{'' if sides == 6 else f' on d{sides}'} {state}".strip()
    if raised:
        label += f", raised to {value + raised}"
    if sides == 6:
        shape = '<svg class="die {}" role="img" aria-label="{}"><use href="#die-{}"/></svg>'
    else:
        shape = '<span class="die other {}" role="img" aria-label="{}">{}</span>'
    die = format_html(shape, state, label, value)
    if raised:
        return format_html('<span class="raised">{}<b aria-hidden="true">+{}</b></span>', die, raised)
    return die


@register.simple_tag(takes_context=True)
def explained(
    context: Context, shown: object, title: str, key: str, *parts: Number | str, rule: str = ""
) -> SafeString:
    """A number that opens its own working. `parts` are Numbers, each after an optional caption.

    `rule` is the topic of the reference that the working links to.
    """
    shown, title, key = escape(str(shown)), escape(title), escape(key)
    more = (
        f'<a class="read-rule" href="{escape(here(context, "rule", rule))}">Read the rule</a>' if rule else ""
    )
    return SafeString(
        f'<button type="button" class="number" id="n-{key}" popovertarget="why-{key}">{shown}'
        f'<span class="unseen"> {title}: explain</span></button>'
        f'<div popover class="why" id="why-{key}"><strong>{title}: {shown}</strong>'
        f"<table>{''.join(map(_working, parts))}</table>{more}</div>"
    )


def _working(part: Number | str) -> str:
    if isinstance(part, str):
        return f'<tr><th colspan="2">{escape(part)}</th></tr>'
    rows = "".join(_row(line.source, line.amount, line.applied, line.why) for line in part.lines)
    return f'{rows}<tr class="sum"><td>Total</td><td>{part.value}</td></tr>'


@lru_cache(maxsize=4096)
def _row(source: str, amount: int, applied: bool, why: str) -> str:
    row = '<tr class="{}"><td>{}<small>{}</small></td><td>{}</td></tr>'
    return format_html(
        row, "" if applied else "unused", source, why if applied else f"Not applied: {why}", signed(amount)
    )


def address(name: str, *ids: Any) -> str:
    """`reverse`, which is slow, is asked once for each route that takes only numbers."""
    if all(type(each) is int and each >= 0 for each in ids):
        return _pattern(name, len(ids)).format(*ids)
    return reverse(name, args=ids)


@cache
def _pattern(name: str, blanks: int) -> str:
    return reverse(name, args=[_ANY_ID] * blanks).replace(_ANY_ID, "{}")


def _campaign_id(context: Context) -> int:
    """A fragment that was given no campaign is still drawn for a request inside one."""
    campaign = context.get("campaign")
    return int(campaign.pk if campaign else context["request"].resolver_match.kwargs["campaign_id"])
