"""A push goes from the server through the stand-in, and Chromium hands it to the service worker."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.habits import check, press
from tests.browser.test_evening import make_account
from tests.browser.test_installed import WITH_WORKER, sign_out, until
from tests.campaign.notices.push import stand_in
from tests.delvekeep.cli.server import new_site

# Chromium would ask Google for a subscription, so the page is given the stand-in's.
SUBSCRIBE = """subscription => {
  let made = null;
  PushManager.prototype.getSubscription = async () => made;
  PushManager.prototype.subscribe = async options => (made = { options, toJSON: () => subscription });
}"""
CHANGE = """subscription => renew({ newSubscription: { toJSON: () => subscription } })"""
SHOWN = """async () => (await registration.getNotifications())
  .map(({ title, body, data }) => [title, body, data.url])"""
TAP = """async () => {
  const [notification] = await registration.getNotifications();
  dispatchEvent(new NotificationEvent("notificationclick", { notification }));
}"""
# Only the system's own event may prolong a worker, and Chromium has no icon here to put a badge on.
WATCH = """() => {
  NotificationEvent.prototype.waitUntil = () => {};
  navigator.setAppBadge = async count => { self.badge = count };
}"""
WITHOUT_PUSH = "delete window.PushManager"
OBSTACLES = {
    "plain HTTP": "Object.defineProperty(window, 'isSecureContext', { value: false })",
    "only from the home screen": f"""{WITHOUT_PUSH};
        Object.defineProperty(navigator, 'userAgent', {{ value: 'iPhone' }})""",
    "This browser has no push": WITHOUT_PUSH,
    "are blocked": "Object.defineProperty(Notification, 'permission', { value: 'denied' })",
}


@pytest.fixture
def service():
    with stand_in.running() as running:
        yield running


@pytest.fixture
def site(chromium, service, tmp_path):
    with new_site(tmp_path / "data", DELVEKEEP_PUSH_STAND_IN_PORT=str(service.port)) as running:
        yield running


def as_a_browser_gives_it(browser):
    keys = browser.fields
    return {"endpoint": keys.pop("endpoint"), "keys": keys}


def deliver(page, site, text):
    session = page.context.new_cdp_session(page)
    session.send("ServiceWorker.enable")
    # The first registration in a new browser.
    session.send(
        "ServiceWorker.deliverPushMessage", {"origin": site.url, "registrationId": "0", "data": text}
    )


def is_told_why_push_cannot_work(page):
    for sentence, script in OBSTACLES.items():
        other = page.context.new_page()
        other.add_init_script(script)
        other.goto("/notices/")
        expect(other.locator("#push [data-state]:visible")).to_contain_text(sentence)
        other.close()


@pytest.mark.slow
def test_push_is_turned_on_shown_as_text_tapped_and_stopped_by_signing_out(site, service, visitor):
    page = visitor(permissions=["notifications"], **WITH_WORKER)
    page.goto(site.owner_link)
    make_account(page, "keeper", "Create the owner")
    page.get_by_role("link", name="Put Delvekeep on its home screen").click()
    check(page)
    is_told_why_push_cannot_work(page)
    page.get_by_role("main").get_by_role("link", name="Your notices").click()
    first, renewed = (service.browser(page.locator("#push").get_attribute("data-key")) for _ in range(2))
    page.evaluate(SUBSCRIBE, as_a_browser_gives_it(first))
    press(page, "Turn on push on this device")
    expect(page.get_by_text("Push is on for this device")).to_be_visible()
    check(page)
    (worker,) = page.context.service_workers
    worker.evaluate(WATCH)
    worker.evaluate(CHANGE, as_a_browser_gives_it(renewed))
    press(page, "Send a test")
    until(page, "0", lambda _: renewed.shown)
    assert not first.tried

    sent = renewed.shown[0]
    deliver(page, site, json.dumps(sent))
    until(worker, SHOWN, lambda shown: shown == [[sent["title"], sent["body"], site.url + sent["url"]]])
    deliver(page, site, json.dumps(sent | {"body": "<b>Roll</b>", "url": "/notices/#push", "waiting": 3}))
    until(worker, SHOWN, lambda shown: [body for _, body, _ in shown] == ["<b>Roll</b>"])
    assert worker.evaluate("badge") == 3
    worker.evaluate(TAP)
    page.wait_for_url("**/notices/#push")

    assert worker.evaluate("onThisSite('//push.example/')") == f"{site.url}/"
    deliver(page, site, "not JSON")
    until(worker, SHOWN, lambda shown: shown == [["Delvekeep", "", f"{site.url}/"]])
    sign_out(page)
    until(worker, SHOWN, lambda shown: not shown)
    until(worker, "badge", lambda count: count == 0)

    site.stop()
    page.goto("/")
    expect(page.get_by_role("heading", name="No connection")).to_be_visible()
