"""The long campaign that the search benchmark builds and times."""
