"""What a summary chapter reads from the other chapters, with whatever another build made marked as such."""

import json
import os
from pathlib import Path

import pandas as pd

from permeda.analysis.study import AGREEMENT
from permeda.experiments.library import code_fingerprint
from permeda.report import origins, records
from permeda.report.escaping import myst
from permeda.study import Study

PAIRS = ["objective", "instance", "method", "metric", "value", "low", "high", "min", "max", "reported"]


class Reader:
    """Reads the build that is under way. By hand, it reads the last build of the same study."""

    def __init__(self, study: Study) -> None:
        self.built, self.origin = _find_build(study)

    def findings(self) -> dict[str, dict[str, str]]:
        """Every chapter's findings, by chapter and key. Those of another build end by saying so."""
        found = {}
        for page, record in records.read_records(self.built).items():
            mark = origins.mark(record.get("origin", {}), self.origin)
            ending = f" *({myst(mark)})*" if mark else ""
            found[page] = {key: text + ending for key, text in record["findings"].items()}
        return found

    def replications(self) -> pd.DataFrame:
        """A row for each table that any chapter made with `reported`."""
        return self._collect("about", ["matches", "differences", "suffix", "seeds"])

    def agreements(self) -> pd.DataFrame:
        """A row for each objective of those that follow the study's protocol."""
        return self._collect("agreement", AGREEMENT)

    def pairs(self) -> pd.DataFrame:
        """A row for each of their values that the study also printed."""
        return self._collect("pairs", [*PAIRS, "within"]).astype(
            {**dict.fromkeys(PAIRS[4:], float), "within": "boolean"}
        )

    def _collect(self, part: str, columns: list[str]) -> pd.DataFrame:
        """One part of every replication. `other_build` is empty, or says what another build was made with."""
        found = [
            {"table": entry["table"], "id": id, "page": page, "label": f"table-{id}", **row}
            | {"other_build": origins.difference(record.get("origin", {}), self.origin)}
            for page, record in records.read_records(self.built).items()
            for id, entry in record["replications"].items()
            for row in entry[part]
        ]
        return pd.DataFrame(found, columns=["table", "id", "page", "label", *columns, "other_build"])


def _find_build(study: Study) -> tuple[Path, origins.Origin]:
    """The folder to read, and the origin that its chapters are held against."""
    if "PERMEDA_ORIGIN" in os.environ:
        return Path(os.environ["PERMEDA_OUT"]), json.loads(os.environ["PERMEDA_ORIGIN"])
    overrides = [f"{key}={value}" for key, value in study.changes.items()]
    own = {"preset": study.preset, "overrides": overrides, "digest": study.digest, "code": code_fingerprint()}
    if "PERMEDA_OUT" in os.environ:
        return Path(os.environ["PERMEDA_OUT"]), own
    # A notebook may be open in a build's notebooks/ folder.
    for file in [
        *Path.cwd().parent.glob("manifest.json"),
        *sorted(study.home.glob("outputs/*/manifest.json")),
    ]:
        manifest = json.loads(file.read_bytes())
        if (manifest.get("preset"), manifest.get("digest")) == (study.preset, study.digest):
            return file.parent, {key: manifest[key] for key in origins.KEYS}
    return study.home / "outputs" / study.preset, own
