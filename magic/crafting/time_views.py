from django.http import HttpRequest
from django.urls import path

from campaign.access import one
from campaign.engine.perform import ActionContext
from campaign.http import action
from magic.crafting import actions
from table.time import advance


@action
def pass_job(request: HttpRequest, act: ActionContext, craftingjob_id: int) -> None:
    job = one(actions.jobs(act.seat), pk=craftingjob_id)
    act.seat.must_be_gm()
    actions.must_be_under_way(job)
    advance(act, max(job.due - act.now, 1))


urlpatterns = [path("crafting/<int:craftingjob_id>/pass-time/", pass_job, name="pass_crafting")]
