"""YAML as plain data, with numbers as people mean them."""

import re
from pathlib import Path
from typing import Any, ClassVar

import yaml

from permeda.errors import InputError

MAX_YAML_BYTES = 1_000_000


class Loader(yaml.SafeLoader):
    """Numbers as people mean them. PyYAML's own rules read `1e-3` as text and `30:30:40` as 109840."""

    yaml_implicit_resolvers: ClassVar = {  # type: ignore[misc]
        first: [(tag, rule) for tag, rule in rules if not tag.endswith((":int", ":float", ":timestamp"))]
        for first, rules in yaml.SafeLoader.yaml_implicit_resolvers.items()
    }


Loader.add_implicit_resolver("!int", re.compile(r"[-+]?\d+(_\d+)*$"), list("-+0123456789"))
Loader.add_implicit_resolver("!float", re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$"), None)
Loader.add_constructor("!int", lambda _, node: int(node.value))
Loader.add_constructor("!float", lambda _, node: float(node.value))


def parse_yaml(text: str | bytes, origin: object) -> Any:
    """Plain data only: a tag that would run code is an error."""
    try:
        return yaml.load(text, Loader)
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise InputError(f"{origin} is not plain YAML: {' '.join(str(error).split())}") from error


def read_mapping(path: Path) -> dict[str, Any]:
    if not path.is_file():
        raise InputError(f"{path} is missing.")
    if path.stat().st_size > MAX_YAML_BYTES:
        raise InputError(f"{path} is too large: the limit is {MAX_YAML_BYTES:,} bytes.")
    content = parse_yaml(path.read_bytes(), path)
    if not isinstance(content, dict):
        raise InputError(f"{path} must hold `name: value` lines.")
    return content
