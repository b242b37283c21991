"""The real settings, for the site that holds the demos. A real hash takes a third of a second."""

from delvekeep.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
