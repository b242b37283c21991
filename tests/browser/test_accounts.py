import pytest
from playwright.sync_api import expect

from tests.browser.habits import PHONE, check


def choose_password(page, password):
    page.fill("[name=password1]", password)
    page.fill("[name=password2]", password)


@pytest.mark.slow
def test_the_owner_claims_the_site_opens_it_and_gets_a_friend_back_in(site, visitor):
    owner, friend = (visitor(**PHONE) for _ in range(2))
    owner.goto(site.owner_link)
    owner.get_by_label("Username").fill("Ольга")
    choose_password(owner, "password")
    owner.get_by_role("button", name="Create the owner").click()
    expect(owner.get_by_text("too common")).to_be_visible()
    check(owner)
    choose_password(owner, "torch and ten-foot pole")
    owner.get_by_role("button", name="Create the owner").click()
    expect(owner.get_by_text("This site is yours")).to_be_visible()

    site.restart()
    owner.goto("/site/")
    check(owner)
    owner.get_by_label("Let anyone create an account").check()
    owner.get_by_role("button", name="Save").click()
    expect(owner.get_by_text("Anyone can now sign up")).to_be_visible()

    friend.goto("/")
    check(friend)
    friend.get_by_role("link", name="Create an account").click()
    friend.get_by_label("Username").fill("山田")
    choose_password(friend, "soon to be forgotten")
    friend.get_by_role("button", name="Create account").click()
    expect(friend).to_have_url(f"{site.url}/")

    friend.context.clear_cookies()
    friend.goto(site.run("reset-link", "山田")["link"])
    choose_password(friend, "a fresh wax candle")
    friend.get_by_role("button", name="Set password").click()
    friend.get_by_role("main").get_by_role("link", name="Sign in").click()
    friend.get_by_label("Username").fill("山田")
    friend.get_by_label("Password").fill("a fresh wax candle")
    friend.get_by_role("button", name="Sign in").click()
    expect(friend).to_have_url(f"{site.url}/")
