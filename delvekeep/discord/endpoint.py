"""The address that Discord calls. It waits three seconds, so this thread never touches the database."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import TypeVar

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from campaign.http import never_stored
from campaign.notices.discord_text import Body
from delvekeep.discord import commands, interaction, late, signature, suggestions
from delvekeep.discord.interaction import Interaction, Reply

Result = TypeVar("Result")

# Seconds. The rest of the three is for the way there and back.
PATIENCE = 2.0
# With more requests waiting than this, the next is deferred at once, so that threads stay free to answer.
MOST_WAITING = 12
_places = threading.BoundedSemaphore(MOST_WAITING)
_workers = ThreadPoolExecutor(settings.DISCORD_THREADS, "Discord")


@login_not_required
@csrf_exempt
@never_stored
@require_POST
def interactions(request: HttpRequest) -> HttpResponse:
    deadline = time.monotonic() + PATIENCE
    key = signature.public_key() if signature.well_formed(request) else ""
    if key is None:
        return HttpResponse("The database does not answer.\n", content_type="text/plain", status=503)
    if not (key and signature.signed(request, key)):
        return HttpResponse("The signature is wrong or too old.\n", content_type="text/plain", status=401)
    asked = interaction.read(request.body)
    if asked is None:
        return HttpResponse("That is not an interaction.\n", content_type="text/plain", status=400)
    if asked.kind == interaction.PING:
        return JsonResponse({"type": interaction.PONG})
    answer = _suggest if asked.kind == interaction.AUTOCOMPLETE else _carry_out
    return JsonResponse(answer(asked, deadline))


def _suggest(asked: Interaction, deadline: float) -> Body:
    """Suggestions cannot be deferred, so late ones are dropped."""
    work = in_background(lambda: suggestions.suggest(asked))
    ready = _ready(work, deadline)
    work.cancel()
    return {"type": interaction.CHOICES, "data": {"choices": work.result() if ready else []}}


def _carry_out(asked: Interaction, deadline: float) -> Body:
    work = in_background(lambda: commands.answer(asked))
    if not _ready(work, deadline):
        work.add_done_callback(lambda done: late.after_deferring(asked, done.result()))
        # This cannot be changed later, and whether the answer is public is not known yet.
        return {"type": interaction.DEFERRED, "data": {"flags": interaction.EPHEMERAL}}
    reply: Reply = work.result()
    first, *rest = reply.flagged
    late.follow_up(asked, rest)
    return {"type": interaction.MESSAGE, "data": first}


def in_background(work: Callable[[], Result]) -> Future[Result]:
    def run() -> Result:
        try:
            return work()
        finally:
            connection.close()

    return _workers.submit(run)


def _ready(work: Future[Result], deadline: float) -> bool:
    if _places.acquire(blocking=False):
        try:
            wait([work], max(deadline - time.monotonic(), 0))
        finally:
            _places.release()
    return work.done()
