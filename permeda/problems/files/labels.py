"""What the label of a row or column says that it holds."""

import re
import unicodedata

_JOB = r"j|jobs?|task|order|part|product|item|lot|batch"
_MACHINE = r"m|mc|mach|machines?|maschine|m[aá]quina|stage|station|op|operation"
_ID = r"(id|no|nr|num|number|name|index|code)"
_ROLES = {
    "other": r"(.* )?(due|duedate|deadline|weights?|priority|total|sum|mean|average|notes?|comments?|remarks?"
    r"|profit|cost|price|penalty|quantity|qty|date|releasedate|releasetime)( .*)?"
    r"|(job )?(release|ready|arrival)( time)?|[dwr] ?j",
    "job heading": rf"(?!j$)({_JOB}) ?({_ID}|{_MACHINE})?",
    "machine heading": rf"(?!m$)({_MACHINE}) ?({_ID}|{_JOB})?",
    "heading": rf"{_ID}|unnamed 0",
    "job": rf"({_JOB}) ?\d+|(job|task|order) \w+",
    "machine": rf"((processing )?time (on )?)?({_MACHINE}) ?\d+( \w+)?|(machine|stage|station) \w+",
}
is_unit = re.compile(r"|[(\[].*[)\]]|units?|s|secs?|seconds|mins?|minutes|h|hrs?|hours|days", re.I).fullmatch


def role(label: str) -> str:
    """One of the keys of `_ROLES`, or "" for a label that says nothing."""
    plain = unicodedata.normalize("NFKC", label).lower()
    words = " ".join(re.findall(r"[^\W_]+", re.sub(r"[(\[].*?[)\]]", "", plain)))
    return next((name for name, pattern in _ROLES.items() if re.fullmatch(pattern, words)), "")
