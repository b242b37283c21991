"""One request: sent, watched and rolled back."""

import traceback
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, field, replace
from urllib.parse import urlencode

from django.apps import apps
from django.core.cache import cache
from django.db import connection, transaction
from django.forms import BaseForm
from django.http import QueryDict
from django.test import Client
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from campaign.forms import EnvelopeForm
from campaign.models import Campaign
from tests.conftest import WRITE
from tests.fuzz.caps import TooSlow, within
from tests.fuzz.values import LEFT_OUT, SURROGATE, Upload

MOST_SECONDS = 10


@dataclass(frozen=True)
class Request:
    role: str
    method: str
    path: str
    query: dict = field(default_factory=dict)
    fields: dict = field(default_factory=dict)
    # The page that offered it, which must still open afterwards.
    page: str = ""

    def but(self, part, name, value):
        return replace(self, **{part: getattr(self, part) | {name: value}})

    def __str__(self):
        query, fields = ({name: ascii(value)[:40] for name, value in each.items()} for each in self.parts)
        return f"{self.role}: {self.method} {self.path[:120]} {query or ''} {fields or ''}"

    @property
    def parts(self):
        return [
            {name: value for name, value in each.items() if value is not LEFT_OUT}
            for each in (self.query, self.fields)
        ]


@dataclass
class Answer:
    status: int = 500
    text: str = ""
    # The names that the view looked up, in "query" and in "fields".
    read: dict = field(default_factory=dict)
    forms: list = field(default_factory=list)
    fault: str = ""

    @property
    def valid(self):
        return not any(form.errors for form in self.forms)

    @property
    def accepted(self):
        return self.status < 400 and self.valid

    @property
    def form_fields(self):
        return {form.add_prefix(name): each for form in self.forms for name, each in form.fields.items()}


def blame(error):
    """The error, and the last line of the project that it came through."""
    frames = traceback.extract_tb(error.__traceback__)
    ours = [each for each in frames if not any(part in each.filename for part in ("/lib/", "/tests/", "<"))]
    last = (ours or frames)[-1]
    return f"{type(error).__name__} at {'/'.join(last.filename.split('/')[-3:])}:{last.lineno} {error!a:.160}"


def visitor(user=None):
    client = Client(raise_request_exception=False)
    if user:
        client.force_login(user)
    return client


@contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


class Sender:
    def __init__(self, users, neighbour, monkeypatch):
        self.clients = {role: visitor(user) for role, user in users.items()}
        self.count, self.answer, self.lookups = 0, Answer(), []
        self.theirs = dict(_rows_of(neighbour))
        self.before = {table: list(rows.all()) for table, rows in self.theirs.items()}
        self._watch(monkeypatch)

    def _watch(self, monkeypatch):
        def noting(method):
            def lookup(data, name, *rest, **options):
                self.lookups.append((data, name))
                return method(data, name, *rest, **options)

            return lookup

        def full_clean(form, clean=BaseForm.full_clean):
            if form.is_bound and not isinstance(form, EnvelopeForm):
                self.answer.forms.append(form)
            clean(form)

        for name in ("__getitem__", "getlist"):
            monkeypatch.setattr(QueryDict, name, noting(getattr(QueryDict, name)))
        monkeypatch.setattr(BaseForm, "full_clean", full_clean)

    def send(self, request):
        client, written = self.clients[request.role], set()
        cookies, answer = deepcopy(client.cookies), Answer()
        self.answer, self.lookups, self.count = answer, [], self.count + 1

        def note_writes(execute, sql, *rest):
            written.update(WRITE.findall(sql[:80]))
            return execute(sql, *rest)

        try:
            with rolled_back(), connection.execute_wrapper(note_writes), within(MOST_SECONDS):
                response = _send(client, request)
                self._note(answer, response)
                if written and not answer.fault:
                    answer.fault = self._aftermath(request, response, written)
        except TooSlow as error:
            answer.fault = blame(error)
        client.cookies = cookies
        # Otherwise the limits on signing in would soon answer in the forms' place.
        cache.clear()
        return answer

    def _note(self, answer, response):
        answer.status, answer.text = response.status_code, b"".join(response).decode(errors="replace")
        answer.fault, seen = fault_in(response), vars(response.wsgi_request)
        for part, data in (("query", seen.get("GET")), ("fields", seen.get("_post"))):
            answer.read[part] = list(dict.fromkeys(name for each, name in self.lookups if each is data))
        self.answer = Answer()

    def _aftermath(self, request, response, written):
        if request.path.startswith("/campaigns/"):
            for table in written & self.theirs.keys():
                if list(self.theirs[table].all()) != self.before[table]:
                    return f"changed {table} in another campaign"
        page = response.get("HX-Redirect") or request.page
        if request.method == "post" and response.status_code < 400 and page:
            fault = fault_in(self.clients[request.role].get(page))
            return fault and f"{fault}, afterwards at {page}"
        return ""


def fault_in(response):
    if response.status_code < 500:
        return ""
    return blame(response.exc_info[1]) if response.exc_info else str(response.status_code)


def _send(client, request):
    query, fields = request.parts
    charset = "utf-7" if SURROGATE in [*query.values(), *fields.values()] else "utf-8"
    fields = {name: _encoded(value, charset) for name, value in fields.items()}
    return client.generic(
        request.method.upper(),
        f"{request.path}?{urlencode(query, doseq=True, encoding=charset)}",
        encode_multipart(BOUNDARY, fields) if request.method == "post" else b"",
        headers={"HX-Request": "true"} if request.method == "post" else {},
        CONTENT_TYPE=f"{MULTIPART_CONTENT}; charset={charset}",
    )


def _encoded(value, charset):
    if isinstance(value, Upload):
        return value.opened()
    return value.encode(charset).decode() if isinstance(value, str) else value


def _rows_of(campaign):
    """A query for each table that has the campaign as a parent or a grandparent."""
    for model in apps.get_models(include_auto_created=True):
        if paths := ["pk"] if model is Campaign else sorted(_paths(model), key=len):
            rows = model._base_manager.filter(**{paths[0]: campaign.pk})
            yield model._meta.db_table, rows.order_by("pk").values_list()


def _paths(model):
    for key in model._meta.concrete_fields:
        if key.related_model is Campaign:
            yield key.name
        elif key.related_model and hasattr(key.related_model, "campaign"):
            yield f"{key.name}__campaign"
