import json
import re
import shutil
import sys
from subprocess import PIPE, Popen

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.played.site import ROOT
from tests.delvekeep.cli.server import new_site

# Each window would load its address bar's pop-ups as pages, which take thrice the time of the window itself.
UNUSED = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,SpareRendererForSitePerProcess"
# Chromium heeds only the last list of features, so Playwright's own is repeated.
PLAYWRIGHTS = (
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,"
    "HttpsFirstBalancedModeAutoEnable,LensOverlay,MediaRouter,PaintHolding,"
    "SuppressFullscreenFromUnfocusedView,ThirdPartyStoragePartitioning,AvoidCorsURLLoaderRestartOnRedirect,"
    "OptimizationHints,NetworkTimeServiceQuerying,AimEnabled,PreconnectToSearch"
)
QUIET = [
    f"--disable-features={UNUSED},{PLAYWRIGHTS}",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
# What Chromium and htmx log about a refusal, or while the network or the server is away.
EXPECTED = re.compile(
    r"Failed to load resource: the server responded with a status of 4\d\d"
    r"|Response Status Error Code 4\d\d"
    r"|net::ERR_(INTERNET_DISCONNECTED|NETWORK_CHANGED|EMPTY_RESPONSE|CONNECTION_(REFUSED|RESET|CLOSED))"
    r"|^WebSocket connection to .* failed: (Connection closed before|.*response code: 4\d\d)"
    r"|^htmx:(sendError|afterRequest)(, \[object \w+\])?$"
)
REPORT_CSP = """document.addEventListener("securitypolicyviolation",
    event => console.error(`CSP violation: ${event.violatedDirective} ${event.blockedURI}`))"""

DEMO_AT_EACH_LINE = """
import sys
from delvekeep.cli import main
for _ in sys.stdin:
    assert main(["demo", "--json"]) == 0
"""

expect.set_options(timeout=10_000)


# Playwright keeps an event loop running in this thread, which makes Django refuse queries and asyncio.run
# fail. So the browser lasts while a worker is in this package, and is gone before any other test.
@pytest.fixture(scope="package")
def chromium():
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if not path:
        pytest.skip("Browser tests need Chromium on PATH. On Debian: sudo apt install chromium")
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture(scope="package")
def shared_site(django_db_setup, chromium, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site") / "data"
    with new_site(folder, DJANGO_SETTINGS_MODULE="tests.browser.settings") as running:
        yield running


@pytest.fixture(scope="package")
def demo_maker(shared_site):
    """The command, run again for each line of input. Loading it anew would take most of its time."""
    program = [sys.executable, "-u", "-c", DEMO_AT_EACH_LINE]
    with Popen(program, env=shared_site.env, cwd=ROOT, stdin=PIPE, stdout=PIPE, text=True) as process:
        yield process


@pytest.fixture
def site(request, django_db_setup, chromium, tmp_path):
    """A real site: empty, unless the test uses `demo`. The test fails if the server logs a traceback."""
    if "demo" in request.fixturenames:
        shared = request.getfixturevalue("shared_site")
        yield shared
        assert "Traceback" not in shared.log.read_text(), shared.log.read_text()
    else:
        with new_site(tmp_path / "data") as running:
            yield running


@pytest.fixture
def demo(site, demo_maker):
    """What `delvekeep demo --json` prints, for a demo campaign of this test's own."""
    print(file=demo_maker.stdin, flush=True)
    return json.loads(demo_maker.stdout.readline())


@pytest.fixture
def visitor(chromium, site):
    """Opens a page in a browser of its own, with Playwright's context options. Paths lead to `site`."""
    contexts, faults = [], []

    def note(message):
        lost_file = "status of 404" in message.text and "/static/" in message.location["url"]
        if message.type == "error" and (lost_file or not EXPECTED.search(message.text)):
            faults.append(f"{message.text} ({message.location['url']})")

    def visit(**options):
        # A worker for each visitor would slow every test. Those of the worker ask for "allow".
        context = chromium.new_context(**{"base_url": site.url, "service_workers": "block", **options})
        contexts.append(context)
        context.set_default_timeout(15_000)
        context.add_init_script(REPORT_CSP)
        context.on("console", note)
        context.on("weberror", lambda fault: faults.append(f"Uncaught: {fault.error}"))
        return context.new_page()

    yield visit
    for context in contexts:
        context.close()
    assert not faults, "\n".join(faults)
