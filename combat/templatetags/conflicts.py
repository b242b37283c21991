from django import template

from combat.conflicts.board import board

register = template.Library()
register.simple_tag(board, name="conflict_board")
