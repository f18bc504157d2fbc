"""A user's function, whose parameters are tuned."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeAlias

from . import _native

Play: TypeAlias = Callable[[dict[str, float], int], float]


class Parameter(NamedTuple):
    """A number to tune, from `start`, between `low` and `high`. With `log`, steps are factors.

    With `whole`, it takes whole numbers only.
    """

    start: float
    low: float
    high: float
    log: bool = False
    whole: bool = False


Parameters: TypeAlias = Mapping[str, Parameter | tuple[float, float, float]]


def run_function(play: Play, batch: _native.Batch) -> int:
    """Play a batch on this one thread."""
    for game in range(batch.games):
        if batch.cancelled:
            break
        batch.deliver(game, _native.call_function(batch.task(game, 1), play))
    return 1


def check_callable(play: Play) -> None:
    """Refuse what is no function."""
    if not callable(play):
        raise ValueError(f"play must be a function of (parameters, seed), and {play!r} is not callable")


def name_of(play: Play) -> str:
    """What reports call a function."""
    check_callable(play)
    name = getattr(play, "__name__", "")
    return name if name.isidentifier() else "play"


def checked(parameters: Parameters) -> list[tuple[str, Parameter]]:
    """Each parameter with its name."""
    if not isinstance(parameters, Mapping) or not parameters:
        raise ValueError("parameters must map at least one name to Parameter(start, low, high)")
    named = [(name, _checked(name, given)) for name, given in parameters.items()]
    if len({name.lower() for name in parameters}) < len(parameters):
        raise ValueError("the names of parameters must differ in more than letter case")
    return named


def _checked(name: str, given: Any) -> Parameter:
    if not isinstance(name, str) or not name.isidentifier():
        raise ValueError(f"{name!r} cannot name a parameter: use an identifier")
    try:
        start, low, high, log, whole = Parameter(*given)
        parameter = Parameter(float(start), float(low), float(high), bool(log), bool(whole))
    except (TypeError, ValueError):
        raise ValueError(f"{name!r} must be Parameter(start, low, high), and {given!r} is not") from None
    if not (-1e100 <= parameter.low <= parameter.start <= parameter.high <= 1e100 and parameter.low < parameter.high):
        raise ValueError(f"{name!r} needs low <= start <= high with low < high, all within ±1e100, but is {parameter}")
    if parameter.whole and not all(number.is_integer() and abs(number) < 1e15 for number in parameter[:3]):
        raise ValueError(f"{name!r} needs a whole start and whole ends, of at most 15 digits, but is {parameter}")
    return parameter
