"""Every setting that a site may change comes from the environment: see docs/settings.md."""

from pathlib import Path
from typing import Any

from django.http.request import split_domain_port

from delvekeep import data_folder, environment as env

PACKAGE_DIR = Path(__file__).resolve().parent
# Templates and static files sit inside the package in a wheel, and beside it in a clone.
BASE_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
DATA_DIR = data_folder.prepare()

SECRET_KEY = data_folder.secret_key(DATA_DIR)
DEBUG = env.flag("DELVEKEEP_DEBUG")
DICE_SEED = env.number("DELVEKEEP_DICE_SEED")
PUSH_STAND_IN_PORT = env.number("DELVEKEEP_PUSH_STAND_IN_PORT")
REDIS_URL = env.redis_url()
WEB_THREADS, NEWS_THREADS, DISCORD_THREADS = 8, 2, 3

# Addresses

PUBLIC_URL = env.public_url()
# `serve` sets these: whether other machines can come in and, if it can tell, by what address.
ON_NETWORK = False
NETWORK_URL = ""
CSRF_TRUSTED_ORIGINS = [
    *([PUBLIC_URL] if PUBLIC_URL else []),
    *(env.origin("DELVEKEEP_TRUSTED_ORIGINS", word) for word in env.words("DELVEKEEP_TRUSTED_ORIGINS")),
]
NAMED_HOSTS = [
    *env.LOOPBACK,
    *env.words("DELVEKEEP_HOSTS"),
    *(split_domain_port(origin.partition("://")[2])[0] for origin in CSRF_TRUSTED_ORIGINS),
]
LOCAL_NAMES = env.flag("DELVEKEEP_LOCAL_NAMES")
# Django's list cannot say "any bare address", so then `plumbing.hosts` decides alone.
ALLOWED_HOSTS = ["*"] if LOCAL_NAMES else NAMED_HOSTS
TRUSTED_PROXIES = env.words("DELVEKEEP_PROXIES") or ["127.0.0.1", "::1"]
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = PUBLIC_URL.startswith("https://")
SECURE_HSTS_SECONDS = 30 * 24 * 3600 if SESSION_COOKIE_SECURE else 0
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE
SECURE_SSL_HOST = PUBLIC_URL.partition("://")[2] or None
# These ask for HSTS on every subdomain and in browsers' own lists, which would bind the owner's other sites.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
CSRF_FAILURE_VIEW = "delvekeep.addresses.csrf_failure"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "connect-src": ["'self'"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

# Pages

INSTALLED_APPS = [
    "delvekeep.recovery",
    "table",
    "world",
    "adventures",
    "combat",
    "religions",
    "magic",
    "parties",
    "characters",
    "campaign",
    "accounts",
    "plumbing",
    "allauth",
    "allauth.account",
    "channels",
    "django_htmx",
    "template_partials",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "delvekeep.apps.StaticFiles",
    "django.forms",
]
# These have a say after every action and before every undo. `campaign` runs them, and cannot import them.
EVENT_SUBSCRIBERS = [
    "campaign.log.search.index",
    "campaign.log.index.add",
    "campaign.awaited.keeping.after_event",
    "campaign.deadlines.planning.after_event",
    "campaign.notices.discord_job.notice",
    "adventures.outings.ending.notice",
    "campaign.live.announce.after_commit",
]
# The sources of waits that every game has.
AWAITED = [
    "table.posts.asking.awaited_answers",
    "table.posts.mentions.awaited_mentions",
    "characters.approval.review.awaited_approvals",
    "world.nights.waits.awaited_votes",
    "adventures.play.waits.awaited_prompts",
    "adventures.play.waits.awaited_ways",
    "adventures.narrator.waits.awaited_choices",
]
# And the `Default` of each that has one, for a missed deadline.
DEADLINE_DEFAULTS = ["table.posts.asking.LAPSE", "adventures.play.waits.TOLL"]
NOTICE_CHANNELS = [
    "campaign.notices.push.channel.CHANNEL",
    "campaign.notices.by_mail.CHANNEL",
    "campaign.notices.discord_mention.CHANNEL",
]
# What notices, Discord and recaps are given of a post.
POST_AS_TEXT = "table.posts.plain.plain_text"
ACTION_CHECKS = [
    "table.posts.asking.note_answer",
    "characters.approval.isolation.keep_apart",
    "combat.rounds.dice_lock.keep_still",
    "adventures.narrator.party.check_arrivals",
]
# In a campaign with no GM, the first follows every action, and the second says which routes are open.
NARRATOR = "adventures.narrator.narrate.carry_on"
NARRATED_GATE = "adventures.narrator.gate.why_closed"
UNDO_CHECK = "characters.undo_checks.hold_back"
# `world` asks these which pictures adventures use, and whom they show one to.
PICTURES_USED_ABOVE = "adventures.maps.picture_uses.used"
PICTURE_SHOWN_ABOVE = "adventures.maps.picture_uses.shows"
# A cue's `reveal` changes the world, which is outside undo, so this follows each undo and redo.
AFTER_UNDO = "adventures.cues.revealing.follow_undo"
# And `world` asks these to draw a page's cues, and for what else a link can lead to.
CUE_DRAWER = "adventures.cues.in_pages.drawer"
LINK_TARGETS = {"table": "adventures.links.tables", "adventure": "adventures.links.adventures"}
MIDDLEWARE = [
    "delvekeep.middleware.health",
    "delvekeep.addresses.known_proxy",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "delvekeep.addresses.known_host",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "delvekeep.middleware.refuse_odd_charset",
    "delvekeep.middleware.refuse_nul",
    "accounts.middleware.SignInRequired",
    "accounts.middleware.mark_sign_out",
    "accounts.once.SendOnce",
    "allauth.account.middleware.AccountMiddleware",
]
GAMES_PACKAGE = "delvekeep.games"
ROOT_URLCONF = "delvekeep.urls"
ASGI_APPLICATION = "delvekeep.asgi.application"
FORM_RENDERER = "delvekeep.forms.Renderer"
# A game that is a folder may bring its own.
_TEMPLATE_DIRS = [BASE_DIR / "templates", *sorted(PACKAGE_DIR.glob("games/*/templates"))]
TEMPLATES: list[dict[str, Any]] = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": _TEMPLATE_DIRS,
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["campaign.templatetags.ui"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
    # For what a table draws dozens of at every action: see docs/architecture.md.
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [each / "jinja" for each in _TEMPLATE_DIRS],
        "OPTIONS": {"environment": "delvekeep.jinja.environment"},
    },
]
LANGUAGE_CODE = "en-gb"
# There is one language, and looking it up for each number and address costs a tenth of a page's time.
USE_I18N = False
TIME_ZONE = "UTC"
USE_TZ = True

# Files

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [BASE_DIR / "static"]
# No URL leads here: a view checks who is asking before it sends an upload.
MEDIA_ROOT = DATA_DIR / "uploads"
UPLOAD_QUOTA_MB = env.amount("DELVEKEEP_UPLOAD_QUOTA_MB", default=500)
BACKUP_DIR = Path(env.text("DELVEKEEP_BACKUP_DIR") or DATA_DIR / "backups").expanduser().resolve()
NIGHTLY_BACKUPS = not env.flag("DELVEKEEP_NO_NIGHTLY_BACKUPS")
BACKUPS_KEPT = max(env.amount("DELVEKEEP_BACKUPS_KEPT", default=7), 1)
BACKUP_HOUR = env.amount("DELVEKEEP_BACKUP_HOUR", default=4) % 24
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "plumbing.static_files.MinifyingStorage"},
}
STATIC_ROOT.mkdir(exist_ok=True)

# Database, fan-out and jobs

# The spare connections are for sockets and jobs.
# One for each thread that works in the database, with the two that run jobs. The other threads share the
# spare ones: each takes one for a moment, and lets go of it before it calls a service.
_BUSY, _SPARE = WEB_THREADS + NEWS_THREADS + DISCORD_THREADS + 2, 5
DATABASES = {"default": env.database(DATA_DIR, connections=_BUSY + _SPARE)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# The cache holds the sign-in rate limits, so every process of a site must share it.
CACHES: dict[str, dict[str, Any]]
CHANNEL_LAYERS: dict[str, dict[str, Any]]
if REDIS_URL:
    CACHES = {"default": {"BACKEND": "plumbing.cache.SharedCache", "LOCATION": REDIS_URL}}
    # The default Redis layer times out on an idle socket; the pub/sub layer does not.
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [REDIS_URL]},
        }
    }
else:
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
            # At the default of 300, a few hundred other attempts would push a lock-out from the cache.
            "OPTIONS": {"MAX_ENTRIES": 100_000},
        }
    }
    CHANNEL_LAYERS = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}

CELERY_BROKER_URL = REDIS_URL or "memory://localhost/"
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
# By default a worker gives up for good after about an hour without Redis.
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = env.flag("DELVEKEEP_WORKER_PING")
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"
CELERY_BEAT_SCHEDULE = {
    "queue-backup": {"task": "delvekeep.tasks.queue_backup", "schedule": 3600},
    # A sweep that no worker took in time is dropped, so that they do not pile up.
    "sweep-jobs": {"task": "delvekeep.tasks.sweep_jobs", "schedule": 15, "options": {"expires": 60}},
    "sweep-notices": {"task": "delvekeep.tasks.sweep_notices", "schedule": 15, "options": {"expires": 60}},
    "sweep-deadlines": {
        "task": "delvekeep.tasks.sweep_deadlines",
        "schedule": 30,
        "options": {"expires": 60},
    },
    "queue-reminders": {"task": "delvekeep.tasks.queue_reminders", "schedule": 300},
    "work-out-waits": {"task": "delvekeep.tasks.work_out_waits", "schedule": 3600},
    "register-commands": {"task": "delvekeep.tasks.register_commands", "schedule": 3600},
    "purge-campaigns": {"task": "delvekeep.tasks.purge_campaigns", "schedule": 3600},
}

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
SESSION_ENGINE = "accounts.sessions"
# Long enough to span the gap between two game nights.
SESSION_COOKIE_AGE = 90 * 24 * 3600
OPEN_SIGNUP = env.flag("DELVEKEEP_OPEN_SIGNUP")
SIGNUP_ADMISSION_CHECK = "campaign.members.invitations.still_open"
ACCOUNT_ADAPTER = "accounts.adapter.Adapter"
ACCOUNT_FORMS = {
    "login": "accounts.forms.SignInForm",
    "signup": "accounts.forms.SignUpForm",
    "change_password": "accounts.forms.PasswordChangeForm",
    "set_password": "accounts.forms.PasswordSetForm",
    "reset_password_from_key": "delvekeep.recovery.forms.RecoveryForm",
}
ACCOUNT_LOGIN_METHODS = {"username"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "password2*", "email"]
ACCOUNT_SESSION_REMEMBER = True
# Resets and reminders need no proof of an address, and a household may share one. Notices ask for their own.
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_UNIQUE_EMAIL = False
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = "Delvekeep: "
ACCOUNT_DEFAULT_HTTP_PROTOCOL = "https" if SESSION_COOKIE_SECURE else "http"

# E-mail

_mail = env.mail_server()
SENDS_EMAIL = bool(_mail)
EMAIL_BACKEND = "accounts.mail.EmailBackend" if _mail else "django.core.mail.backends.dummy.EmailBackend"
EMAIL_HOST = _mail.get("host", "")
EMAIL_PORT = _mail.get("port", 25)
EMAIL_HOST_USER = _mail.get("user", "")
EMAIL_HOST_PASSWORD = _mail.get("password", "")
EMAIL_USE_TLS = _mail.get("scheme") == "smtp+tls"
EMAIL_USE_SSL = _mail.get("scheme") == "smtps"
EMAIL_TIMEOUT = 15
DEFAULT_FROM_EMAIL = env.text("DELVEKEEP_EMAIL_FROM") or (
    f"delvekeep@{split_domain_port(PUBLIC_URL.partition('://')[2])[0] or 'localhost'}"
)

# Without DEBUG, Django would only e-mail its errors to administrators.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "filters": {"one_line": {"()": "delvekeep.logs.UnknownHost"}, "outage": {"()": "delvekeep.logs.Outage"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["outage"]}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.security.DisallowedHost": {"filters": ["one_line"]},
        "django.request": {"level": "WARNING" if DEBUG else "ERROR"},
    },
}
