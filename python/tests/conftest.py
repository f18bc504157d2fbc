import json
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"
DOCS = Path(__file__).parents[2] / "docs"
PROGRAM = [sys.executable, "-P", "-m", "tune2048"]
SMALL_RUN = {"family": "kaufer", "depth": 1, "games": 1500, "final_games": 50, "seed": 5}
SMALL_NETWORK = {"network": ["0123", "0145"], "moves": "50k", "final_games": 100, "seed": 1, "threads": 1}

# A shell starts background jobs with Ctrl-C ignored, and the tests that send it would then wait for ever.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def loopback(tmp_path_factory):
    from loopback import Loopback

    loopback = Loopback(tmp_path_factory.mktemp("cluster"))
    yield loopback
    loopback.close()


def as_flags(keywords):
    return [f"--{name.replace('_', '-')}={value}" for name, value in keywords.items()]


def run_code_of(page):
    names = {}
    exec("\n".join(re.findall(r"```python\n(.*?)```", (DOCS / page).read_text(), re.DOTALL)), names)
    return names


def shell(*args):
    return subprocess.run([*PROGRAM, *args], capture_output=True, text=True, timeout=120, check=False)


def shell_json(*args):
    done = shell(*args, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
