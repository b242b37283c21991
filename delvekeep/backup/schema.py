"""Which migrations a database has, and its tables as those migrations left them."""

from collections.abc import Collection

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from delvekeep.backup.tables import run_sql
from plumbing.first_migration import EmptyState

Step = tuple[str, str]


class BackupError(Exception):
    """A sentence for whoever asked for the backup or the restore."""


def applied() -> set[Step]:
    return set(MigrationRecorder(connection).applied_migrations())


def refuse_newer(steps: Collection[Step], what: str) -> None:
    migrations = MigrationLoader(None).disk_migrations
    known = {*migrations, *(step for each in migrations.values() for step in each.replaces)}
    if unknown := sorted(set(steps) - known):
        raise BackupError(
            f"{what} comes from a newer version of Delvekeep (it has the migration {'.'.join(unknown[0])}). "
            "Upgrade Delvekeep to use it. Nothing was changed."
        )


def skipped(steps: set[Step]) -> list[Step]:
    """Migrations that some of these need, and that are not among them."""
    graph = MigrationLoader(None).graph
    needed = {parent.key for step in steps & graph.nodes.keys() for parent in graph.node_map[step].parents}
    return sorted(step for step in needed - steps if not set(graph.nodes[step].replaces or [step]) <= steps)


def behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def migrate() -> None:
    if not applied():
        rebuild(set(MigrationLoader(None).graph.nodes))
    call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


def tables_at(steps: Collection[Step]) -> dict[str, type[Model]]:
    graph = MigrationLoader(None).graph
    state = graph.make_state(nodes=sorted(step for step in steps if step in graph.nodes))
    models = state.apps.get_models(include_auto_created=True)
    return {each._meta.db_table: each for each in models if each._meta.managed and not each._meta.proxy}


def holds_data() -> bool:
    present = set(connection.introspection.table_names()) & {"accounts_user", "campaign_campaign"}
    return any(run_sql(f"SELECT 1 FROM {table} LIMIT 1") for table in present)


def rebuild(steps: set[Step]) -> None:
    """Give an empty site exactly these migrations."""
    if not applied() <= steps:
        _drop_tables()
    executor = MigrationExecutor(connection)
    latest = executor.loader.graph.leaf_nodes()
    plan = [each for each in executor.migration_plan(latest) if (each[0].app_label, each[0].name) in steps]
    if plan:
        state = None if applied() else EmptyState(real_apps=executor.loader.unmigrated_apps)
        executor.migrate(latest, plan=plan, state=state)


def _drop_tables() -> None:
    models = tables_at(applied()).values()
    with connection.schema_editor() as editor:
        for model in models:
            if not model._meta.auto_created:
                editor.delete_model(model)
        MigrationRecorder(connection).flush()
