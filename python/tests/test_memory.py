"""What does not fit raises MemoryError. Each call is made in a process of its own, under a limit."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
import tune2048
from conftest import SMALL_RUN

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it needs a limit on the address space")

SCRIPT = """
import resource, tune2048

def play():
    return tune2048.evaluate("kaufer", depth=2, games=2, seed=1, threads=1).mean_score

before = play()
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + ({room} << 20), resource.RLIM_INFINITY))
try:
    tune2048.{call}
except MemoryError as error:
    print(error)
assert play() == before
"""
PHASED = {
    "terms": [{"term": "snake"}],
    "phases": [{"when": {"tiles": 1, "at_least": 64}, "terms": [{"term": "empty"}]}],
}


def memory_error(call, room=400):
    """The message of a call that has `room` MiB more than an interpreter that plays."""
    command = [sys.executable, "-P", "-c", SCRIPT.format(call=call, room=room)]
    # Otherwise glibc may set 64 MiB of the room aside for a new thread.
    env = os.environ | {"MALLOC_ARENA_MAX": "1"}
    done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=120, check=False)
    assert done.returncode == 0, done.stderr
    assert "Give it more memory, or " in done.stdout
    return done.stdout


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("evaluate('kaufer', depth=4, games=1, table='4G', threads=1)", "--table needs 4096 MiB"),
        (f"evaluate({PHASED}, depth=2, games=1, table='250M', threads=1)", "a table for each phase"),
        ("evaluate('kaufer', depth=3, games=50, table='250M', threads=2)", "each thread has a table"),
        ("evaluate('random', games='1G', threads=1)", "per_game needs"),
        ("learn('8x6', threads=1)", "smaller --network"),
        ("tune('master-d2', depth=1, population=100_000, games='10M', threads=1)", "--population"),
        ("tune('kaufer', depth=1, population=10, games_per_candidate='1M', games='1G', threads=1)", "batch of games"),
    ],
)
def test_a_setting_that_is_too_large(call, cause):
    assert cause in memory_error(call)


def test_a_network_that_is_too_large_to_load_or_to_go_on_learning():
    tune2048.learn(["012345"], moves=1000, final_games=2, threads=1, out="net")
    # Its file is 64 MiB, and so are its tables.
    for room in (90, 150):
        assert "net: out of memory: the network needs" in memory_error("evaluate('net', games=1, threads=1)", room)
    assert "the network needs" in memory_error("compare(['net', 'kaufer'], games=2, threads=1)", 90)
    assert "smaller --network" in memory_error("resume('net', moves='1M')", 200)


def test_a_file_of_tdl2048_that_is_too_large_to_load():
    with Path("large.w").open("wb") as file:
        file.truncate(1 << 30)
    assert "the network needs 1024 MiB" in memory_error("evaluate('large.w', threads=1)")


def test_a_run_that_runs_out_of_memory_says_how_to_go_on_and_does():
    keywords = SMALL_RUN | {"family": PHASED, "depth": 2, "games": 200, "final_games": 10}
    assert "resume cut" in memory_error(f"tune(**{keywords}, table='250M', threads=1, out='cut')")
    assert tune2048.resume("cut").mean_score == tune2048.tune(**keywords, out="whole").mean_score
