"""Lets a result show itself, without its module knowing how it is drawn."""

import pkgutil
from typing import Any


def rendered(result: object, function: str, **options: Any) -> str:
    """`function` is "module:name" in `views`, found when it is called so that none imports that."""
    return pkgutil.resolve_name(f"lsalab.views.{function}")(result, **options)


class Shown:
    _html_view = "render:summary_html"

    def _repr_html_(self) -> str:
        return rendered(self, self._html_view)
