from django import template

from characters.approval.proposals import proposals
from characters.gear.reach import is_waiting

register = template.Library()
register.simple_tag(proposals)
register.filter(is_waiting)
