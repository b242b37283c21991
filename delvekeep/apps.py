from django.contrib.staticfiles.apps import StaticFilesConfig

# Loaded with the apps so that every process queues its tasks on this site's broker.
import delvekeep.celery  # noqa: F401


class StaticFiles(StaticFilesConfig):
    """Leaves out the libraries' files that no page loads: compressing them would slow every start."""

    ignore_patterns = [
        *StaticFilesConfig.ignore_patterns,
        "account/js/*",
        "django_htmx/ext/*",
        "django_htmx/htmax-*",
        "django_htmx/htmx-4*",
        "django_htmx/htmx-2.js",
        "django_htmx/django-htmx.js",
    ]
