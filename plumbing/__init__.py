"""What any site needs and no game knows of: jobs, the cache, the database and files."""
