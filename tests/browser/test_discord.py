import pytest
from playwright.sync_api import expect

from tests.browser.habits import check, press, visit
from tests.cast import gather
from tests.delvekeep.discord.fixtures import FIELDS, served, stand_in  # noqa: F401


@pytest.mark.slow
def test_the_owner_adds_the_application_links_an_account_and_binds_a_channel(chromium, served):  # noqa: F811
    gm = gather().gm
    gm.user.is_site_owner = True
    gm.user.save()
    with chromium.new_context(base_url=served.site, viewport={"width": 360, "height": 740}) as browser:
        session = gm.client.cookies["sessionid"].value
        browser.add_cookies([{"name": "sessionid", "value": session, "url": served.site}])
        page = browser.new_page()
        page.goto("/site/")
        visit(page, "Set up Discord commands")
        for label, value in zip(("Application ID", "Public key", "Bot token"), FIELDS.values(), strict=True):
            page.get_by_label(label).fill(f" {value} ")
        press(page, "Save and register")
        expect(page.get_by_text("The commands are registered.")).to_be_visible()
        check(page)

        page.goto("/notices/")
        press(page, "Get a code")
        code, person = page.get_by_label("In Discord, type /link"), served.person("keeper")
        expect(code).to_be_focused()
        person.types("link", code=code.input_value())
        press(page, "I have done that")
        press(page, "Turn mentions on")
        expect(page.get_by_role("button", name="Turn mentions off")).to_be_focused()
        check(page)

        person.types("bind")
        page.goto(gm.url("discord"))
        expect(page.get_by_text("#delve")).to_be_visible()
        expect(page.get_by_label("Public posts")).not_to_be_checked()

        page.goto("/notices/")
        press(page, "Unlink Discord")
        expect(page.get_by_text("You are not linked.")).to_be_visible()
        assert "Link your account first" in person.types("waiting").text
