import pytest
from django.conf import settings
from django.test import Client
from django.urls import reverse

from accounts.models import PushDevice, User
from campaign.notices.push import devices
from delvekeep.deletion.delete_account import delete_account

PASSWORD = "a long walk down"
FROM_THE_WORKER = {"HX-Request": "true"}


@pytest.fixture
def reader(db):
    return User.objects.create_user("reader", password=PASSWORD)


@pytest.fixture
def other(db):
    return User.objects.create_user("other", password=PASSWORD)


def browser_of(user, client=None):
    client = client or Client()
    answer = client.post(reverse("account_login"), {"login": user.username, "password": PASSWORD})
    assert answer.status_code == 302
    return client


def held():
    return list(PushDevice.objects.order_by("pk").values_list("user__username", "endpoint"))


def test_signing_out_stops_that_device_alone(reader, push_service):
    phone, laptop = browser_of(reader), browser_of(reader)
    push_service.subscribe(phone)
    kept = push_service.subscribe(laptop)
    phone.post(reverse("account_logout"))
    assert held() == [("reader", kept.endpoint)]


def test_pushes_outlast_a_session_until_someone_else_signs_in(reader, other, push_service):
    phone = browser_of(reader)
    push_service.subscribe(phone)
    for user, left in ((reader, 1), (other, 0)):
        del phone.cookies[settings.SESSION_COOKIE_NAME]
        browser_of(user, phone)
        assert len(held()) == left


def test_an_address_is_one_accounts_at_a_time(reader, other, push_service):
    shared = push_service.subscribe(browser_of(reader))
    browser_of(other).post(reverse("push_subscribe"), shared.fields)
    assert held() == [("other", shared.endpoint)]


def test_a_new_password_stops_the_other_devices(reader, push_service):
    lost, here = browser_of(reader), browser_of(reader)
    push_service.subscribe(lost)
    kept = push_service.subscribe(here)
    new = dict.fromkeys(["password1", "password2"], "another way up")
    here.post(reverse("account_change_password"), {"oldpassword": PASSWORD, **new})
    assert held() == [("reader", kept.endpoint)]


def test_a_deleted_account_leaves_no_device(reader, push_service):
    push_service.subscribe(browser_of(reader))
    delete_account(reader)
    assert held() == []


def test_one_device_too_many_is_refused_but_a_listed_one_can_start_again(reader, push_service, client):
    client.force_login(reader)
    for _ in range(devices.MOST):
        client.cookies.pop(devices.COOKIE, None)
        push_service.subscribe(client)
    push_service.subscribe(client)
    del client.cookies[devices.COOKIE]
    answer = client.post(reverse("push_subscribe"), push_service.browser("").fields)
    assert "Remove one first" in answer.text and len(held()) == devices.MOST


def test_only_its_owner_sees_or_removes_a_device(reader, other, push_service):
    mine, theirs = browser_of(reader), browser_of(other)
    phone = push_service.subscribe(mine)
    chosen = {"device": PushDevice.objects.get().pk}
    page = mine.get(reverse("notice_choices")).text
    assert "data-here" in page and phone.endpoint not in page
    assert "Remove" not in theirs.post(reverse("push_remove"), chosen).text and held()
    mine.post(reverse("push_remove"), chosen)
    assert held() == []


def test_a_worker_renews_its_own_subscription_with_no_session(reader, push_service):
    phone, worker = browser_of(reader), Client(enforce_csrf_checks=True)
    push_service.subscribe(phone)
    before, fresh, url = PushDevice.objects.get().pk, push_service.browser(""), reverse("push_renew")
    assert worker.post(url, fresh.fields, headers=FROM_THE_WORKER).status_code == 404
    worker.cookies[devices.COOKIE] = phone.cookies[devices.COOKIE].value
    assert worker.post(url, fresh.fields).status_code == 404
    unknown = fresh.fields | {"endpoint": "https://push.example/a"}
    assert worker.post(url, unknown, headers=FROM_THE_WORKER).status_code == 422
    assert worker.post(url, fresh.fields, headers=FROM_THE_WORKER).content == b""
    assert held() == [("reader", fresh.endpoint)] and PushDevice.objects.get().pk == before


def test_a_device_is_named_for_its_browser_and_system():
    names = {
        "Mozilla/5.0 (iPhone; CPU iPhone OS 17_4 like Mac OS X) AppleWebKit/605.1.15": "Safari on iPhone",
        "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Chrome/130.0 Safari": "Chrome on Android",
        "Mozilla/5.0 (Windows NT 10.0) AppleWebKit/537.36 Chrome/130.0 Safari Edg/130": "Edge on Windows",
        "Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0": "Firefox on Linux",
    }
    assert {agent: devices.name_of(agent) for agent in names} == names
