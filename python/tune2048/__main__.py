"""The command line, with --scheduler added."""

import signal
import sys
from contextlib import ExitStack, closing
from functools import cache

from . import _native
from ._cluster import Cluster, connect


def main() -> int:
    """Run the command in `sys.argv`, and return its exit status."""
    # A batch system ends a job with SIGTERM, which then saves the run as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with ExitStack() as stack:
        cluster = cache(lambda address: stack.enter_context(closing(Cluster(connect(address)))))
        return _native.main(sys.argv[1:], lambda batch, address: cluster(address).run(batch))


if __name__ == "__main__":
    sys.exit(main())
