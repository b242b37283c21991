import argparse
import atexit
import ctypes
import errno
import gc
import signal
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

import uvicorn
from django.conf import settings
from django.core.files import locks
from django.core.management import call_command
from django.db import connection

from accounts.actions import owner_path
from campaign.notices.push import vapid
from delvekeep import celery, environment
from delvekeep.cli import address, container, network
from delvekeep.cli.console import CommandError, Output, show
from delvekeep.cli.startup import alone, upgrade
from plumbing.hosts import is_this_machine, wider_command
from plumbing.sqlite.base import leave_one_file

M_ARENA_MAX = -8


class Server(uvicorn.Server):
    """Announces itself only once it answers, so that a script can wait for the line."""

    def __init__(self, args: argparse.Namespace, greeting: Output) -> None:
        config = uvicorn.Config(
            "delvekeep.asgi:application",
            lifespan="on",
            log_config=None,
            access_log=False,
            server_header=False,
            forwarded_allow_ips=settings.TRUSTED_PROXIES,
            # Longer than Caddy's two minutes, or it may send an action down a connection as that closes.
            timeout_keep_alive=150,
            timeout_graceful_shutdown=3,
            ws="websockets-sansio",
            ws_max_size=4096,
            # Messages are a few bytes, and each socket's compressor would cost a quarter of its memory.
            ws_per_message_deflate=False,
        )
        super().__init__(config)
        self.args = args
        self.greeting = greeting

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        if self.started:
            # The collector would otherwise keep walking every module that was just loaded.
            gc.freeze()
            # A request makes thousands of objects, nearly all freed as it ends without the collector's help.
            gc.set_threshold(20_000)
            show(self.greeting, as_json=self.args.json)
            if not self.args.no_jobs:
                celery.start_threads()


def run(args: argparse.Namespace) -> None:
    _share_one_heap()
    _check_redis(needed=args.no_jobs)
    if environment.in_container():
        container.check_folders()
    with _listen(args.host, args.port) as listener, _claim_folder():
        with alone():
            upgrade()
            vapid.site_key()
            call_command("collectstatic", interactive=False, verbosity=0)
        address.remember(_local_url(listener))
        host, port = listener.getsockname()[:2]
        _note_reach(host, port)
        server = Server(args, _greeting(address.site_url(), port))
        connection.close()
        if connection.vendor == "sqlite":
            # By then Python has waited for the threads that serve requests.
            atexit.register(leave_one_file)
        _stop_in_good_order(server)
        server.run([listener])


def _share_one_heap() -> None:
    """glibc would give each thread a heap of its own, though Python runs only one thread at a time."""
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(M_ARENA_MAX, 1)


def _stop_in_good_order(server: Server) -> None:
    """Uvicorn raises a signal again once it has shut down, which by default would skip all tidying."""

    def stop(number: int, frame: FrameType | None) -> None:
        server.should_exit = True

    # Closing the terminal sends SIGHUP, unless `nohup` has it ignored. Only Windows has SIGBREAK.
    for each in signal.Signals:
        hangs_up = each.name == "SIGHUP" and signal.getsignal(each) != signal.SIG_IGN
        if hangs_up or each.name in {"SIGINT", "SIGTERM", "SIGBREAK"}:
            signal.signal(each, stop)


@contextmanager
def _claim_folder() -> Iterator[None]:
    """Only Redis carries news between servers. The system drops the lock however its process ends."""
    with (settings.DATA_DIR / "serve.lock").open("a+b") as file:
        if not locks.lock(file, (locks.LOCK_SH if settings.REDIS_URL else locks.LOCK_EX) | locks.LOCK_NB):
            raise CommandError(
                f"Delvekeep is already running on the data in {settings.DATA_DIR}, at {address.site_url()}/. "
                "Stop that one first, or name another folder with DELVEKEEP_DATA."
            )
        yield


def _check_redis(*, needed: bool) -> None:
    if not settings.REDIS_URL:
        if needed:
            raise CommandError("--no-jobs needs REDIS_URL: without it no other process can run the jobs.")
        return
    # A site with no Redis is spared its client's megabytes.
    import redis  # noqa: PLC0415

    try:
        with redis.Redis.from_url(settings.REDIS_URL, socket_connect_timeout=5, socket_timeout=5) as client:
            client.ping()
    except (redis.RedisError, ValueError) as error:
        raise CommandError(f"Cannot use the Redis in REDIS_URL: {error}") from None


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, TypeError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise CommandError(f"Port {port} is already in use. Choose another with --port.") from None
        raise CommandError(f"Cannot listen on {host} port {port}: {error}") from None
    # Accepted sockets inherit this. Without it a body waits about 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _local_url(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _note_reach(host: str, port: int) -> None:
    """A container's own address is of no use outside it."""
    settings.ON_NETWORK = host in ("0.0.0.0", "::") or not is_this_machine(host)
    if host == "0.0.0.0" and not environment.in_container() and (own := network.own_address()):
        settings.NETWORK_URL = f"http://{own}:{port}"


def _for_phones(port: int) -> list[str]:
    if settings.PUBLIC_URL:
        return []
    if not settings.ON_NETWORK:
        return [f"To let phones on your Wi-Fi join, start it with: {wider_command(port)}"]
    return [f"Phones on your Wi-Fi can open {settings.NETWORK_URL}/"] if settings.NETWORK_URL else []


def _greeting(url: str, port: int) -> Output:
    path = owner_path()
    link = url + path if path else None
    lines = [f"Delvekeep is running at {url}/ (Ctrl-C stops it).", f"Its data is in {settings.DATA_DIR}"]
    lines += _for_phones(port)
    if link:
        lines += ["", "Open this link to create the site's owner. It works once:", f"  {link}"]
    return Output("\n".join(lines), {"url": url, "owner_link": link, "data": str(settings.DATA_DIR)})
