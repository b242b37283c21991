"""The dice-pool game's conflicts: two sides, opposed tests and health."""
