"""Runs the real command line in a process of its own."""

import os
import resource
import subprocess
import sys
from functools import partial


def command_line(*words, data):
    return [sys.executable, "-m", "bot", *map(str, words), "--data", str(data.root)]


def environment(**settings):
    """This process's environment without the developer's own dishbot settings."""
    return {name: value for name, value in os.environ.items() if not name.startswith("DISHBOT_")} | settings


def limit_files_to(size):
    """Writing past this many bytes of any file then fails, as on a full disk."""
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def dishbot(*words, data, status=0, settings=None, room=None, **options):
    """Run a command on the data folder, and check its exit status. Options go to `subprocess.run`."""
    if room:
        options["preexec_fn"] = partial(limit_files_to, room)
        # Python would keep bytecode that was cut short, and every later import of it would fail.
        settings = (settings or {}) | {"PYTHONDONTWRITEBYTECODE": "1"}
    done = subprocess.run(
        command_line(*words, data=data),
        env=environment(**settings or {}),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
        **options,
    )
    assert done.returncode == status, done.stderr
    assert "Traceback" not in done.stderr, done.stderr
    return done
