"""The database backend of a hosted site."""
