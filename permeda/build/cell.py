"""A notebook's parameters cell: read without running it, and rewritten with the values of a build."""

import ast
from dataclasses import dataclass
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from permeda.errors import InputError


@dataclass(frozen=True)
class Code:
    """A value that only running the cell can give."""

    text: str

    def __repr__(self) -> str:
        return self.text


def read_values(notebook: NotebookNode) -> dict[str, Any]:
    cell = _find(notebook)
    values = {}
    for line in _assignments(cell.source if cell else ""):
        for target in _targets(line):
            if isinstance(target, ast.Name):
                values[target.id] = _literal(line.value)
            elif isinstance(target, ast.Tuple | ast.List):
                names = [part.id for part in target.elts if isinstance(part, ast.Name)]
                values |= dict.fromkeys(names, Code(ast.unparse(line)))
    return values


def write_values(notebook: NotebookNode, values: dict[str, Any]) -> None:
    """Make the one cell hold `values`, so that the download runs as the build did. Comments stay."""
    present = read_values(notebook)
    changed = {name: new for name, new in values.items() if name not in present or present[name] != new}
    if not changed:
        return
    cell = _find(notebook)
    if cell is None:
        cell = new_code_cell(metadata={"tags": ["parameters"]})
        kinds = [each.cell_type for each in notebook.cells]
        notebook.cells.insert([*kinds, "code"].index("code"), cell)
    for name, value in changed.items():
        cell.source = _with_value(cell.source, name, value)


def _with_value(source: str, name: str, value: Any) -> str:
    for line in reversed(_assignments(source)):
        targets = [ast.unparse(target) for target in _targets(line)]
        if targets == [name] and line.value:
            lines, old = source.encode().splitlines(keepends=True), line.value  # ast counts bytes
            start = len(b"".join(lines[: old.lineno - 1])) + old.col_offset
            end = start + len((ast.get_source_segment(source, old) or "").encode())
            return source.encode()[:start].decode() + repr(value) + source.encode()[end:].decode()
        if any(getattr(node, "id", "") == name for target in _targets(line) for node in ast.walk(target)):
            break  # it shares its line with other names
    return f"{source}\n{name} = {value!r}".lstrip("\n")


def _find(notebook: NotebookNode) -> NotebookNode | None:
    cells = [cell for cell in notebook.cells if "parameters" in cell.metadata.get("tags", [])]
    if len(cells) > 1:
        raise InputError(f"{len(cells)} cells are tagged `parameters`. Merge them into one.")
    return cells[0] if cells else None


def _assignments(source: str) -> list[ast.Assign | ast.AnnAssign]:
    try:
        return [line for line in ast.parse(source).body if isinstance(line, ast.Assign | ast.AnnAssign)]
    except SyntaxError as error:
        raise InputError(f"The parameters cell is not Python: {error}") from error


def _targets(line: ast.Assign | ast.AnnAssign) -> list[ast.expr]:
    return line.targets if isinstance(line, ast.Assign) else [line.target]


def _literal(node: ast.expr | None) -> Any:
    if node is None:
        return None
    try:
        return ast.literal_eval(node)
    except (ValueError, TypeError):
        return Code(ast.unparse(node))
