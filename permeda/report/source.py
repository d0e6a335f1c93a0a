"""Source code, shown on a page."""

import inspect
import re
from collections.abc import Callable
from textwrap import dedent


def listing(*functions: Callable[..., object]) -> str:
    """A MyST code block of the functions as they are written, for `chapter.say`."""
    code = "\n\n".join(dedent(inspect.getsource(function)) for function in functions)
    fence = "`" + max(["``", *re.findall("`+", code)], key=len)
    return f"{fence}python\n{code}{fence}"
