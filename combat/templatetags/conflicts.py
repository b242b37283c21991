from django import template

from combat.conflicts.board import stage

register = template.Library()
register.simple_tag(stage, name="conflict_stage")
