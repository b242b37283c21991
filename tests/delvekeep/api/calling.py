"""Calling the API as a script would: a token, and no cookie."""

from django.test import Client

from accounts import tokens


class Caller:
    def __init__(self, person, read_only=False):
        self.secret = tokens.issue(person.user, "Bot", read_only)
        self.client = Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {self.secret}"})
        self.base = f"/api/v1/campaigns/{person.campaign.pk}"

    def get(self, path="", **query):
        return self.client.get(self.base + path, query)

    def post(self, path, body, key=None):
        return self.send("post", path, body, key)

    def send(self, method, path, body, key=None):
        headers = {"Idempotency-Key": key} if key else {}
        return getattr(self.client, method)(self.base + path, body, "application/json", headers=headers)


def faults(response):
    return response.status_code, [fault["field"] for fault in response.json()["errors"]]
