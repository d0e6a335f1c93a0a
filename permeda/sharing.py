"""Files that another process may have open. Windows refuses to replace or delete one until it is closed."""

import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

ATTEMPTS = 100
PAUSE_SECONDS = 0.02

T = TypeVar("T")


def patiently(action: Callable[..., T], *arguments: object) -> T:
    """Call `action`, and try again for two seconds while its file is refused."""
    for _ in range(ATTEMPTS):
        with suppress(PermissionError):
            return action(*arguments)
        time.sleep(PAUSE_SECONDS)
    return action(*arguments)


def write_whole(path: Path, text: str) -> None:
    """Replace the file in one step, so that no reader sees half of it."""
    draft = path.with_suffix(".draft")
    draft.write_bytes(text.encode())
    patiently(draft.replace, path)
