"""The root of the JSON API. See docs/api.md."""

from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import URLPattern, include, path, re_path
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe
from ninja import NinjaAPI

from campaign.api import errors, gate, routes, waits
from campaign.api.shapes import Error
from campaign.games import games
from campaign.http import View, never_stored
from characters import api as characters
from characters.dice import api as dice_api
from combat import api as combat
from delvekeep import api_docs
from parties import api as parties
from table.posts import api as posts
from table.story import api as story
from world.wiki import api as wiki

_FAILURES = {
    400: "The request cannot be read.",
    401: "The token is missing, wrong or revoked.",
    403: "Your seat or your token may not do that.",
    404: "There is no such thing, you may not see it, or it belongs to the other game.",
    422: "A field is wrong, or a rule refuses.",
    429: "Too many requests. Retry-After gives the seconds to wait.",
    503: "The database is away or the disk is full. Retry-After gives the seconds to wait.",
}


class Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Any) -> str:
        return str(operation.view_func.__name__)

    def get_openapi_schema(self, *args: Any, **kwargs: Any) -> Any:
        """With the failures, which are the same for every operation."""
        schema = super().get_openapi_schema(*args, **kwargs)
        error = Error.model_json_schema(ref_template="#/components/schemas/{model}")
        schema["components"]["schemas"] |= {**error.pop("$defs"), "Error": error}
        content = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
        for methods in schema["paths"].values():
            for operation in methods.values():
                for status, meaning in _FAILURES.items():
                    operation["responses"][status] = {"description": meaning, "content": content}
        return schema


api = Api(title="Delvekeep", version="1", urls_namespace="api", auth=gate.PersonalToken(), docs_url=None)
for part in (routes, waits, story, posts, dice_api, characters, parties, combat, wiki):
    api.add_router("", part.router)
for game in games().values():
    if game.api:
        api.add_router("", game.api)
for kind in errors.HANDLED:
    api.add_exception_handler(kind, errors.answer)


@login_not_required
@require_safe
def docs(request: HttpRequest) -> HttpResponse:
    limits = {"requests": gate.REQUESTS, "failures": _FAILURES}
    return render(request, "delvekeep/api_docs.html", api_docs.outline(api.get_openapi_schema()) | limits)


def _unknown(request: HttpRequest, **ids: Any) -> HttpResponse:
    return errors.answer(request, Http404())


def _sessionless(view: View) -> View:
    """A cookie counts for nothing here, so there is no sign-in page and no request to forge."""

    @login_not_required
    @csrf_exempt
    @never_stored
    def wrapper(request: HttpRequest, **ids: Any) -> HttpResponseBase:
        response = view(request, **ids)
        if response.status_code != 405:
            return response
        refused = errors.failure(405, f"This address takes only {response['Allow']}.")
        refused["Allow"] = response["Allow"]
        return refused

    return wrapper


def _patterns() -> list[URLPattern]:
    own = [each for each in api.urls[0] if isinstance(each, URLPattern)]
    patterns = [*own, re_path(r"", _unknown, name="unknown")]
    return [URLPattern(it.pattern, _sessionless(it.callback), it.default_args, it.name) for it in patterns]


urlpatterns = [
    path("api/v1/", docs, name="api_docs"),
    path("api/v1/", include((_patterns(), "api"))),
]
