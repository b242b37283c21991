from django import template

from characters.harm.conditions import conditions

register = template.Library()
register.simple_tag(conditions)
