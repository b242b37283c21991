"""Every failure of the API in one shape, which names the field."""

from collections.abc import Iterable

from django.core.exceptions import PermissionDenied, RequestDataTooBig
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from ninja.errors import AuthenticationError, HttpError, Throttled, ValidationError

from campaign.api.shapes import Error, Fault
from campaign.engine.refusal import Refusal
from rules.errors import RuleError

HANDLED = (RuleError, PermissionDenied, Http404, HttpError, ValidationError, RequestDataTooBig)


def failure(status: int, message: str, field: str | None = None) -> HttpResponse:
    return _failures(status, [Fault(field=field, message=message)])


def answer(request: HttpRequest, error: object) -> HttpResponse:
    match error:
        case Refusal():
            faults = [
                Fault(field=None if name in ("", "__all__") else name, message=message)
                for name, messages in error.errors.items()
                for message in messages
            ]
            return _failures(422, faults, error.overridable)
        case ValidationError():
            return _failures(422, (Fault(field=_field(it["loc"]), message=it["msg"]) for it in error.errors))
        case AuthenticationError():
            response = failure(401, "Send a valid token, as `Bearer dk_…`.", "Authorization")
            response["WWW-Authenticate"] = "Bearer"
            return response
        case Throttled():
            response = failure(429, f"Too many requests. Try again in {error.wait} s.")
            response["Retry-After"] = str(error.wait)
            return response
        case HttpError():
            return failure(error.status_code, "The body is not JSON that can be read.", "body")
        case RequestDataTooBig():
            return failure(413, "The body is too large.", "body")
        case Http404():
            return failure(404, "There is nothing here, or nothing that you may see.")
    return failure(403 if isinstance(error, PermissionDenied) else 422, str(error))


def _field(location: tuple[str | int, ...]) -> str:
    """Ninja puts the source first, and then for a body the name of the view's argument."""
    within = location[2:] if location[0] == "body" else location[1:]
    return str(within[0] if within else location[0])


def _failures(status: int, faults: Iterable[Fault], overridable: bool = False) -> HttpResponse:
    return JsonResponse(Error(errors=list(faults), overridable=overridable).model_dump(), status=status)
