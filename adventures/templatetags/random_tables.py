from django import template

from adventures.tables.shelf import listed

register = template.Library()
register.simple_tag(listed, name="random_tables_of")
