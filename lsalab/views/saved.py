"""The copy of a live view that a saved notebook keeps.

A widget dies with its kernel, so each view is also shown as plain HTML, in a second output that
is kept up to date. Style rules show the widget while it lives, and the copy once it does not.
"""

from collections.abc import Mapping
from typing import Any

import ipywidgets as widgets
from IPython.display import DisplayHandle, display

from lsalab.views.frames import caption

_HOW = "Choose Run ▸ Run All Cells to bring the controls to life."
# Jupyter marks a widget whose kernel has gone. After a reload it puts an error in its place.
_LIVING = ".lsalab-live:not(.jupyter-widgets-disconnected)"
_HIDE_DEAD_WIDGET = (
    ".jp-OutputArea-child:has(.jupyter-widgets):has(+ * .lsalab-saved)"
    f":not(:has({_LIVING})) {{display:none}}"
)


class SavedCopy:
    """Of one `widget`, whose markup must include `style`."""

    def __init__(self, widget: widgets.DOMWidget) -> None:
        self._key = f"lsalab-{widget.model_id}"
        self._outputs: list[DisplayHandle] = []
        self._bundle: dict[str, str] = {}
        widget.add_class("lsalab-live").add_class(self._key)
        self.style = f"body:has({_LIVING}.{self._key}) .{self._key}.lsalab-saved {{display:none}}"

    def show(self) -> None:
        self._outputs.append(display(self._bundle, raw=True, display_id=True))

    def update(self, markup: str, settings: Mapping[str, Any]) -> None:
        """Keep `markup`, under a line that gives the `settings` behind it."""
        listed = ", ".join(f"{name} = {value}" for name, value in settings.items())
        note = f"Saved view{f' ({listed})' if listed else ''}. {_HOW}"
        copy = f'<div class="lsalab-saved {self._key}">{caption(note)}{markup}</div>'
        self._bundle = {
            "text/plain": note,
            "text/html": f"<style>{_HIDE_DEAD_WIDGET}</style>{copy}",
        }
        for output in self._outputs:
            output.update(self._bundle, raw=True)
