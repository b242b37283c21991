"""Django's sessions in the database, read by a prepared query because every request does so."""

from datetime import datetime
from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from plumbing.prepared import prepared


@prepared
def _stored(key: str, now: datetime) -> QuerySet[Session, str]:
    return Session.objects.filter(session_key=key, expire_date__gt=now).values_list("session_data", flat=True)


# The class's name salts the signature of what is stored, so it stays as Django's.
class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        found = _stored(self.session_key or "", timezone.now())
        return self.decode(found[0]) if found else super().load()
