from django import template

from campaign.navigation.bar import bar_for

register = template.Library()
register.filter("bar_at", bar_for)
