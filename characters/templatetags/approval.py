from django import template

from characters.actions.handling import is_waiting
from characters.proposals import proposals

register = template.Library()
register.simple_tag(proposals)
register.filter(is_waiting)
