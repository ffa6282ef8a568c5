"""Execute the notebooks in place, keeping only outputs that read well without a kernel."""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from lsalab import bundled

WIDGET = "application/vnd.jupyter.widget-view+json"
ERROR = 'role="alert"'


def is_kept(output: nbformat.NotebookNode) -> bool:
    """A widget goes, since its saved copy follows it; and so does a progress bar."""
    return WIDGET not in output.get("data", {}) and "\r" not in output.get("text", "")


def execute(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(notebook, record_timing=False, store_widget_state=False).execute()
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
