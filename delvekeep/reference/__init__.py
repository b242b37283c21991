"""The rules of a campaign's game in plain words, with its own tables, house rules and homebrew."""
