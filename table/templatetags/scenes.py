from django import template

from campaign.scenes import open_to

register = template.Library()
register.simple_tag(open_to, name="scenes_open_to")
