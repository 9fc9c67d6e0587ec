"""One row of a table: a property, its type and its rules."""

from __future__ import annotations

import contextlib
import functools
import importlib
import os
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Union

Constant = Union[bool, int, float, str]

_ROOT = __name__.rsplit(".", 2)[0]
# The spellings that providers accept.
_TRUTH = {
    **dict.fromkeys(["1", "t", "T", "true", "True", "TRUE"], True),
    **dict.fromkeys(["0", "f", "F", "false", "False", "FALSE"], False),
}


class Field(NamedTuple):
    name: str
    """In Python."""
    wire: str
    """In the schema."""
    type: Any = None
    """A primitive, the path of a class, `[item]`, `{str: item}`, a tuple for a union, or None for any value."""
    required: bool = False
    const: Constant | None = None
    default: Constant | None = None
    environment: Sequence[str] = ()
    """Variables that are tried in order, before `default`."""
    parse: Any = str
    """The primitive that a variable or a setting is read as."""
    secret: bool = False
    walk: bool = False
    """The value can hold secrets or unions, which Pulumi's runtime does not find by itself."""
    json: bool = False
    """A provider's setting that travels as JSON text."""
    deprecated: str | None = None
    alias: str | None = None
    """The name of the parameter, where the function has its own by this field's name."""

    @property
    def parameter(self) -> str:
        return self.alias or self.name

    @property
    def has_default(self) -> bool:
        return self.default is not None or bool(self.environment)

    def or_default(self, given: Any) -> Any:
        if given is not None or not self.has_default:
            return given
        text = next((os.environ[name] for name in self.environment if name in os.environ), None)
        if text is None or (text == "" and self.default is not None):
            return self.default
        if self.parse is bool:
            return _TRUTH.get(text, self.default)
        with contextlib.suppress(ValueError):
            return self.parse(text)
        return self.default


@functools.cache
def find(path: str) -> Any:
    """The class at a dotted path. A leading dot stands for this package."""
    module, _, name = path.rpartition(".")
    if path.startswith("."):
        return getattr(importlib.import_module(_ROOT + module), name)
    try:
        return getattr(importlib.import_module(module), name)
    except (ModuleNotFoundError, AttributeError):
        # A program need not install a package whose types it does not use.
        return Any


def list_of(item: Any) -> Any:
    return Sequence[item]


def map_of(item: Any) -> Any:
    return Mapping[str, item]


def hint_of(field_type: Any) -> Any:
    """The annotation that Pulumi's runtime reads. It is text where it names a class, which delays making that class."""
    if field_type is None or isinstance(field_type, tuple):
        return Any
    if isinstance(field_type, str):
        return f"_runtime.find({field_type!r})"
    if isinstance(field_type, list):
        container, item = list_of, hint_of(field_type[0])
    elif isinstance(field_type, dict):
        container, item = map_of, hint_of(field_type[str])
    else:
        return field_type
    return f"_runtime.{container.__name__}({item})" if isinstance(item, str) else container(item)


def fields_of(cls: Any) -> Sequence[Field] | None:
    """None for a class that was not made from a table."""
    fields: Sequence[Field] | None = getattr(cls, "_purlin_fields", None)
    return fields
