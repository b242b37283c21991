"""Finds a valid request for each route, and then spoils one value of it at a time."""

import json
import sys
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import islice
from urllib.parse import parse_qsl, quote, urljoin, urlsplit

from django.urls import Resolver404, resolve

from tests.fuzz import scenes, values
from tests.fuzz.offers import offers
from tests.fuzz.sending import Request, rolled_back
from tests.invariants.addresses import PARAMETERS

MOST_PAGES, MOST_STARTS, MOST_REPAIRS = 4, 6, 3
# Every action reads these in the same place, so they are varied only where a page has a field for them.
ENVELOPE = {"key", "faces", "overrule", "csrfmiddlewaretoken"}
IN_ADDRESSES = ["0", "9" * 5000, "٣", "%00", "%ED%A0%80", "x" * 3000]


class Sweep:
    def __init__(self, group, sender, routes, foreign_id, random, most_cases):
        self.group = group
        self.sender, self.foreign_id, self.random, self.most_cases = sender, foreign_id, random, most_cases
        self.routes = {route.name: route for route in routes}
        self.offered, self.with_dice, self.with_preview = defaultdict(list), set(), set()
        self.faults, self.tally, self.was_valid = {}, Counter(), defaultdict(bool)

    def send(self, name, request, varied=""):
        answer = self.sender.send(request)
        if answer.fault:
            self.report(name, answer.fault, request, varied)
        return answer

    def report(self, name, fault, request, varied):
        """At once as well, because a full sweep takes minutes."""
        if (key := (name, fault[:70])) not in self.faults:
            self.faults[key] = f"{name} {varied}: {fault}\n    {request}"
            print(self.faults[key], file=sys.stderr)

    def crawl(self, most_pages=MOST_PAGES):
        """Pages offer only what can be done now, so theirs are the requests most likely to be valid."""
        queue = [Request("gm", "get", route.urls[0]) for route in self.routes.values()]
        opened = defaultdict(list)
        for request in queue:
            name = resolve(request.path).view_name
            seen = opened[name]
            if len(seen) >= most_pages or (request.path, request.query) in seen:
                continue
            seen.append((request.path, request.query))
            answer = self.send(name, request)
            for names, sign in ((self.with_dice, 'name="faces"'), (self.with_preview, "preview=1")):
                if sign in answer.text:
                    names.add(name)
            for found in self._offered_by(request, answer.text):
                if found.method == "get":
                    queue.append(found)

    def _offered_by(self, page, html):
        for method, address, fields in offers(html, page.path):
            parts = urlsplit(urljoin(page.path, address))
            try:
                match = resolve(parts.path)
            except Resolver404:
                continue
            route = self.routes.get(match.view_name)
            if route and match.kwargs.get("campaign_id") == resolve(route.urls[0]).kwargs.get("campaign_id"):
                query = dict(parse_qsl(parts.query)) | (fields if method == "get" else {})
                back = page.page if parts.path == page.path else page.path
                found = Request("gm", method, parts.path, query, fields if method == "post" else {}, back)
                self.offered[route.name, method].append(found)
                yield found

    def run(self, names):
        for name in names:
            with rolled_back():
                for start in self.starts(name):
                    self._vary(name, *start)

    def starts(self, name):
        # A scene is set by a GM.
        scene = self.group and scenes.for_route(name)
        lots = [self._offers(name, "get"), *([] if scene else [self._offers(name, "post")])]
        yield from filter(None, (self._valid(name, lot) for lot in lots))
        if scene:
            requests = islice(scene(self.group), self.most_cases(self.routes[name]))
            yield from (self._valid(name, [request]) for request in requests)

    def _offers(self, name, method):
        route = self.routes[name]
        offered = {(each.path, str(each.query)): each for each in self.offered[name, method]}
        starts = [*offered.values()][:MOST_STARTS] + [Request("gm", method, url) for url in route.urls[:4]]
        other = "player" if route.in_campaign else "stranger"
        return [*starts, *(replace(each, role=other) for each in starts[:2])]

    def _valid(self, name, starts):
        """An accepted request with its answer, or failing that the one that got furthest."""
        route, tried = self.routes[name], []
        for request in starts:
            for _ in range(MOST_REPAIRS if tried else len(values.PLAIN) + 1):
                answer = self.send(name, request)
                if answer.status == 405:
                    return None
                if answer.accepted and (answer.status != 302 or answer.forms or route.in_campaign):
                    return request, answer
                tried.append((request, answer))
                if request.method == "get" or not (request := self._repaired(request, answer)):
                    break
        return max(tried, key=lambda each: (len(each[1].read.get("fields", ())), each[1].valid))

    def _repaired(self, request, answer):
        fields = answer.form_fields
        refusal = json.loads(answer.text) if answer.text.startswith('{"errors"') else {}
        if refusal.get("overridable") and "overrule" not in request.fields:
            return request.but("fields", "overrule", "For the test")
        blamed = [*refusal.get("errors", ()), *(name for form in answer.forms for name in form.errors)]
        wrong = [name for name in dict.fromkeys(blamed) if name in fields]
        if not (fields and blamed):
            return None
        for name in wrong or self.random.sample(list(fields), min(2, len(fields))):
            plain = values.plain_values(fields[name])
            last = plain.index(request.fields[name]) if request.fields.get(name, 0) in plain else -1
            request = request.but("fields", name, plain[(last + 1) % len(plain)])
        return request

    def _vary(self, name, request, answer):
        cases = [*self._in_values(name, request, answer), *self._in_address(request)]
        if request.method == "post" and answer.form_fields:
            self.tally["forms"] += 1
            self.tally["valid forms"] += answer.accepted
            self.was_valid[name] |= answer.accepted
            cases.append(("all", replace(request, fields={})))
        if most := self.most_cases(self.routes[name]):
            cases = self.random.sample(cases, min(len(cases), most))
        for varied, case in cases:
            reply = self.send(name, case, varied)
            self.tally["odd requests"] += 1
            self.tally["odd posts accepted"] += case.method == "post" and reply.accepted
            if varied == "foreign id" and reply.status < 400 and answer.status == 200:
                self.report(name, "took another campaign's id", case, varied)
            # A preview runs only on a valid form.
            if case.method == "post" and name in self.with_preview and reply.forms and reply.valid:
                typed = {
                    key: each for key, each in case.fields.items() if not isinstance(each, values.Upload)
                }
                self.send(
                    name, Request(case.role, "get", case.path, case.query | typed | {"preview": 1}), varied
                )
                self.tally["odd previews"] += 1

    def _in_values(self, name, request, answer):
        skipped = ENVELOPE - ({"faces"} if name in self.with_dice else set())
        fields = answer.form_fields
        files = [key for key, each in fields.items() if each.widget.needs_multipart_form]
        for part, names in answer.read.items():
            for key in names + files * (part == "fields"):
                if key not in skipped or (name == "roll" and part == "fields"):
                    self.tally["fields"] += 1
                    usual = getattr(request, part).get(key)
                    for value in values.odd_values(fields.get(key), usual, self.foreign_id, self.random):
                        yield key, request.but(part, key, value)
        if "data-socket" in answer.text:
            for value in ("0", "9" * 15):
                yield "after", request.but("query", "after", value)

    def _in_address(self, request):
        match, steps = resolve(request.path), request.path.split("/")
        patterns = f"/{match.route}".split("/")
        for place, pattern in enumerate(patterns if len(patterns) == len(steps) else []):
            if "<" not in pattern or ("campaign_id" in pattern and match.url_name != "table"):
                continue
            before, parameter, after = pattern.replace(">", "<").split("<", 2)
            fitting = [each for each in IN_ADDRESSES if each.isdigit() or "int:" not in parameter]
            odd = [("address", values.HUGE), ("address", self.random.choice(fitting))]
            if isinstance(PARAMETERS.get(parameter.removeprefix("int:")), type):
                odd.append(("foreign id", self.foreign_id))
            for varied, value in odd:
                step = before + quote(value, safe="%") + after
                yield varied, replace(request, path="/".join([*steps[:place], step, *steps[place + 1 :]]))
