from django import template

from characters.conditions import conditions

register = template.Library()
register.simple_tag(conditions)
