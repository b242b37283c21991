"""A real mail server and the push stand-in, which can kill the site in the middle of a message."""

import re
import threading
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from types import SimpleNamespace

from django.utils.module_loading import import_string

from tests.campaign.notices.push import stand_in
from tests.faults.rig import wait_for
from tests.mail_server import MailServer


@dataclass(frozen=True)
class Arrival:
    to: str
    way: str
    # A mail's Message-ID or a push's tag, by which a repeat is known.
    name: str
    text: str


class Postmen(ExitStack):
    WAYS = ("mail", "push")
    MOMENTS = ("before mail is taken", "after mail is taken", "after a push is taken")

    def __init__(self, site):
        super().__init__()
        self.site, self.messages, self._owners = site, [], {}
        self._armed, self._reached = "", threading.Event()
        self.mail, self.push = MailServer(), self.enter_context(stand_in.running())
        take_mail, take_push = self.mail.handle_DATA, self.push.receive

        async def handle_mail(*given):
            if self._kills("before mail is taken"):
                return "451 Not taken"
            answer = await take_mail(*given)
            [mail] = self.mail.take()
            name = mail["Message-ID"].strip().removeprefix("<").partition("@")[0]
            self.messages.append(Arrival(mail.recipients[0].partition("@")[0], "mail", name, mail.text))
            self._kills("after mail is taken")
            return answer

        def handle_push(path, headers, body):
            # A sender that is killed between its headers and its body has sent nothing.
            if len(body) < int(headers["Content-Length"]):
                return stand_in.HANG_UP, {}
            answer = take_push(path, headers, body)
            shown = self.push.browsers[path].shown[-1]
            owner = self._owners[self.push.origin + path]
            self.messages.append(Arrival(owner, "push", shown["tag"], shown["body"]))
            self._kills("after a push is taken")
            return answer

        self.mail.handle_DATA, self.push.receive = handle_mail, handle_push
        self.mail.start()
        self.callback(self.mail.stop)

    def subscribe(self, account):
        """To both, as a person does."""
        browser = self.push.browser(account.client.get("/accounts/push/key/").text)
        self._owners[browser.endpoint] = str(account.id)
        assert account.post("/accounts/push/subscribe/", browser.fields).status_code == 200
        address = {"email": f"{account.id}@example.org", "password": account.password}
        assert account.post("/accounts/email/", address).status_code == 302
        account.post("/notices/mail/", {"on": "on"})
        links = partial(self.found, account, "mail", r"http\S+/confirm/\S+")
        wait_for("the link that confirms an address", links)
        assert account.post(links()[0], {}).status_code == 302

    def found(self, account, way, pattern):
        """Each match in what they were sent. A message and its repeats count as one."""
        theirs = [each for each in self.messages if (each.to, each.way) == (str(account.id), way)]
        matches = {(each.name, found) for each in theirs for found in re.findall(pattern, each.text)}
        return [found for _, found in matches]

    def kill_at(self, moment):
        """Gives an event that is set once the site is dead."""
        self._reached = threading.Event()
        self._armed = moment
        return self._reached

    @staticmethod
    def names_for(key):
        """What a delivery is called in mail and in push. Django must be set up first."""
        return key, import_string("campaign.notices.push.payload.topic")(SimpleNamespace(key=key))

    def _kills(self, moment):
        if self._armed != moment:
            return False
        self._armed = ""
        self.site.process.kill()
        self._reached.set()
        return True
