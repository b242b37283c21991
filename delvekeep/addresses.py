"""When a visitor comes by an address that the site was not told of, names the setting to change."""

import logging

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.middleware.csrf import REASON_BAD_ORIGIN
from django.shortcuts import render
from django.template.loader import render_to_string

from delvekeep.middleware import Handler
from plumbing.hosts import answers_to


def known_proxy(get_response: Handler) -> Handler:
    """Behind a proxy that is not believed, the redirect to HTTPS would go round for ever."""

    def middleware(request: HttpRequest) -> HttpResponse:
        claims_https = request.headers.get("X-Forwarded-Proto") == "https"
        if settings.SECURE_SSL_REDIRECT and claims_https and not request.is_secure():
            advice = (
                "This site does not know the proxy in front of it. Whoever runs the site should add "
                f"{request.META.get('REMOTE_ADDR')} to DELVEKEEP_PROXIES and start it again.\n"
            )
            return HttpResponse(advice, content_type="text/plain", status=400)
        return get_response(request)

    return middleware


def known_host(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        host = request.META.get("HTTP_HOST", "")
        # Django itself refuses a host that is no name at all.
        if (name := split_domain_port(host)[0]) and not answers_to(name):
            log = logging.getLogger("django.security.DisallowedHost")
            log.error("Refused a request for %r, which is not in DELVEKEEP_HOSTS.", name)
            context = {"name": name, "address": f"{request.scheme}://{host}"}
            return HttpResponse(render_to_string("unknown_host.html", context), status=400)
        return get_response(request)

    return middleware


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    context = {}
    if reason.startswith(REASON_BAD_ORIGIN.partition("%s")[0]):
        context["origin"] = request.headers["Origin"]
    return render(request, "403_csrf.html", context, status=403)
