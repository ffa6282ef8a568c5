"""What a live view shows once its kernel has gone: a hint, under its dimmed controls."""

import anywidget
import ipywidgets as widgets

_HINT = "These controls have no kernel. Choose Run ▸ Run All Cells to bring them to life."
_LOOK = "display:none;border-left:4px solid #e69f00;padding:4px 10px"

_DEAD = ".lsalab-live.jupyter-widgets-disconnected"
_WHEN_DEAD = f"""
.lsalab-live > .lsalab-hint {{{_LOOK}}}
{_DEAD} > .lsalab-hint {{display:block}}
{_DEAD} > :not(.lsalab-hint) {{opacity:.35}}
{_DEAD} .jupyter-widgets-disconnected::before, {_DEAD}::before {{display:none}}
"""

# After a reload, JupyterLab puts an error in the place of a widget that has no kernel. So the
# hint is also an output of its own, just before the widget's, and stands in for that error.
_ERROR = ".jp-OutputArea-output.jupyter-widgets"
_WHEN_LOST = f"""
.lsalab-lost {{{_LOOK}}}
.jp-OutputArea-child:has(+ * {_ERROR}) .lsalab-lost {{display:block}}
.jp-OutputArea-child:has(.lsalab-lost):not(:has(+ * {_ERROR})),
.jp-OutputArea-child:has(.lsalab-lost) + :has({_ERROR}) {{display:none}}
"""
HINT_OUTPUT = {
    "text/plain": _HINT,
    "text/html": f'<style>{_WHEN_LOST}</style><div class="lsalab-lost">{_HINT}</div>',
}


def hint() -> widgets.HTML:
    """Hidden until the view is disconnected."""
    return widgets.HTML(f"<style>{_WHEN_DEAD}</style>{_HINT}").add_class("lsalab-hint")


class Lifeline(anywidget.AnyWidget):
    """JupyterLab disconnects widgets when their kernel restarts. This does so when it is shut
    down or replaced. Other front ends have managers of their own, and are left alone."""

    _esm = """export default {
      initialize({ model }) {
        const manager = model.widget_manager;
        if (manager?.kernel === null) manager.disconnect();
        manager?.kernel?.disposed?.connect(() => manager.disconnect());
      },
    };"""
