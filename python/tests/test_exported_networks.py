"""Networks as code with a file of tables, in every language."""

import re
from pathlib import Path

import pytest
import tune2048
from conftest import SMALL_NETWORK, shell
from ports import ANALYSIS, BOARDS, ENDINGS, HUGE_BOARDS, assert_ports_agree, export, run

# The engine adds up the entries in 32 bits.
TOLERANCE = 1e-5


def learned(**settings):
    tune2048.learn(**(SMALL_NETWORK | settings), out="net")
    return "net"


@pytest.mark.parametrize("settings", [{"depth": 1}, {"depth": 3, "margin": 50}])
def test_a_network_has_the_engines_values(settings):
    # Rounding decides between the moves of the last board, which mirror each other.
    assert_ports_agree(learned(), [*BOARDS[:-1], *HUGE_BOARDS], tolerance=TOLERANCE, **settings)
    assert len(list(Path().glob("network-*.bin"))) == 1


@pytest.mark.parametrize("network", ["relative:0123,0145,stage,small:01245", "stage"])
def test_every_view_has_the_engines_values(network):
    # Large spawns teach it boards with gaps between large tiles.
    tune2048.learn(**(SMALL_NETWORK | {"network": network}), spawn="64:0.5,512:0.5", out="net")
    boards = [*BOARDS[:-1], *HUGE_BOARDS, [[8192, 2048, 512, 512], [128, 64, 0, 0], [64, 0, 0, 0], [0, 0, 0, 512]]]
    assert_ports_agree("net", boards[-1 if network == "stage" else 0 :], tolerance=TOLERANCE, depth=1)


def test_a_network_on_a_long_board():
    boards = [[board[0] + board[1][:1], board[2] + board[3][:1]] for board in [*BOARDS[:-1], *HUGE_BOARDS]]
    assert_ports_agree(learned(shape="2x5", network=["0156", "267"]), boards, tolerance=TOLERANCE, depth=2)


def test_small_tables_fit_and_say_what_they_cost():
    network, values = learned(), []
    for language in ENDINGS:
        notes = export(language, network, "--max-size", "4kB")
        values.append(run(language, ANALYSIS[language], BOARDS))
        cost = re.search(r"small tables score ([\d,]+) \(.*whole ones ([\d,]+) \(", notes)
        assert cost[0] in Path(f"bot.{ENDINGS[language]}").read_text()
    small, whole = (int(score.replace(",", "")) for score in cost.groups())
    assert whole / 2 < small < 1.2 * whole
    [tables] = Path().glob("network-*.bin")
    assert 3990 <= tables.stat().st_size <= 4000
    assert all(it == values[0] for it in values) and all(passes for passes, *_ in values[0])


@pytest.mark.parametrize("flags", [[], ["--max-size", "4kB"]])
def test_tables_that_are_cut_short_are_refused(flags):
    network = learned()
    for language in ENDINGS:
        export(language, network, *flags)
        [tables] = Path().glob("network-*.bin")
        tables.write_bytes(tables.read_bytes()[:-8])
        with pytest.raises(AssertionError, match="network's tables"):
            run(language, ANALYSIS[language], BOARDS)


def test_tables_need_a_file_and_a_network():
    assert "-o FILE" in shell("export", learned(), "--as", "c").stderr
    assert "--max-size" in shell("export", "kaufer", "--as", "c", "--max-size", "5MB").stderr
