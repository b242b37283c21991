"""Backups of the whole site. docs/backups.md describes the file.

`schema`, `tables`, `write` and `folder` load before Django is set up and work on a database at an older
schema, so they never import a model.
"""
