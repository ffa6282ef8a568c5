"""`lsalab lab`: JupyterLab, opened on the tour."""

import os
import shutil
from argparse import ArgumentParser, Namespace
from pathlib import Path

from lsalab import bundled
from lsalab.errors import InputError
from lsalab.support import limits

TOUR = "01-tour.ipynb"


def copy_notebooks(folder: Path) -> None:
    """Copy each notebook that `folder` does not have yet."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for notebook in bundled.NOTEBOOKS.glob("*.ipynb"):
            if not os.path.lexists(folder / notebook.name):
                shutil.copyfile(notebook, folder / notebook.name)
    except OSError as error:
        raise InputError(f"{folder}: cannot hold the notebooks: {error.strerror}") from None


def open_lab(folder: Path | None, jupyter_arguments: list[str]) -> None:
    """Serve on loopback only, behind Jupyter's token."""
    if folder is None and bundled.IN_CHECKOUT:
        folder, tour = bundled.ROOT, f"notebooks/{TOUR}"
    else:
        folder, tour = folder or Path("lsalab-notebooks"), TOUR
        copy_notebooks(folder)
    arguments = [
        "--ServerApp.ip=127.0.0.1",
        f"--ServerApp.root_dir={folder.resolve()}",
        # Tornado's own 10 MB would drop a larger upload without a word.
        f'--ServerApp.tornado_settings={{"websocket_max_message_size": {limits.FILE_BYTES}}}',
        f"--LabApp.default_url=/lab/tree/{tour}",
    ]
    # In a container there is often no other user.
    if hasattr(os, "geteuid") and os.geteuid() == 0 and "--allow-root" not in jupyter_arguments:
        arguments.append("--allow-root")

    from jupyterlab.labapp import LabApp

    LabApp.launch_instance([*arguments, *jupyter_arguments])


def add_arguments(command: ArgumentParser) -> None:
    command.add_argument("folder", nargs="?", type=Path, metavar="DIR", help="copy them here first")
    command.add_argument(
        "--port", type=int, metavar="N", help="(default: 8888, or the next free one)"
    )


def run(arguments: Namespace) -> None:
    port = [] if arguments.port is None else [f"--port={arguments.port}"]
    open_lab(arguments.folder, [*port, *arguments.rest])
