"""The invitation that a visitor followed before they had an account."""

from django.http import HttpRequest

from accounts.signup import admit
from campaign.access import open_invitations
from campaign.models import Invitation

SESSION_KEY = "invitation"


def remember(request: HttpRequest, invitation: Invitation) -> None:
    request.session[SESSION_KEY] = invitation.token
    admit(request, invitation.expires_at)


def still_open(request: HttpRequest) -> bool:
    return open_invitations().filter(token=request.session.get(SESSION_KEY, "")).exists()
