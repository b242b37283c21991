"""Waits for the site at the given address, then checks that its sign-in page and all that it loads arrive."""

import re
import sys
import time
from urllib.request import ProxyHandler, build_opener

site = sys.argv[1]
fetch = build_opener(ProxyHandler({})).open

for _ in range(120):
    try:
        fetch(f"{site}/healthz").close()
        break
    except OSError:
        time.sleep(0.5)

page = fetch(f"{site}/accounts/login/").read().decode()
assert 'name="password"' in page, "The sign-in page has no form."
files = re.findall(r'(?:href|src)="(/static/[^"#]+)', page)
assert any(name.endswith(".css") for name in files), "The sign-in page has no style sheet."
for name in files:
    response = fetch(site + name)
    assert response.read(), f"{name} is empty."
    assert "immutable" in response.headers["Cache-Control"], f"{name} is not cached for good."
print(f"The sign-in page and its {len(files)} files are served.")
