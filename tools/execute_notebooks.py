"""Execute the notebooks in place, keeping only outputs that read well without a kernel."""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from lsalab import bundled

ERROR = 'role="alert"'
# Run in the kernel before the first cell. A widget would die with the kernel.
SHOW_STILLS = """
def _show_still(view):
    import re
    from IPython.display import display
    from lsalab.views.frames import caption

    note = "Saved view. Choose Run ▸ Run All Cells to bring the controls to life."
    without_downloads = re.sub("<nav .*?</nav>", "", view.still())
    display({"text/plain": note, "text/html": caption(note) + without_downloads}, raw=True)

get_ipython().display_formatter.ipython_display_formatter.for_type_by_name(
    "lsalab.views.live", "Live", _show_still
)
"""


def is_kept(output: nbformat.NotebookNode) -> bool:
    """A progress bar goes."""
    return "\r" not in output.get("text", "")


def execute(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    client = NotebookClient(notebook, record_timing=False, store_widget_state=False)
    client.extra_arguments = [f"--IPKernelApp.exec_lines={SHOW_STILLS}"]
    client.execute()
    notebook.metadata = {"kernelspec": notebook.metadata.kernelspec}
    notebook.metadata["language_info"] = {"name": "python"}
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = list(filter(is_kept, cell.outputs))
            # A view shows its error in place of a result, and does not raise it.
            if any(ERROR in output.get("data", {}).get("text/html", "") for output in cell.outputs):
                sys.exit(f"{path.name}: a view shows an error, in this cell:\n{cell.source}")
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for each in [*map(Path, sys.argv[1:])] or sorted(bundled.NOTEBOOKS.glob("*.ipynb")):
        print(each.name)
        execute(each)
