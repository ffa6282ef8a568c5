"""Execute the notebooks in place, keeping only outputs that read well without a kernel."""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from lsalab import bundled

WIDGET = "application/vnd.jupyter.widget-view+json"


def execute(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(notebook, record_timing=False, store_widget_state=False).execute()
    notebook.metadata = {"kernelspec": notebook.metadata.kernelspec}
    notebook.metadata["language_info"] = {"name": "python"}
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            # A widget's plain text stays, and says how to get its controls.
            output.get("data", {}).pop(WIDGET, None)
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for each in (
        map(Path, sys.argv[1:]) if sys.argv[1:] else sorted(bundled.NOTEBOOKS.glob("*.ipynb"))
    ):
        print(each.name)
        execute(each)
