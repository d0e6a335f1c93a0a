"""A Jupyter kernel that takes its workers with it when the build dies, even by SIGKILL."""

import os
import signal
import sys
import threading
import time


def follow(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.2)
    os.killpg(0, signal.SIGTERM)  # the kernel leads a process group of its own


if __name__ == "__main__":
    if sys.platform != "win32":
        # With the variable gone, ipykernel starts no watcher of its own, which would end the kernel alone.
        threading.Thread(target=follow, args=[int(os.environ.pop("JPY_PARENT_PID"))], daemon=True).start()

    # Helper modules lie beside the chapter. They come last, so that no chapter hides a library.
    sys.path.append(os.environ.pop("PERMEDA_HELPERS"))

    from ipykernel.kernelapp import launch_new_instance

    launch_new_instance()
