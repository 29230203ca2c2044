"""The real `dishbot run`, pointed at the fake server."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path


class RunningBot:
    """Keyword arguments are settings: `log_level="debug"` sets DISHBOT_LOG_LEVEL."""

    def __init__(self, telegram, data, admins=(), wait=True, **settings):
        self.telegram, self.data, self._wait = telegram, Path(data), wait
        settings = {
            "token": telegram.token,
            "api_url": telegram.url,
            "data": data,
            "admins": ",".join(map(str, admins)),
            **settings,
        }
        self.environment = {
            name: value for name, value in os.environ.items() if not name.startswith("DISHBOT_")
        }
        self.environment |= {f"DISHBOT_{name.upper()}": str(value) for name, value in settings.items()}

    def __enter__(self):
        self._folder = tempfile.TemporaryDirectory()
        self._log = Path(self._folder.name, "log")
        self.telegram.polled.clear()
        with self._log.open("wb") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "bot", "run"], env=self.environment, stdout=log, stderr=log
            )
        try:
            if self._wait:
                self.wait_for_log("Answering as")
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error):
        try:
            self.stop()
        finally:
            self.process.kill()
            self._folder.cleanup()

    @property
    def log(self):
        return self._log.read_text(encoding="utf-8", errors="replace")

    def wait_for_log(self, words, times=1, timeout=60):
        deadline = time.monotonic() + timeout
        while True:
            running = self.process.poll() is None
            if self.log.count(words) >= times:
                return
            assert running and time.monotonic() < deadline, f"No {words!r} in the log:\n{self.log}"
            time.sleep(0.02)

    def stop(self):
        """Send SIGTERM, and return the exit status."""
        self.process.terminate()
        return self.process.wait(40)
