from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import access
from plumbing.jobs import queue as jobs
from plumbing.models import Job


def _job(request: HttpRequest, job_id: int) -> Job:
    return get_object_or_404(access.jobs_of(access.signed_in(request)), pk=job_id)


@never_cache
def show(request: HttpRequest, job_id: int) -> HttpResponse:
    template = "accounts/job_state.html" if "poll" in request.GET else "accounts/job.html"
    return render(request, template, {"job": _job(request, job_id)})


@require_POST
def try_again(request: HttpRequest, job_id: int) -> HttpResponse:
    jobs.try_again(_job(request, job_id))
    return redirect("job", job_id)


@require_POST
def dismiss(request: HttpRequest, job_id: int) -> HttpResponse:
    jobs.dismiss(_job(request, job_id))
    return redirect("home")


urlpatterns = [
    path("jobs/<int:job_id>/", show, name="job"),
    path("jobs/<int:job_id>/again/", try_again, name="retry_job"),
    path("jobs/<int:job_id>/dismiss/", dismiss, name="dismiss_job"),
]
