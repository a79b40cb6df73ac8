import os
import signal
import sys
import time

from engine.runtime.children import Children
from engine.runtime.logs import KEPT_DAYS, LARGEST_BYTES, prune_logs

DAY_S = 24 * 3600


def write(folder, name, *, age_days):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("a line\n")
    then = time.time() - age_days * DAY_S
    for aged in (path, path.parent):
        os.utime(aged, (then, then))
    return path


def test_old_logs_go_with_their_folders_and_recent_ones_stay(tmp_path):
    old = write(tmp_path, "dag_id=reconcile/run_id=1/attempt=1.log", age_days=KEPT_DAYS + 1)
    recent = write(tmp_path, "dag_id=reconcile/run_id=2/attempt=1.log", age_days=KEPT_DAYS - 1)
    starting = tmp_path / "dag_id=reconcile/run_id=3"
    starting.mkdir()

    prune_logs(tmp_path, time.time())

    assert (old.parent.exists(), recent.exists(), starting.exists()) == (False, True, True)


def test_a_link_out_of_the_folder_is_not_followed(tmp_path):
    elsewhere = write(tmp_path, "elsewhere/notes.log", age_days=999)
    (tmp_path / "logs/parsing").mkdir(parents=True)
    for link in ("logs/latest", "logs/parsing/latest"):
        (tmp_path / link).symlink_to(elsewhere.parent)

    prune_logs(tmp_path / "logs", time.time())

    assert elsewhere.exists()


def test_a_large_log_is_rolled_over_while_its_process_writes_on(tmp_path):
    log, rolled = tmp_path / "scheduler.log", tmp_path / "rolled"
    script = (
        f"import os, time; print('x' * {LARGEST_BYTES}, flush=True)\n"
        f"while not os.path.exists({str(rolled)!r}): time.sleep(0.01)\n"
        "print('next')"
    )
    with Children(tmp_path, {}, signal.SIGTERM, grace_s=1) as children:
        child = children.start([sys.executable, "-c", script], log)
        while child.poll() is None and log.stat().st_size <= LARGEST_BYTES:
            time.sleep(0.01)
        prune_logs(tmp_path, time.time())
        rolled.touch()
        child.wait()

    assert log.read_text() == "next\n"
    assert (tmp_path / "scheduler.log.1").stat().st_size > LARGEST_BYTES
