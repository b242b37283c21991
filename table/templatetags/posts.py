from django import template
from django.template import Context

from characters.models import Character
from table.posts import asking, voices

register = template.Library()
register.filter("unanswered", asking.unanswered)
register.filter("question_for", asking.question_for)
register.filter("voice_label", voices.label)
register.filter("leads", voices.leads)


@register.simple_tag(takes_context=True)
def own_voices(context: Context) -> list[Character]:
    """Where the party's cards are loaded they do, and the page's script adds the rest."""
    if "cards" in context:
        return [card.character for card in context["cards"] if card.mine]
    return voices.playable(context["seat"])
