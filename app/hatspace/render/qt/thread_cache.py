"""Caches of Qt's fonts, paths and pixmaps, which two threads must not use at once."""

import threading
from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

_Function = TypeVar("_Function", bound=Callable[..., Any])


def cache_per_thread(size: int) -> Callable[[_Function], _Function]:
    """Like `lru_cache` for positional arguments, but each thread has its own results, which end with it."""

    def decorate(function: _Function) -> _Function:
        local = threading.local()

        @wraps(function)
        def cached(*arguments: Any) -> Any:
            if not hasattr(local, "function"):
                local.function = lru_cache(size)(function)
            return local.function(*arguments)

        return cast(_Function, cached)

    return decorate
