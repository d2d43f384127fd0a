"""Imports SQLAlchemy without asyncio and OpenSSL, which cost every start 40 ms and 7 MiB and are of no use offline."""

import inspect
import sys
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Any


class _Asyncio(ModuleType):
    """Loads asyncio when it is first used. A lazy import would not do: SQLAlchemy takes this one name at once."""

    iscoroutine = staticmethod(inspect.iscoroutine)

    def __getattr__(self, name: str) -> Any:
        if sys.modules.get("asyncio") is self:
            del sys.modules["asyncio"]
        return getattr(import_module("asyncio"), name)


def import_sqlalchemy() -> None:
    stand_ins: dict[str, Any] = {"asyncio": _Asyncio("asyncio")}
    if find_spec("_md5"):  # some builds have no hashes but OpenSSL's
        stand_ins["_hashlib"] = None
    for name, stand_in in stand_ins.items():
        sys.modules.setdefault(name, stand_in)
    try:
        import_module("sqlalchemy.dialects.sqlite")
    finally:
        for name, stand_in in stand_ins.items():
            if sys.modules.get(name, ...) is stand_in:
                del sys.modules[name]
