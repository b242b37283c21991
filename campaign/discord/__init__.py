"""A campaign's public lines, posted to a Discord channel. See docs/discord.md."""
