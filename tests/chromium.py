"""Finds a Chromium for the browser tests. Run as a module, it installs Debian's if there is none."""

import os
import shutil
import subprocess
import sys

NAMES = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
MISSING = (
    "The browser tests need Chromium or Chrome, and found neither. Install one (on Debian: "
    "`sudo apt-get install chromium`), or set CHROMIUM to the path of one."
)


def find():
    names = [os.environ["CHROMIUM"]] if os.environ.get("CHROMIUM") else NAMES
    return next(filter(None, map(shutil.which, names)), None)


def install():
    """The headless shell is the same engine without the browser's own windows, and tests faster."""
    print("Installing Chromium for the browser tests.", file=sys.stderr)
    unattended = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    # One stale source fails an update that still fetched the others, so only the outcome is checked.
    for words in (["update"], ["install", "--yes", "--no-install-recommends", "chromium-headless-shell"]):
        subprocess.run(["apt-get", "-qq", *words], env=unattended, stdout=subprocess.DEVNULL)


if __name__ == "__main__":
    if not find() and not os.environ.get("CHROMIUM") and shutil.which("apt-get") and os.geteuid() == 0:
        install()
    sys.exit(None if find() else MISSING)
