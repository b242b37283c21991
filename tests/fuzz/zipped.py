"""The readers of campaign archives and of backups, with cases as in `readers`."""

import hashlib
import json
import re
from collections import defaultdict
from functools import cache, partial
from io import BytesIO
from zipfile import ZipFile

from django.apps import apps
from django.conf import settings
from django.db import connection

from accounts.models import User
from campaign.models import Campaign
from delvekeep import demo
from delvekeep.archive import BadArchive, container, import_campaign
from delvekeep.archive.tables import model_of
from delvekeep.backup import schema, tables, write as backup_write
from delvekeep.backup.restore import restore
from delvekeep.demo import pool
from tests.cast import Person
from tests.delvekeep.archive.test_archive import exported, files, sealed
from tests.fuzz import mutants
from tests.fuzz.readers import clear, opens, signed_in
from tests.fuzz.sending import rolled_back
from tests.fuzz.size import FULL
from tests.invariants.addresses import routes
from tests.invariants.test_routes import fill_the_stash, involve_the_lurker

MOST_PAGES = 8


def _demo(build, set_scene):
    built = build()
    campaign = Campaign.objects.get(pk=built.campaign)
    gm = Person(User.objects.get(username=built.gm.username), campaign)
    # The GM takes the player's part too, because an archive holds nobody else's drafts.
    set_scene(gm, gm)
    return signed_in(gm)


def _readers_of_tables(gm, random):
    """For each table, the pages that read it."""
    found = defaultdict(list)
    addresses = [
        url
        for each in routes(gm.campaign, is_demo=False)
        if each.in_campaign and not each.foreign
        for url in each.urls[:2]
    ]
    for address in addresses if FULL else random.sample(addresses, 10):
        read = set()

        def note(execute, sql, *rest, read=read):
            read.update(re.findall(r'(?:FROM|JOIN) "(\w+)"', sql))
            return execute(sql, *rest)

        with connection.execute_wrapper(note):
            status = gm.client.get(address).status_code
        for table in sorted(read) * (status == 200):
            found[table].append(address)
    return found


def _some(random, pages):
    return random.sample(pages, min(len(pages), MOST_PAGES))


def _archive(build, set_scene, random):
    gm = _demo(build, set_scene)
    sample = exported(gm)
    held = files(sample)
    del held[container.MANIFEST]
    content = json.loads(held[container.CONTENT])
    last_ids = {model: tables.last_id(model) for model in apps.get_models()}

    def imported(data):
        # Postgres does not roll ids back, and every import must have the same addresses.
        for model, last in last_ids.items() if connection.vendor == "postgresql" else ():
            tables.continue_ids(model, last or 1)
        return import_campaign(gm.user, BytesIO(data))

    def test(data, pages):
        try:
            campaign = imported(data)
        except BadArchive as error:
            return clear(str(error))
        opens(gm, Person(gm.user, campaign).url("table"), *pages)
        return True

    with rolled_back():
        readers = _readers_of_tables(Person(gm.user, imported(sample)), random)
    while True:
        luck, table = random.random(), random.choice([key for key, rows in content["tables"].items() if rows])
        if luck < 0.1:
            data, how = mutants.of_bytes(random, sample)
        else:
            changed, how = _archive_files(random, held, content, table, luck)
            data = sealed(held | changed)
        yield how, partial(test, data, _some(random, readers[model_of(table)._meta.db_table]))


def _archive_files(random, held, content, table, luck):
    if luck < 0.2:
        name = random.choice(list(held))
        data, how = mutants.of_bytes(random, held[name])
        if name == container.CONTENT:
            return {name: data}, how
        # A picture is named by its checksum, so the mutant goes in beside it and takes its place.
        digest = hashlib.sha256(data).hexdigest()
        text = held[container.CONTENT].replace(
            hashlib.sha256(held[name]).hexdigest().encode(), digest.encode()
        )
        return {container.picture_path(digest): data, container.CONTENT: text}, f"picture {how}"
    if luck < 0.25:
        head, how = mutants.of_json(random, content["campaign"])
        return {container.CONTENT: json.dumps(content | {"campaign": head}).encode()}, f"campaign{how}"
    rows, how = mutants.of_json(random, content["tables"][table])
    changed = content | {"tables": content["tables"] | {table: rows}}
    return {container.CONTENT: json.dumps(changed).encode()}, table + how


def tnt_archive(random):
    return _archive(demo.build, involve_the_lurker, random)


def pool_archive(random):
    return _archive(pool.build, fill_the_stash, random)


def backup(random):
    # Working the tables out from the migrations takes a second. Only the child process sees this cache.
    tables_at = cache(schema.tables_at)
    schema.tables_at = lambda steps: tables_at(frozenset(steps))
    path = settings.DATA_DIR / "backup.zip"
    with rolled_back():
        gm = _demo(*((demo.build, involve_the_lurker) if FULL else (pool.build, fill_the_stash)))
        readers = _readers_of_tables(gm, random)
        manifest = backup_write.write(path)
    sample = path.read_bytes()
    held = {name: data for name, data in files(sample).items() if name != backup_write.MANIFEST}
    filled = [table for table in manifest["tables"] if held[backup_write.table_file(table)]]

    def test(data, pages):
        path.write_bytes(data)
        try:
            restore(path, 2**28)
        except schema.BackupError as error:
            return clear(str(error))
        opens(gm, *pages)
        return True

    while True:
        table = random.choice(filled)
        data, how = _backup_mutant(random, sample, held, manifest, table)
        # A restore is faithful to any row that the database takes, so a forged one has no claim to open.
        pages = [] if how.startswith(f"{table} ") else [gm.url("table"), *_some(random, readers[table])]
        yield how, partial(test, data, pages)


def _backup_mutant(random, sample, held, manifest, table):
    luck, name = random.random(), backup_write.table_file(table)
    if luck < 0.15:
        return mutants.of_bytes(random, sample)
    if luck < 0.4:
        part = random.choice(list(manifest))
        value, how = mutants.of_json(random, manifest[part])
        return _sealed(held, manifest | {part: value}), part + how
    if luck < 0.5:
        data, how = mutants.of_bytes(random, held[name])
    else:
        lines, columns = held[name].splitlines(), manifest["tables"][table]["columns"]
        place = random.randrange(len(lines))
        row, how = mutants.of_json(random, dict(zip(columns, json.loads(lines[place]), strict=True)))
        lines[place] = json.dumps(list(row.values()) if isinstance(row, dict) else row).encode()
        data = b"\n".join(lines)
    sums = manifest["files"] | {name: hashlib.sha256(data).hexdigest()}
    return _sealed(held | {name: data}, manifest | {"files": sums}), f"{table} {how}"


def _sealed(held, manifest):
    out, listed = BytesIO(), json.dumps(manifest).encode()
    with ZipFile(out, "w") as archive:
        for name, data in (held | {backup_write.MANIFEST: listed}).items():
            archive.writestr(name, data)
        archive.comment = hashlib.sha256(listed).hexdigest().encode()
    return out.getvalue()
