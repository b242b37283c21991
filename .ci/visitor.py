"""A visitor to a running site, as the checks of the installed package need one."""

import re
import time
from collections.abc import Callable

import httpx

PATIENCE = 180


def wait_for(what: str, ready: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE
    while not ready():
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {PATIENCE} s for {what}.")
        time.sleep(0.5)


class Visitor:
    def __init__(self, site: str) -> None:
        self.site = site
        # A kept connection could be closed by the server just as it is used again.
        self.client = httpx.Client(
            base_url=site, trust_env=False, timeout=PATIENCE, headers={"Connection": "close"}
        )

    def get(self, path: str) -> httpx.Response:
        return self.client.get(path).raise_for_status()

    def post(self, path: str, **fields: str) -> None:
        headers = {"X-CSRFToken": self.client.cookies["csrftoken"], "Origin": self.site}
        response = self.client.post(path, data=fields, headers=headers)
        assert not response.is_error, f"{path} answered {response.status_code}."

    def sign_in(self, account: dict[str, str]) -> None:
        self.read("/accounts/login/")
        self.post("/accounts/login/", login=account["username"], password=account["password"])
        assert "sessionid" in self.client.cookies, f"{account['username']} could not sign in."

    def read(self, path: str) -> str:
        """The page's text, once every static file that it names has arrived too."""
        page = self.get(path).text
        files = set(re.findall(r'(?:href|src)="(/static/[^"#]+)', page))
        assert any(name.endswith(".css") for name in files), f"{path} has no style sheet."
        for name in files:
            response = self.get(name)
            assert response.content, f"{name} is empty."
            assert "immutable" in response.headers["Cache-Control"], f"{name} is not cached for good."
        return page
