"""What a live view shows once its kernel has gone: a hint, above the dimmed view."""

import anywidget

HINT = "These controls have no kernel. Choose Run ▸ Run All Cells to bring them to life."

# JupyterLab marks a widget that is disconnected. After a reload it puts an error in its place.
_DEAD, _LOST = ".lsalab-live.jupyter-widgets-disconnected", ".jp-OutputArea-output.jupyter-widgets"
_STYLE = f"""
.lsalab-hint {{display:none;border-left:4px solid #e69f00;padding:4px 10px}}
.jp-OutputArea-child:has(+ * :is({_DEAD}, {_LOST})) .lsalab-hint {{display:block}}
.jp-OutputArea-child:has(.lsalab-hint):not(:has(+ * :is({_DEAD}, {_LOST}))),
.jp-OutputArea-child:has(.lsalab-hint) + :has({_LOST}) {{display:none}}
{_DEAD} {{opacity:.35}}
"""
# An output of its own, just before the widget's, so that it outlasts the widget.
HINT_OUTPUT = {
    "text/plain": HINT,
    "text/html": f'<style>{_STYLE}</style><div class="lsalab-hint" role="status">{HINT}</div>',
}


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
