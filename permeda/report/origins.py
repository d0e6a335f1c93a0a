"""Which build made a chapter, so that numbers from two builds never meet unmarked."""

from collections.abc import Mapping
from typing import Any

Origin = Mapping[str, Any]  # preset, overrides, the study's digest and the code's fingerprint
KEYS = ("preset", "overrides", "digest", "code")


def options(origin: Origin) -> str:
    return f"the {origin['preset']} preset and {'; '.join(origin['overrides']) or 'no overrides'}"


def difference(origin: Origin, present: Origin) -> str:
    """How `origin` was made, to follow "made with". Empty if that is how `present` is."""
    if not origin:
        return "options that it did not record"
    if options(origin) != options(present):
        return options(origin)
    if origin.get("digest") != present["digest"]:
        return f"{options(origin)}, under another version of the study's declaration"
    return f"{options(origin)}, by other code" if origin.get("code") != present["code"] else ""


def mark(origin: Origin, present: Origin) -> str:
    made = difference(origin, present)
    return made and f"From another build, made with {made}."


def mixture(chapters: Mapping[str, Origin], present: Origin) -> str:
    """Names the chapters that other builds made."""
    groups: dict[str, list[str]] = {}
    for name, origin in chapters.items():
        if made := difference(origin, present):
            groups.setdefault(made, []).append(name)
    return " ".join(
        f"The results of {', '.join(names)} come from another build, made with {made}."
        for made, names in groups.items()
    )
