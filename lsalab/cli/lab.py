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


def add_arguments(command: ArgumentParser) -> None:
    add = command.add_argument
    add("folder", nargs="?", type=Path, metavar="DIR", help="copy them here first")
    add("--port", type=int, metavar="N", help="(default: 8888, or the next free one)")


def run(arguments: Namespace) -> None:
    """Serve on loopback only, behind Jupyter's token."""
    if arguments.folder is None and bundled.IN_CHECKOUT:
        folder, tour = bundled.ROOT, f"notebooks/{TOUR}"
    else:
        folder, tour = arguments.folder or Path("lsalab-notebooks"), TOUR
        copy_notebooks(folder)
    settings = [
        "--ServerApp.ip=127.0.0.1",
        f"--ServerApp.root_dir={folder.resolve()}",
        # Tornado's own 10 MB would drop a larger upload without a word.
        f'--ServerApp.tornado_settings={{"websocket_max_message_size": {limits.FILE_BYTES}}}',
        f"--LabApp.default_url=/lab/tree/{tour}",
    ]
    if arguments.port is not None:
        settings.append(f"--port={arguments.port}")
    # In a container there is often no other user.
    if hasattr(os, "geteuid") and os.geteuid() == 0 and "--allow-root" not in arguments.rest:
        settings.append("--allow-root")

    from jupyterlab.labapp import LabApp

    LabApp.launch_instance([*settings, *arguments.rest])
