"""How many games go into a task."""

from dataclasses import dataclass

TASK_SECONDS = 1.0
# A shorter task costs Dask about as much as it costs the worker.
LEAST_SECONDS = 0.02
# A thread has one task to play and one waiting, so it never waits for the network.
TASKS_PER_THREAD = 2
_MEMORY = 0.95


@dataclass
class TaskSizer:
    """The time that recent games of one kind took."""

    games: float = 0.0
    seconds: float = 0.0

    def learn(self, games: int, seconds: float) -> None:
        """Count a finished task. Older ones fade, as tuned weights play ever longer games."""
        self.games = _MEMORY * self.games + games
        self.seconds = _MEMORY * self.seconds + seconds

    def task_size(self, games_left: int, threads: int) -> int:
        """About a second of games, and ever fewer towards the end of a batch, so that all threads end together."""
        rate = self.games / max(self.seconds, 1e-9)
        share = max(games_left / (TASKS_PER_THREAD * threads), LEAST_SECONDS * rate)
        # A rate from a few games may be far off.
        trusted = 4 * self.games
        return max(1, int(min(TASK_SECONDS * rate, share, trusted, games_left)))
