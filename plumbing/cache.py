"""The shared cache. It holds only rate limits, so while Redis is down each process counts for itself."""

from collections.abc import Callable
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError


def _or_local(name: str) -> Callable[..., Any]:
    def method(self: "SharedCache", *args: Any, **kwargs: Any) -> Any:
        try:
            return getattr(RedisCache, name)(self, *args, **kwargs)
        except RedisError:
            return getattr(self.local, name)(*args, **kwargs)

    return method


class SharedCache(RedisCache):
    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(server, {"OPTIONS": {"socket_connect_timeout": 2, "socket_timeout": 2}} | params)
        self.local = LocMemCache("without-redis", {"OPTIONS": {"MAX_ENTRIES": 100_000}})

    add = _or_local("add")
    get = _or_local("get")
    set = _or_local("set")
    touch = _or_local("touch")
    incr = _or_local("incr")
    delete = _or_local("delete")
    has_key = _or_local("has_key")
