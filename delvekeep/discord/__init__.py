"""Slash commands and buttons, by Discord's HTTP interactions. See docs/discord.md."""
