"""An invitation on its way: sent to one address, or followed by a visitor who has no account yet."""

from datetime import timedelta

from django.http import HttpRequest
from django.utils import timezone

from accounts import mail
from accounts.models import User
from accounts.signup import admit
from campaign import access
from campaign.access import open_invitations
from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from campaign.log.lines import GMS
from campaign.models import Invitation
from plumbing.jobs import queue as jobs
from plumbing.models import Job

SESSION_KEY = "invitation"
JUST_NOW = timedelta(minutes=1)


def remember(request: HttpRequest, invitation: Invitation) -> None:
    request.session[SESSION_KEY] = invitation.token
    admit(request, invitation.expires_at)


def signed_up_for(request: HttpRequest, user: User, invitation: Invitation) -> bool:
    """Whoever has just made an account from a campaign's invitation has said yes to it. It holds once."""
    followed = request.session.pop(SESSION_KEY, "") == invitation.token
    return followed and timezone.now() - user.date_joined < JUST_NOW and not invitation.campaign.narrated


def still_open(request: HttpRequest) -> bool:
    return open_invitations().filter(token=request.session.get(SESSION_KEY, "")).exists()


KIND = "invitation_mail"
# Anyone with an account can be a GM, and the site's mail server answers for what they send.
MOST_IN_A_DAY = 30


def ask(act: ActionContext, invitation: Invitation, to: str, site: str) -> None:
    user, since = act.seat.user, timezone.now() - timedelta(days=1)
    if Job.objects.filter(kind=KIND, asked_by=user, created_at__gt=since).count() >= MOST_IN_A_DAY:
        raise Refusal(f"You can e-mail {MOST_IN_A_DAY} invitations a day. Copy a link instead.", "email")
    arguments = {"invitation_id": invitation.pk, "to": to, "site": site}
    jobs.enqueue(KIND, arguments, asked_by=user, campaign_id=act.campaign.pk, title=f"Invitation to {to}")
    act.say("members", "The link is on its way by e-mail.", to=GMS)


def send(job: Job) -> dict[str, str]:
    invitation = access.open_invitations().filter(pk=job.arguments["invitation_id"]).first()
    if invitation is None:
        return {"text": "Not sent: the link is no longer open."}
    context = {"invitation": invitation, "sender": job.asked_by, "site": job.arguments["site"]}
    subject = f"join {invitation.campaign}"
    return mail.send(job.arguments["to"], subject, "campaign/members/invitation_mail.txt", context)
