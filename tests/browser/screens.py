"""Finds the pages and panels that people can reach, by following links and `hx-get` buttons."""

import re
from collections import Counter, deque
from dataclasses import dataclass
from html import unescape
from urllib.parse import parse_qs, urljoin, urlsplit

from django.urls import resolve

LINK = re.compile(r'<a\s[^<>]*?href="([/?][^"#]*)')
BUTTON = re.compile(r'<(?:a|button)\s(?![^<>]*hx-target="(?!#panel))[^<>]*?hx-get="([^"]+)"')
CLASSES = re.compile(r'\sclass="([^"]*)"')
DOWNLOAD = re.compile(r"^/static/|\.(zip|csv|ics|json)$")


@dataclass(frozen=True)
class Screen:
    who: str
    route: str
    address: str
    host: str  # The page that a panel opens over, or the page itself.
    classes: frozenset

    @property
    def is_panel(self):
        return self.address != self.host


def route_of(address):
    parts = urlsplit(address)
    return "-".join([resolve(parts.path).url_name, *sorted(parse_qs(parts.query))])


def crawl(who, page, starts, tries, met):
    """Fetches up to `tries` addresses of each route, less those that the counter `met` has already had."""
    queue, queued = deque((start, start) for start in starts), set(starts)
    while queue:
        address, host = queue.popleft()
        route = route_of(address)
        if met[route] >= tries:
            continue
        met[route] += 1
        headers = {} if address == host else {"HX-Request": "true"}
        answer = page.request.get(address, headers=headers, max_redirects=0)
        assert answer.status < 500, address
        if onward := answer.headers.get("location"):
            queue.append((onward, onward))
            continue
        if "text/html" not in answer.headers.get("content-type", ""):
            continue
        html = answer.text()
        yield Screen(who, route, address, host, frozenset(" ".join(CLASSES.findall(html)).split()))
        for pattern in (LINK, BUTTON):
            for found in pattern.findall(html):
                onward = urljoin(address, unescape(found))
                if onward not in queued and not DOWNLOAD.search(urlsplit(onward).path):
                    queued.add(onward)
                    queue.append((onward, onward if pattern is LINK else host))


def distinct(screens):
    """The fullest screen of each route, a page once for each role, and any with a class that those lack."""
    shown, chosen = set(), []
    for screen in sorted(screens, key=lambda each: -len(each.classes)):
        role = "" if screen.is_panel else screen.who.split("-")[0]
        marks = screen.classes | {(screen.route, role)}
        if not marks <= shown:
            shown |= marks
            chosen.append(screen)
    return chosen


def discover(people, thorough):
    """`people` gives each name a browser's page and the addresses to start from."""
    found, shared = [], Counter()
    for who, (page, starts) in people.items():
        found += crawl(who, page, starts, *((7, Counter()) if thorough else (1, shared)))
    return distinct(found)
