"""What live regions may depend on, beside the rows of whole apps."""

# The GM's map is large, and changes only when the text does or a party comes or goes.
MAP = "adventure-map"
# Someone has pointed at an exit or a spot.
POINTERS = "pointers"
# A random table has been written or deleted. Rolling on one does not redraw its rows.
TABLES = "random-tables"
