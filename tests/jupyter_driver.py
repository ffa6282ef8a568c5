"""JupyterLab on loopback, started by `lsalab lab` and driven in headless Chromium."""

import contextlib
import json
import os
import shutil
import subprocess
import sys
import time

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


@contextlib.contextmanager
def serve(folder):
    """Yields what the server says of itself: its address and token."""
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
    command = [sys.executable, "-m", "lsalab", "lab", folder / "notebooks", "--no-browser"]
    command += ["--expose-app-in-browser", "--LabApp.extension_manager=readonly"]
    environment = os.environ | {name: str(folder / place) for name, place in places.items()}
    with (folder / "log").open("w") as log:
        server = subprocess.Popen(command, env=environment, stdout=log, stderr=log)
    try:
        for _ in range(600):
            if "is running at" in (folder / "log").read_text():
                break
            time.sleep(0.1)
        yield json.loads(next((folder / "runtime").glob("jpserver-*.json")).read_text())
    finally:
        server.terminate()
        server.wait(30)


@contextlib.contextmanager
def run_notebook(server, name, width=1300, height=1000):
    """Yields the page, with every cell run."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=_QUIET)
        page = browser.new_page(viewport={"width": width, "height": height})
        page.set_default_timeout(120_000)
        page.goto(f"{server['url']}lab/workspaces/w{name[:2]}/tree/{name}?token={server['token']}")
        page.wait_for_function(f"{_KERNEL}?.connectionStatus === 'connected'")
        page.evaluate(f"{_KERNEL}.info.then(() => null)")
        page.evaluate("window.jupyterapp.commands.execute('notebook:run-all-cells')")
        page.wait_for_selector(".widget-html-content > div")
        yield page
        browser.close()


def drag(page, label, pixels):
    slider = page.locator(".widget-slider", has=page.get_by_text(label, exact=True)).first
    handle = slider.locator(".noUi-handle")
    handle.hover()
    box = handle.bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] + pixels, box["y"] + box["height"] / 2, steps=4)
    page.mouse.up()
