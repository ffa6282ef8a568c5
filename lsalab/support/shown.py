"""Lets a result show itself, without its module knowing how it is drawn."""

import pkgutil
from typing import Any


def rendered(result: object, function: str, **options: Any) -> str:
    """The function is found by name when it is called, so that nothing imports `views`."""
    return pkgutil.resolve_name(f"lsalab.views.render:{function}")(result, **options)


class Shown:
    def _repr_html_(self) -> str:
        return rendered(self, "to_html")
