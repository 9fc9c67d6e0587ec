"""Prints the types that a checker reads in a package, in a form that ignores their spelling: annotations.py FOLDER."""

from __future__ import annotations

import ast
import json
import sys
from collections.abc import Iterator
from pathlib import Path


def choices(node: ast.expr, aliases: dict[str, str]) -> set[str]:
    """The members of a union. `Input` counts as one of them."""
    if isinstance(node, ast.Constant):
        return choices(ast.parse(node.value, mode="eval").body, aliases) if node.value else {"None"}
    if isinstance(node, ast.BinOp):
        return choices(node.left, aliases) | choices(node.right, aliases)
    if isinstance(node, ast.Tuple):
        return set().union(*(choices(item, aliases) for item in node.elts))
    if not isinstance(node, ast.Subscript):
        name = ast.unparse(node).rpartition(".")[2]
        return {aliases.get(name, name)}
    [outer] = choices(node.value, aliases)
    if outer == "Literal":
        return {f"Literal[{ast.unparse(node.slice)}]"}
    inner = choices(
        node.slice.elts[1] if outer == "Mapping" and isinstance(node.slice, ast.Tuple) else node.slice, aliases
    )
    beside = {
        "Union": set(),
        "Final": set(),
        "NotRequired": set(),
        "Optional": {"None"},
        "Input": {"Input"},
        "InputType": {"Mapping[Any]"},
    }
    return inner | beside[outer] if outer in beside else {f"{outer}[{' | '.join(sorted(inner))}]"}


def annotations_in(path: str, body: list[ast.stmt]) -> Iterator[tuple[str, ast.expr]]:
    for node in body:
        if isinstance(node, ast.If):
            yield from annotations_in(path, node.body)
        elif isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
            yield from annotations_in(f"{path}.{node.name}", node.body)
        elif isinstance(node, ast.AnnAssign) and not ast.unparse(node.annotation).endswith("TypeAlias"):
            yield f"{path}.{ast.unparse(node.target)}", node.annotation
        elif isinstance(node, ast.FunctionDef) and (node.name == "__init__" or not node.name.startswith("_")):
            if node.returns and node.name != "__init__":
                yield f"{path}.{node.name}", node.returns
            for parameter in [*node.args.args, *node.args.kwonlyargs]:
                if parameter.annotation:
                    yield f"{path}.{node.name}({parameter.arg})", parameter.annotation


def file_lines(root: Path, file: Path) -> Iterator[tuple[str, str]]:
    tree = ast.parse(file.read_text())
    imported = [alias for node in tree.body if isinstance(node, ast.ImportFrom) for alias in node.names]
    aliases = {alias.asname: alias.name for alias in imported if alias.asname}
    for path, annotation in annotations_in(str(file.relative_to(root).with_suffix("")), tree.body):
        yield path, " | ".join(sorted(choices(annotation, aliases)))


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    skipped = {"__init__.py", "_utilities.py", "_release.py", "_runtime", "vars.py"}
    sources = [file for file in folder.rglob("*.py") if not skipped.intersection(file.parts)]
    files = [file.with_suffix(".pyi") if file.with_suffix(".pyi").exists() else file for file in sources]
    print(json.dumps(dict(line for file in files for line in file_lines(folder, file))))
