from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.actions import owner_path, use_owner_key
from accounts.models import Site, User
from accounts.signup import admit
from tests.accounts.conftest import new_account, sign_in, signed_in

SIGNUP = "/accounts/signup/"


def withdrawn(request):
    return False


@pytest.fixture
def admitted(client, rf, settings):
    settings.SIGNUP_ADMISSION_CHECK = None

    def let_in(hours=1):
        request = rf.get("/")
        request.session = client.session
        admit(request, timezone.now() + timedelta(hours=hours))
        request.session.save()
        return client

    return let_in


def test_sign_up_is_closed_to_strangers(client):
    assert "by invitation" in client.post(SIGNUP, new_account("mallory")).text
    assert not User.objects.exists()


def test_an_admitted_session_signs_up_once_and_goes_on_to_its_invitation(admitted):
    client = admitted()
    assert 'name="next" value="/join/x/"' in client.get(SIGNUP + "?next=/join/x/").text
    assert client.post(SIGNUP, new_account("ann", next="/join/x/")).url == "/join/x/"
    assert signed_in(client)
    session = client.session
    del session["_auth_user_id"]
    session.save()
    client.post(SIGNUP, new_account("bob"))
    assert [(user.username, user.is_site_owner) for user in User.objects.all()] == [("ann", False)]


def test_a_typing_slip_does_not_use_up_the_admission(admitted):
    client = admitted()
    assert 'value="ann"' in client.post(SIGNUP, new_account("ann", password2="slip")).text
    client.post(SIGNUP, new_account("ann"))
    assert signed_in(client)


def test_an_admission_expires(admitted):
    admitted(hours=-1).post(SIGNUP, new_account("ann"))
    assert not User.objects.exists()


def test_an_admission_can_be_withdrawn(admitted, settings):
    settings.SIGNUP_ADMISSION_CHECK = f"{__name__}.withdrawn"
    admitted().post(SIGNUP, new_account("ann"))
    assert not User.objects.exists()


@pytest.mark.parametrize("name", ["Zoë", "山田", "प्रिया", "น้ำฝน", "علی\u200cرضا", "Ὀδυσσεύς", "a"])
def test_a_name_in_any_script_signs_up_and_in(client, settings, name):
    settings.OPEN_SIGNUP = True
    Client().post(SIGNUP, new_account(name))
    assert User.objects.get().username == name
    sign_in(client, name)
    assert signed_in(client)


@pytest.mark.parametrize(
    "name", ["<b>x</b>", "two words", "a\0b", "...", "\u200d", "x" * 151, "ﬃ" * 60, "ольга"]
)
def test_a_bad_or_taken_name_is_refused_beside_its_field(client, settings, olga, name):
    settings.OPEN_SIGNUP = True
    assert list(client.post(SIGNUP, new_account(name)).context["form"].errors) == ["username"]
    assert User.objects.get() == olga


def test_the_owner_link_works_once(client, olga):
    link = owner_path()
    assert owner_path() == link
    assert "no owner yet" in client.get("/accounts/login/").text
    assert client.post(link, new_account("keeper", password2="slip")).status_code == 200
    assert client.post(link, new_account("keeper")).status_code == 302
    assert signed_in(client)
    assert owner_path() is None
    assert Client().get(link).status_code == 404
    assert Client().post(link, new_account("usurper")).status_code == 404
    assert list(User.objects.filter(is_site_owner=True).values_list("username", flat=True)) == ["keeper"]


def test_a_used_owner_link_stays_dead_when_the_owner_is_gone(client):
    link = owner_path()
    client.post(link, new_account("keeper"))
    User.objects.all().delete()
    assert owner_path() not in {link, None}
    assert Client().get(link).status_code == 404


def test_a_guessed_owner_link_creates_nobody(client):
    Site.load()
    assert not use_owner_key("")
    owner_path()
    assert client.post("/accounts/owner/guess/", new_account("mallory")).status_code == 404
    assert not User.objects.exists()


def test_the_owner_opens_and_closes_sign_up_whatever_the_environment_says(client, settings):
    client.post(owner_path(), new_account("keeper"))
    client.post("/site/", {"open_signup": "on"})
    Client().post(SIGNUP, new_account("ann"))
    settings.OPEN_SIGNUP = True
    client.post("/site/", {})
    Client().post(SIGNUP, new_account("bob"))
    assert set(User.objects.values_list("username", flat=True)) == {"keeper", "ann"}


def test_only_the_owner_manages_the_site(client, olga):
    client.force_login(olga)
    assert client.get("/site/").status_code == 403
    assert client.post("/site/", {"open_signup": "on"}).status_code == 403
    assert Site.load().open_signup is None
