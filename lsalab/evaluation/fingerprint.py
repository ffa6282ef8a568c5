"""Digests of methods and topics, so that saved work is reused only while both are unchanged."""

import functools
import hashlib
import sys
import sysconfig
import types
import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import joblib

from lsalab.text.topic import Topic

_PACKAGE = Path(__file__).resolve().parents[1]
_INSTALLED = (str(_PACKAGE), *(sysconfig.get_path(n) for n in ("stdlib", "purelib", "platlib")))
_PLAIN = (str, bytes, int, float, complex, type(None), type(...), Path)
_BOOKKEEPING = {"__dict__", "__weakref__", "__dataclass_fields__", "__dataclass_params__"}
_BOOKKEEPING |= {"__builtins__", "__loader__", "__spec__", "__annotations__", "_abc_impl"}


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode(errors="replace")).hexdigest()


@functools.cache
def _environment() -> str:
    """lsalab's own source, and the version of everything installed."""
    source = [path.read_bytes() for path in sorted(_PACKAGE.rglob("*.py"))]
    versions = sorted(path.name for entry in sys.path for path in Path(entry).glob("*.dist-info"))
    return digest(sys.version, source, versions)


def topic_fingerprint(topic: Topic, references: list[str]) -> str:
    parts = [[(d.id, d.title, d.date, d.text) for d in s] for s in (topic.documents, topic.known)]
    return digest(topic, parts, references)


def method_fingerprint(method: object) -> str:
    """Covers a user's code, closures, settings, and the functions and globals that it names.

    What cannot be described gets a new digest each time, and so is never reused.
    """
    try:
        return digest(_environment(), _describe(method, {}))
    except Exception:
        return uuid.uuid4().hex


def _is_installed(module_name: str | None) -> bool:
    file = getattr(sys.modules.get(module_name or ""), "__file__", None)
    if module_name in sys.builtin_module_names:
        return True
    return module_name != "__main__" and (file or "").startswith(_INSTALLED)


def _names(code: types.CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from _names(constant)


def _describe(thing: Any, seen: dict[int, Any]) -> Any:
    if isinstance(thing, _PLAIN):
        return thing
    if id(thing) in seen:
        return "seen", list(seen).index(id(thing))
    seen[id(thing)] = thing
    if isinstance(thing, set | frozenset):
        return sorted(repr(_describe(each, {})) for each in thing)
    return type(thing).__name__, [_describe(part, seen) for part in _parts(thing)]


def _parts(thing: Any) -> list[Any]:
    """What `thing`'s behaviour depends on. File names and line numbers are left out."""

    def contents(namespace: Any) -> list[Any]:
        return [item for item in vars(namespace).items() if item[0] not in _BOOKKEEPING]

    match thing:
        case list() | tuple():
            return list(thing)
        case dict():
            return list(thing.items())
        case types.CodeType():
            return [thing.co_code, thing.co_consts, thing.co_names, thing.co_varnames]
        case types.ModuleType():
            return [thing.__name__] if _is_installed(thing.__name__) else contents(thing)
        case types.FunctionType():
            closure = [cell.cell_contents for cell in thing.__closure__ or ()]
            if _is_installed(thing.__globals__.get("__name__")):
                return [thing.__module__, thing.__qualname__, closure]
            names = list(_names(thing.__code__))
            named = {name: thing.__globals__[name] for name in names if name in thing.__globals__}
            # A module imported inside the function may not be loaded yet; its file still counts.
            files = [Path(entry, f"{name}.py") for name in names for entry in sys.path]
            imported = [file.read_bytes() for file in files if file.is_file()]
            return [
                thing.__code__,
                thing.__defaults__,
                thing.__kwdefaults__,
                closure,
                named,
                imported,
            ]
        case type():
            if _is_installed(thing.__module__):
                return [thing.__module__, thing.__qualname__]
            return [thing.__bases__, contents(thing)]
        case types.MethodType():
            return [thing.__func__, thing.__self__]
        case functools.partial():
            return [thing.func, thing.args, thing.keywords]
        case property():
            return [thing.fget]
        case _ if hasattr(thing, "__wrapped__"):
            return [thing.__wrapped__]
        case _ if hasattr(thing, "__dict__") and (
            callable(thing) or not _is_installed(type(thing).__module__)
        ):
            return [type(thing), contents(thing)]
    return [type(thing), joblib.hash(thing)]
