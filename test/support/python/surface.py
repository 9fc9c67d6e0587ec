"""Prints every public name of a package with its parameters, as a program finds them: surface.py PACKAGE."""

from __future__ import annotations

import enum
import importlib
import inspect
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

PRIVATE_FILES = {"_utilities", "_runtime", "_release", "_all_modules", "_tables"}


def modules_of(package: str) -> Iterator[ModuleType]:
    root = Path(str(importlib.import_module(package).__file__)).parent
    for file in sorted(root.rglob("*.py")):
        parts = [part for part in file.relative_to(root).with_suffix("").parts if part != "__init__"]
        if not PRIVATE_FILES.intersection(parts) and parts[-2:] != ["config", "vars"]:
            yield importlib.import_module(".".join([package, *parts]))


def parameters_of(function: Any) -> str:
    parameters = inspect.signature(function).parameters.values()
    return str(inspect.Signature([parameter.replace(annotation=parameter.empty) for parameter in parameters]))


def is_public_method(cls: Any, name: str) -> bool:
    if name in ("__init__", "_internal_init", "__await__"):
        return True
    return not name.startswith("_") and not issubclass(cls, dict) and callable(getattr(cls, name))


def class_lines(path: str, cls: Any) -> Iterator[tuple[str, str]]:
    yield path, f"{cls.__module__} {getattr(cls, 'pulumi_type', '')}({cls.__mro__[1].__name__})"
    if issubclass(cls, enum.Enum):
        yield from ((f"{path}.{name}", repr(member.value)) for name, member in cls.__members__.items())
        return
    if hasattr(cls, "__required_keys__"):
        yield from ((f"{path}[{key}]", str(key in cls.__required_keys__)) for key in cls.__annotations__)
        return
    for name, member in vars(cls).items():
        if isinstance(member, property):
            is_deprecated = hasattr(member.fget, "_pulumi_deprecated_callable")
            yield f"{path}.{name}", f"{vars(member.fget)['_pulumi_name']} {member.fset is not None} {is_deprecated}"
        elif isinstance(member, type):
            yield from class_lines(f"{path}.{name}", member)
        elif is_public_method(cls, name):
            yield f"{path}.{name}", parameters_of(getattr(cls, name))


def module_lines(package: str, module: ModuleType) -> Iterator[tuple[str, str]]:
    is_package = hasattr(module, "__path__")
    # A published package has its settings on the class of this module, and `dir` does not list them.
    holder = getattr(module, "_ExportableConfig", object)
    settings = [name for name, member in vars(holder).items() if isinstance(member, property)]
    for name in [*dir(module), *settings] if is_package else module.__all__:
        if name.startswith("_") and is_package:
            continue
        path, member = f"{module.__name__}.{name}", getattr(module, name)
        if isinstance(member, ModuleType):
            if member.__name__.startswith(package) and not member.__name__.endswith("config.vars"):
                yield path, "module"
        elif not callable(member):
            yield path, repr(member)
        elif is_package:
            yield path, f"from {member.__module__}"
        elif isinstance(member, type):
            yield from class_lines(path, member)
        else:
            yield path, parameters_of(member)


if __name__ == "__main__":
    name = sys.argv[1]
    print(json.dumps(dict(line for module in modules_of(name) for line in module_lines(name, module))))
