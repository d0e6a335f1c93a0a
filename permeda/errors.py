"""The errors that a user can mend."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """Something the user gave is wrong. The message names the cause."""


def unknown(kind: str, name: object, valid: Iterable[str]) -> InputError:
    """The error for a name that does not exist, with the nearest one that does."""
    spellings = {choice.lower(): choice for choice in valid}
    nearest = get_close_matches(str(name).lower(), spellings, n=1, cutoff=0)
    hint = f" Did you mean '{spellings[nearest[0]]}'?" if nearest else ""
    return InputError(f"Unknown {kind} '{name}'.{hint}")
