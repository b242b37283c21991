"""The database backend of a site that runs on one machine."""
