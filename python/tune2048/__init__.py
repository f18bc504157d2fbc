"""Evolve, compare and export 2048 heuristics, on this machine or on a Dask cluster."""

from ._family import Family
from ._function import Parameter
from ._native import VERSION as __version__
from ._results import (
    Analysis,
    Comparison,
    Crisis,
    Evaluation,
    Games,
    Growth,
    Learning,
    Move,
    Optimization,
    Pair,
    Rival,
    Step,
    Tuning,
)
from ._scheduler import ClusterError
from ._scoring import analyze, compare, evaluate
from ._tuning import grow, learn, optimize, resume, tune

__all__ = [
    "Analysis",
    "ClusterError",
    "Comparison",
    "Crisis",
    "Evaluation",
    "Family",
    "Games",
    "Growth",
    "Learning",
    "Move",
    "Optimization",
    "Pair",
    "Parameter",
    "Rival",
    "Step",
    "Tuning",
    "__version__",
    "analyze",
    "compare",
    "evaluate",
    "grow",
    "learn",
    "optimize",
    "resume",
    "tune",
]
