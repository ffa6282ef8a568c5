"""XML by local names, since Strict Open XML differs from the usual kind in its namespaces."""

import functools
from typing import Any

Element = Any


@functools.lru_cache(maxsize=1024)
def name(tag: object) -> str:
    return tag.rpartition("}")[2] if isinstance(tag, str) else ""


def attribute(element: Element | None, key: str = "val", default: str = "") -> str:
    if element is None:
        return default
    return element.get(element.tag[: element.tag.find("}") + 1] + key, default)


def child(element: Element | None, *path: str) -> Element | None:
    for step in path:
        if element is None:
            break
        element = next(element.iterchildren("{*}" + step), None)
    return element
