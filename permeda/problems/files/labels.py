"""What a label says that its row, column or block holds. A role must match the whole label."""

import re
import unicodedata
from functools import lru_cache

_JOB = (
    r"j|jobs?|task|((work|sales|shop|production|customer) ?)?order|wo|part|product|item|lot|batch|sku"
    r"|auftrag|zadanie|zlecenie|trabajo|tarea|pedido|tarefa|tache|commande|lavoro"
)
_MACHINE = (
    r"m|mc|mach|machines?|stage|station|op|operation|step|work ?cent(er|re)"
    r"|maschine|maquina|maszyna|macchina"
)
_ID = r"(id|no|nr|num|number|name|index|code)"
_COUNT = r"(n|nb|no|nr|num|number|total)( of)? ?"
_SETUP = r"set ?ups?|change ?overs?|ssd|sdst|rust(zeit\w*|en)|przezbrojeni\w+|reglages?|preparacion"


def _phrase(nouns: str) -> str:
    """One of the nouns, among words that do not change what it is: "total processing time"."""
    word = (
        rf"{nouns}|jobs?|order|unit|batch|lot|row|column|grand|processing|work|times?|dates?|days?|hours|min"
        r"|minutes|level|delivery|tardiness|earliness|known|upper|lower|value|of|per|in|the|j|i"
    )
    return rf"(?=(.* )?({nouns})( |$))({word})( ({word}))*"


_ROLES = {
    "release dates": _phrase(
        r"release ?(dates?|times?)?|releases|released( at| on)?|ready|arrivals?|earliest start"
    )
    + r"|r ?j|available( from| at)?|not before|freigabe\w*|(fecha de )?(liberacion|llegada)"
    r"|(date de )?disponibilite|(czas|termin) (dostepnosci|gotowosci)",
    "setup times": _phrase(_SETUP) + r"|setuptimes?",
    "parallel machines": r"(parallel|identical) machines|machines (per|at|in) (each )?stage",
    "several factories": rf"({_COUNT})?(factory|factories)( {_ID})?",
    "other": _phrase(
        r"due|duedates?|deadlines?|weights?|priority|priorities|(sub)?totals?|sum|mean|average|avg|notes?"
        r"|comments?|remarks?|profits?|costs?|prices?|penalty|quantity|qty|makespan|cmax"
    )
    + r"|[dw] ?j|(ship|deliver|due|need|needed|finish) (by|on)|(ship|delivery|order|promised?) date"
    r"|(liefer)?termin|frist|gewicht|prioritat|menge|(fecha de )?entrega|peso|prioridad|cantidad"
    r"|echeance|poids|priorite|quantite|prazo|scadenza|waga|priorytet|срок|交期|納期",
    "job heading": rf"(?!j$)({_JOB})s? ?({_ID}|{_MACHINE})?",
    "machine heading": rf"(?!m$)({_MACHINE}) ?({_ID}|{_JOB})?",
    "heading": rf"{_ID}|unnamed 0|serial( {_ID})?",
    "times": r"p|t|pt|p ?ij|((processing|process|proc) ?)?(times?|durations?)( matrix)?|matrix|minutes|hours"
    r"|zeit|dauer|czas|tiempos?|temps|duree|tempo",
    "job": rf"({_JOB}) ?\d+|(job|task|order) \w+",
    "machine": rf"((processing )?time (on )?)?({_MACHINE}) ?\d+( ?[a-z]\w*)?|(machine|stage|station) \w+",
    "job count": rf"n|{_COUNT}jobs?|jobs? count",
    "machine count": rf"m|stages|{_COUNT}(mach|machines?|stages?)|(machine|stage)s? count",
}
# These change the schedule, so a shop read without them would be another shop.
UNSUPPORTED = ("release dates", "setup times", "parallel machines", "several factories")

# Words that only raise a doubt, wherever they stand in a label. They never drop anything.
_MENTIONS = {
    "release dates": r"release (dates?|times?)",
    "setup times": _SETUP,
    "parallel machines": r"hybrid|parallel machines|(per|each) stage",
    "several factories": r"factories",
}
is_unit = re.compile(r"|[(\[].*[)\]]|units?|s|secs?|seconds|mins?|minutes|h|hrs?|hours|days", re.I).fullmatch


def words(label: str) -> str:
    """The label in plain lower-case words, without accents, punctuation and units in brackets."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", label[:200])
    plain = re.sub(r"[\u0300-\u036f]|[(\[].*?[)\]]", "", unicodedata.normalize("NFKD", spaced).lower())
    return " ".join(re.findall(r"[^\W_]+", plain))


@lru_cache(maxsize=8192)
def role(label: str) -> str:
    """One of the keys of `_ROLES`, or "" for a label that says nothing."""
    plain = words(label)
    if len(plain.split()) > 8:
        return ""
    return next((name for name, pattern in _ROLES.items() if re.fullmatch(pattern, plain)), "")


def is_aside(label: str) -> bool:
    """Whether the label names something that is not a processing time."""
    return role(label) in ("other", *UNSUPPORTED)


def unsupported(label: str) -> str:
    """Which of `UNSUPPORTED` the label names or mentions, if any."""
    if role(label) in UNSUPPORTED:
        return role(label)
    plain = words(label.replace("(", " "))
    found = (kind for kind, pattern in _MENTIONS.items() if re.search(rf"\b({pattern})\d*\b", plain))
    return next(found, "")


def mostly(kind: str, labels: list[str]) -> bool:
    """Whether most labels have a role: one job called "Machine frame" says nothing of the rest."""
    return 2 * sum(role(label) == kind for label in labels) > len(labels)
