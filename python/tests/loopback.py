"""A Dask scheduler and its workers, each a process of its own on 127.0.0.1."""

import contextlib
import json
import subprocess
import sys

from conftest import wait_until
from distributed import Client

LOOPBACK = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]


class Loopback:
    def __init__(self, folder):
        self.folder, self.workers, self.started = folder, {}, 0
        self.file = folder / "scheduler.json"
        self.scheduler = self._start("scheduler", "--port=0")
        self.client = None

    def _start(self, role, *flags):
        command = [sys.executable, "-m", f"distributed.cli.dask_{role}", f"--scheduler-file={self.file}"]
        with (self.folder / "log").open("a") as log:
            return subprocess.Popen([*command, *LOOPBACK, *flags], stdout=log, stderr=log, cwd=self.folder)

    def start_worker(self, threads=1, preload=None):
        """`preload` is code that the worker runs before it joins."""
        self.started += 1
        name = f"worker-{self.started}"
        flags = ["--no-nanny", f"--nthreads={threads}", f"--name={name}"]
        if preload is not None:
            script = self.folder / f"preload_{self.started}.py"
            script.write_text(preload)
            flags.append(f"--preload={script}")
        self.workers[name] = self._start("worker", *flags)
        return name

    def connect(self):
        if self.client is None:
            wait_until(lambda: self.file.exists() and self.file.read_text().endswith("}"))
            self.address = json.loads(self.file.read_text())["address"]
            self.client = Client(self.address, set_as_default=False)

    def addresses(self):
        # A worker is listed a moment before it is running, and gets no tasks until then.
        workers = self.client.scheduler_info()["workers"]
        return {it["name"]: address for address, it in workers.items() if it["status"] == "running"}

    def resize(self, count):
        self.workers = {name: process for name, process in self.workers.items() if process.poll() is None}
        while len(self.workers) > count:
            end(self.workers.popitem()[1])
        while len(self.workers) < count:
            self.start_worker()
        self.connect()
        wait_until(lambda: self.addresses().keys() == self.workers.keys())

    def run_on(self, name, function, *args):
        address = self.addresses()[name]
        return self.client.run(function, *args, workers=[address])[address]

    def tasks_done(self, name):
        return self.run_on(name, lambda dask_worker: dask_worker.state.executed_count)

    def mid_generation(self, action):
        """Calls `action` in a task, on the first worker that has seen more players than trial games bring."""
        token = self.folder / "token"
        token.touch()

        def arm():
            from tune2048 import _native

            play, seen = vars(_native).setdefault("unwatched", _native.play_games), set()

            def watched(task):
                seen.update(str(part["job"]["strategy"]) for part in json.loads(task))
                if len(seen) > 5:
                    _native.play_games = play
                    with contextlib.suppress(FileNotFoundError):
                        token.unlink()
                        action()
                return play(task)

            _native.play_games = watched

        self.client.run(arm)

    def close(self):
        if self.client is not None:
            self.client.close()
        for process in [*self.workers.values(), self.scheduler]:
            end(process)


def end(process):
    process.kill()
    process.wait()
