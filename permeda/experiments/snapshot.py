"""The library's source as it was at `import permeda`, which is the code that this process runs."""

from pathlib import Path

_ROOT = Path(__file__).parent.parent

FILES = {
    ".".join(file.relative_to(_ROOT.parent).with_suffix("").parts).removesuffix(".__init__"): file
    for file in sorted(_ROOT.rglob("*.py"))
    if file.stem.isidentifier() and "chapters" not in file.relative_to(_ROOT).parts
}
SOURCES = {module: file.read_bytes() for module, file in FILES.items()}
