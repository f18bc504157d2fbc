"""Brings a network's tables to each worker once, late ones included. Importing this needs Dask."""

from distributed import Worker, WorkerPlugin

from . import _native


class NetworkPlugin(WorkerPlugin):
    """Keeps one network in a worker's memory for as long as it is registered."""

    def __init__(self, description: str) -> None:
        self._description, self._content = description, _native.network_content(description)

    def setup(self, worker: Worker) -> None:
        """Check and load the tables, and let go of the bytes that they came in."""
        _native.keep_network(self._description, self._content)
        self._content = b""

    def teardown(self, worker: Worker) -> None:
        """Free the tables."""
        _native.drop_network(self._description)
