import pytest
from django.urls import reverse

from accounts.models import PushDevice
from campaign.notices.push.services import service_of

KNOWN = {
    "https://fcm.googleapis.com/fcm/send/dX-1:APA91b_x": "Google",
    "https://jmt17.google.com/fcm/send/abc": "Google",
    "https://updates.push.services.mozilla.com/wpush/v2/gAAAAAB-x_=": "Mozilla",
    "https://web.push.apple.com/QGx-9_a": "Apple",
    "https://wns2-ln2p.notify.windows.com/w/?token=BQYAAA%2bx%3d": "Microsoft",
}
UNKNOWN = [
    "",
    "http://fcm.googleapis.com/fcm/send/a",
    "https://fcm.googleapis.com",
    "https://fcm.googleapis.com:8443/a",
    "https://fcm.googleapis.com.push.example/a",
    "https://fcm.googleapis.com@push.example/a",
    "https://push.example\\@fcm.googleapis.com/a",
    "https://push.example/.push.apple.com/a",
    "https://push.example#.push.apple.com/a",
    "https://notpush.apple.com/a",
    "https://storage.googleapis.com/a",
    "https://fcmxgoogleapis.com/a",
    "https://web.push.apple.com/a\r\nHost: push.example",
    "https://web.push.äpple.com/a",
    "https://web.push.apple.com/" + "a" * 2048,
    "https://push.example/a",
]


def test_the_four_services_are_known():
    assert {endpoint: service_of(endpoint) for endpoint in KNOWN} == KNOWN


def test_no_other_address_is():
    assert [endpoint for endpoint in UNKNOWN if service_of(endpoint)] == []


def test_the_stand_in_counts_only_when_the_setting_names_its_port(push_service, settings):
    endpoint = push_service.browser("").endpoint
    assert service_of(endpoint)
    for port in (push_service.port + 1, None):
        settings.PUSH_STAND_IN_PORT = port
        assert not service_of(endpoint)


def test_the_form_refuses_other_addresses_and_says_why(player, push_service):
    fields = push_service.browser("").fields
    for endpoint in UNKNOWN:
        answer = player.client.post(reverse("push_subscribe"), fields | {"endpoint": endpoint})
        assert answer.status_code == 422 and "not one that the site sends to" in answer.text
    assert not PushDevice.objects.exists()


@pytest.mark.parametrize("name", ["p256dh", "auth"])
def test_the_form_refuses_keys_that_could_not_encrypt(player, push_service, name):
    fields = push_service.browser("").fields
    for key in ("", "é" * 22, fields[name][:-2], "B" + "A" * 86):
        answer = player.client.post(reverse("push_subscribe"), fields | {name: key})
        assert answer.status_code == 422 and "keys that cannot be used" in answer.text
    padded = fields[name].replace("-", "+").replace("_", "/") + "="
    player.client.post(reverse("push_subscribe"), fields | {name: padded})
    assert getattr(PushDevice.objects.get(), name) == fields[name]
