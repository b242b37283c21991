"""The places to go in a campaign, and the pages of each."""
