import os
import signal
import sys

import psutil
import pytest

from engine.runtime.children import Children
from tests.dags.support import is_alive, wait_for

# Ignores being asked to stop, and leaves an orphan in a process group of its own.
STUBBORN = """
import os, signal, time
signal.signal(signal.SIGTERM, signal.SIG_IGN)
if os.fork() == 0:
    os.setpgid(0, 0)
    if os.fork():
        os._exit(0)
    print(os.getpid(), flush=True)
time.sleep(600)
"""


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_even_stubborn_children_and_their_orphans(tmp_path, stop):
    log, before, family = tmp_path / "log", signal.getsignal(stop), []

    def start_and_get_signalled():
        with Children(tmp_path, os.environ, signal.SIGTERM, grace_s=0.1) as children:
            child = children.start([sys.executable, "-c", STUBBORN], log)
            orphan = int(wait_for(log.read_text, "the orphan"))
            family.extend(map(psutil.Process, (child.pid, orphan)))
            signal.raise_signal(stop)

    with pytest.raises(KeyboardInterrupt):
        start_and_get_signalled()
    assert [is_alive(process) for process in family] == [False, False]
    assert signal.getsignal(stop) is before
