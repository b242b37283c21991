"""Serves the demo with the commands in the given folder, and reads pages that need the packaged files."""

import json
import re
import sys

from processes import processes
from visitor import Visitor

with processes(sys.argv[1]) as started:
    env = {"DELVEKEEP_DATA": str(started.folder / "data")}
    gm = Visitor(started.serve("web", ["delvekeep", "serve"], env))
    demo = json.loads(started.run(["delvekeep", "demo", "--json"], env))
    campaign = f"/campaigns/{demo['campaign']}"
    gm.sign_in(demo["gm"])

    assert "The Well at Nurg" in gm.read(demo["table"]), "The table does not name its campaign."
    gm.read(demo["sheet"])
    topics = set(re.findall(rf'href="({campaign}/rules/[\w-]+/)"', gm.read(f"{campaign}/rules/")))
    assert len(topics) > 5, "The reference has lost its topics."
    for topic in topics:
        gm.get(topic)
    assert "Khazan" in gm.read(f"{campaign}/world/wiki/"), "The wiki lacks the setting."
    assert not any(started.empty.iterdir()), "The site left files in the folder that it was run from."
    print(f"The table, a sheet, {len(topics)} rules topics and the wiki are served, with their styles.")
