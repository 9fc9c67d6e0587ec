"""Modules that make each member when it is first asked for."""

from __future__ import annotations

import importlib
import sys
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from types import ModuleType
from typing import Any, cast

import pulumi

from .. import _release
from .fields import Field


class LazyModule(ModuleType):
    _makers: dict[str, Callable[[], Any]]
    _settings: dict[str, Field]
    _members: set[str]

    def __getattr__(self, name: str) -> Any:
        if name in self._settings:
            return _read_setting(self._settings[name])
        if name not in self._makers:
            raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")
        # Two threads that ask at once get one class.
        return vars(self).setdefault(name, self._makers[name]())

    def __setattr__(self, name: str, value: Any) -> None:
        # Importing the file `get_shelf` sets that name on its package, which would hide the function `get_shelf`.
        is_file = isinstance(value, ModuleType) and (name in self._members or name in self._settings)
        if not is_file:
            super().__setattr__(name, value)

    def __dir__(self) -> list[str]:
        return sorted({*vars(self), *self._makers, *self._settings})


def _read_setting(field: Field) -> Any:
    """Read each time, because config differs between the stacks of one process."""
    config = pulumi.Config(_release.NAME)
    readers: dict[type, Callable[[str], Any]] = {
        str: config.get,
        bool: config.get_bool,
        int: config.get_int,
        float: config.get_float,
    }
    return field.or_default(readers[field.parse](field.wire))


def make_lazy(name: str, makers: Mapping[str, Callable[[], Any]]) -> LazyModule:
    module = sys.modules[name]
    vars(module).update(_makers=dict(makers), _settings={}, _members=set(), __all__=list(makers))
    module.__class__ = LazyModule
    return cast(LazyModule, module)


def _import_member(file: str, name: str) -> Any:
    return getattr(importlib.import_module(file), name)


def define_package(name: str, files: Mapping[str, Sequence[str]]) -> None:
    """`files` has each file and folder of the package, with the names that the package exports from it."""
    makers: dict[str, Callable[[], Any]] = {file: partial(importlib.import_module, f"{name}.{file}") for file in files}
    members = {member: partial(_import_member, f"{name}.{file}", member) for file in files for member in files[file]}
    package = make_lazy(name, {**makers, **members})
    package._members.update(members)
    vars(package)["__all__"] = [*(file for file in makers if not file.startswith("_")), *members]


def define_settings(name: str, fields: Sequence[Field]) -> None:
    cast(LazyModule, sys.modules[name])._settings.update({field.name: field for field in fields})
