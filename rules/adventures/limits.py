"""What an adventure may hold. Each is far above what a GM brings, and is checked before any work."""

MOST_PLACES = 2_000
MOST_TABLES = 200
# In characters.
LONGEST_PLACE = 20_000
LONGEST_TABLE = 200_000
LONGEST_ADVENTURE = 4_000_000
LONGEST_CUE = 1_000
MOST_STEPS = 30
# Of the tables that one roll on a table leads to.
MOST_ROLLS = 100
