"""What the templates in `templates/jinja/` can call."""

from typing import Any

from django.template.defaultfilters import capfirst, slugify
from jinja2 import Environment, StrictUndefined, pass_context

from campaign.live.felt import felt
from campaign.live.memo import alike
from campaign.templatetags import ui
from characters.faces.drawing import portrait
from characters.gear.magic_items import potions_at_hand
from characters.harm.conditions import conditions
from characters.templatetags.pool import pool_glance
from magic.templatetags.castings import can_cast
from rules.clock import format_time
from table.posts.drawing import own_verb, post_html, post_links, speaker_face

COMPONENTS = (alike, felt, ui.bar, ui.dice, ui.icon, portrait, post_html, post_links, speaker_face)
QUESTIONS = (can_cast, conditions, own_verb, pool_glance, potions_at_hand)


def environment(**options: Any) -> Environment:
    jinja = Environment(**options | {"undefined": StrictUndefined})
    jinja.globals |= {each.__name__: each for each in (*COMPONENTS, *QUESTIONS)}
    jinja.globals |= {"here": pass_context(ui.here), "explained": pass_context(ui.explained)}
    jinja.globals["card_of"] = lambda game: jinja.select_template(
        [f"games/{game.key}/card.html", "table/card.html"]
    )
    jinja.filters |= {each.__name__: each for each in (capfirst, slugify, ui.coins, ui.secrecy)}
    jinja.filters["game_time"] = format_time
    return jinja
