"""Web Push as a way to reach someone. An address is the id of one of their devices."""

from django.utils import timezone

from accounts.models import PushDevice, User
from campaign.notices.channels import Channel, Message
from campaign.notices.push import client
from campaign.notices.push.devices import devices_of
from campaign.notices.push.services import service_of
from plumbing.jobs.queue import JobFailed


def addresses(user: User) -> list[str]:
    return [str(pk) for pk in devices_of(user).values_list("pk", flat=True)]


def service(address: str) -> str:
    endpoint = PushDevice.objects.filter(pk=int(address)).values_list("endpoint", flat=True).first()
    return f"push {service_of(endpoint or '')}"


def send(address: str, message: Message) -> None:
    """A device that has since been removed, or become someone else's, is sent nothing."""
    device = devices_of(message.user).filter(pk=int(address)).first()
    if device is None:
        return
    # The browser may renew its subscription while this push is on its way to the old one.
    unchanged = PushDevice.objects.filter(pk=device.pk, endpoint=device.endpoint)
    try:
        client.push(device, message)
    except client.Gone:
        unchanged.delete()
    except JobFailed as refusal:
        unchanged.update(trouble=str(refusal))
        raise
    else:
        unchanged.update(sent_at=timezone.now(), trouble="")


CHANNEL = Channel(
    key="push",
    name="Push",
    addresses=addresses,
    service=service,
    send=send,
    template="campaign/notices/push/choice.html",
)
