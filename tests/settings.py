import atexit
import os
import shutil
import tempfile

# The real settings read the environment as they load, and must never see the developer's own site.
for _name in [name for name in os.environ if name.startswith("DELVEKEEP_") or name == "REDIS_URL"]:
    del os.environ[_name]
os.environ["DELVEKEEP_DATA"] = tempfile.mkdtemp(prefix="delvekeep-test-")
atexit.register(shutil.rmtree, os.environ["DELVEKEEP_DATA"], ignore_errors=True)

from delvekeep.settings import *  # noqa: E402, F403
from delvekeep.settings import DATA_DIR, DATABASES, STORAGES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
WHITENOISE_USE_FINDERS = WHITENOISE_AUTOREFRESH = True
CELERY_TASK_ALWAYS_EAGER = CELERY_TASK_EAGER_PROPAGATES = True

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # Threads cannot write side by side to a database in memory.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    # No test in this process cuts the power, and together they use far more statements than a site does.
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
    DATABASES["default"]["OPTIONS"]["cached_statements"] = 2000
