"""JupyterLab on loopback, started by `lsalab lab` and driven in headless Chromium."""

import contextlib
import json
import os
import shutil
import subprocess
import sys
import time
import uuid
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
_SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "notebook-extension/tracker": {"windowingMode": "none"},
}
_KERNEL = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
_ALL_DRAWN = """() => {
    const count = (selector) => document.querySelectorAll(selector).length;
    return count('.lsalab-status') === count('.lsalab-lost');
}"""
_OPEN = """async (path) => {
    await jupyterapp.serviceManager.kernels.refreshRunning();
    const [running] = jupyterapp.serviceManager.kernels.running();
    const kernel = running && {id: running.id};
    await jupyterapp.commands.execute('docmanager:open', {path, kernel});
}"""
_FORGET = "import ipywidgets; ipywidgets.Widget.close_all()\n%reset -f"
_CLOSE_ALL = "[...jupyterapp.shell.widgets('main')].forEach(each => each.dispose())"
PATIENCE_MS = 180_000


@contextlib.contextmanager
def serve(folder):
    """Yields what the server says of itself: its address and token. Also a `page` that shows it."""
    for name, values in _SETTINGS.items():
        path = folder / "settings" / "@jupyterlab" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps(values))
    places = {
        "JUPYTER_RUNTIME_DIR": "runtime",
        "JUPYTER_CONFIG_DIR": "config",
        "JUPYTERLAB_SETTINGS_DIR": "settings",
        "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
    }
    line = [sys.executable, "-m", "lsalab", "lab", folder / "notebooks", "--no-browser"]
    line += ["--expose-app-in-browser", "--LabApp.extension_manager=readonly"]
    environment = os.environ | {name: str(folder / place) for name, place in places.items()}
    with (folder / "log").open("w") as log:
        server = subprocess.Popen(line, env=environment, stdout=log, stderr=log)
    try:
        for _ in range(PATIENCE_MS // 100):
            if "is running at" in (folder / "log").read_text():
                break
            time.sleep(0.1)
        found = json.loads(next((folder / "runtime").glob("jpserver-*.json")).read_text())
        with _open_lab(found) if CHROMIUM else contextlib.nullcontext() as page:
            yield found | {"page": page}
    finally:
        server.terminate()
        server.wait(30)


@contextlib.contextmanager
def _open_lab(server):
    """JupyterLab takes seconds to load, so every notebook is opened in this one page."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=_QUIET)
        page = browser.new_page()
        page.set_default_timeout(PATIENCE_MS)
        # A page records only its first 250 requests, and a test looks at them all.
        page.add_init_script("performance.setResourceTimingBufferSize(1e6)")
        page.goto(f"{server['url']}lab?token={server['token']}")
        page.wait_for_function("window.jupyterapp?.restored.then(() => true)")
        yield page
        browser.close()


def reload(server, page, name):
    """In a new workspace, since the old one is saved late and may still list a closed notebook."""
    page.goto(f"{server['url']}lab/workspaces/{uuid.uuid4().hex}/tree/{name}")


def command(page, name):
    page.evaluate(f"window.jupyterapp.commands.execute('{name}').then(() => null)")


def saved_text(server, page, name):
    page.evaluate("window.jupyterapp.shell.currentWidget.context.save()")
    return Path(server["root_dir"], name).read_text("utf-8")


def kernel(page, call):
    page.evaluate(f"{_KERNEL}.{call}().then(() => null)")


def wait_for_kernel(page):
    page.wait_for_function(f"{_KERNEL}?.connectionStatus === 'connected'")
    page.evaluate(f"{_KERNEL}.info.then(() => null)")


def run_all(page):
    command(page, "notebook:run-all-cells")
    page.wait_for_function(_ALL_DRAWN)


@contextlib.contextmanager
def open_notebook(server, name, width=1280, height=1000):
    """Yields the page. The kernel is emptied and kept for the next, which spares its imports."""
    page = server["page"]
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate(_CLOSE_ALL)
    page.evaluate(_OPEN, name)
    wait_for_kernel(page)
    yield page
    page.evaluate(f"code => {_KERNEL}.requestExecute({{code}}).done.then(() => null)", _FORGET)


@contextlib.contextmanager
def run_notebook(server, name, **size):
    """Yields the page, with every cell run and every live view drawn."""
    with open_notebook(server, name, **size) as page:
        run_all(page)
        yield page


def write_notebook(server, name, *sources):
    notebook = new_notebook(cells=[new_code_cell(source) for source in sources])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, Path(server["root_dir"], name))
    return name


def drag(page, label, pixels):
    slider = page.locator(".widget-slider", has=page.get_by_text(label, exact=True)).first
    handle = slider.locator(".noUi-handle")
    handle.hover()
    box = handle.bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] + pixels, box["y"] + box["height"] / 2, steps=4)
    page.mouse.up()
