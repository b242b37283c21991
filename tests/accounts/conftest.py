import pytest
from django.core.cache import cache

from accounts.models import User

PASSWORD = "torch and ten-foot pole"


def new_account(username, **extra):
    return {"username": username, "password1": PASSWORD, "password2": PASSWORD, **extra}


def sign_in(client, username, password=PASSWORD, **request):
    return client.post("/accounts/login/", {"login": username, "password": password}, **request)


def signed_in(client):
    return "_auth_user_id" in client.session


@pytest.fixture(autouse=True)
def _fresh_rate_limits(db):
    cache.clear()
    yield
    cache.clear()


@pytest.fixture
def olga():
    return User.objects.create_user("Ольга", "olga@example.org", PASSWORD)
