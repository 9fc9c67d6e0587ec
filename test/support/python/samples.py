"""Prints calls of every resource and function, made up from a published package's annotations: samples.py PACKAGE."""

from __future__ import annotations

import collections.abc
import enum
import inspect
import json
import sys
import typing
from collections.abc import Iterator
from typing import Any

import pulumi
from pulumi import _types
from surface import modules_of

DEEPEST = 3
PRIMITIVES = {str: "text", int: 3, float: 1.5, bool: False, Any: {"any_key": ["any"]}}


def path_of(member: Any) -> str:
    return f"{member.__module__}:{member.__name__}"


def fields_of(cls: Any, depth: int, *, is_full: bool) -> dict[str, Any]:
    types, wire_names = _types.input_type_types(cls), _types.input_type_py_to_pulumi_names(cls)
    parameters = list(inspect.signature(cls).parameters.values())
    wanted = [each.name for each in parameters if each.default is each.empty or (is_full and depth < DEEPEST)]
    return {name: sample(types[wire_names[name]], depth + 1, is_full=is_full) for name in wanted}


def sample(hint: Any, depth: int, *, is_full: bool) -> Any:
    """A class is written as its path under the key `$`."""
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin is typing.Literal:
        return arguments[0]
    if origin is typing.Union:
        return sample(arguments[0], depth, is_full=is_full)
    if origin in (collections.abc.Sequence, collections.abc.Mapping):
        items = [sample(arguments[-1], depth, is_full=is_full)] if depth < 2 * DEEPEST else []
        return items if origin is collections.abc.Sequence else dict(zip(["map_Key"], items))
    if hint in PRIMITIVES:
        return PRIMITIVES[hint]
    if issubclass(hint, enum.Enum):
        return {"$": path_of(hint), "value": next(iter(hint)).value}
    if _types.is_input_type(hint):
        return {"$": path_of(hint), **fields_of(hint, depth, is_full=is_full)} if depth < 3 * DEEPEST else None
    if hint is pulumi.Archive:
        return {"$": "pulumi:AssetArchive", "assets": {}}
    return {"$": "pulumi:StringAsset", "text": "text"} if hint is pulumi.Asset else "id"


def calls_in(module: Any) -> Iterator[dict[str, Any]]:
    members = [getattr(module, name) for name in module.__all__]
    for member in members:
        if isinstance(member, type) and issubclass(member, pulumi.Resource):
            [args] = [other for other in members if other is not member]
            for is_full in (False, True):
                yield {
                    "resource": path_of(member),
                    "args": path_of(args),
                    "inputs": fields_of(args, 0, is_full=is_full),
                }
        elif inspect.isfunction(member) and not member.__name__.endswith("_output"):
            hints = typing.get_type_hints(member, localns={"Output": pulumi.Output, "T": type(None)})
            names = [name for name in hints if name not in ("opts", "return")]
            yield {
                "function": path_of(member),
                "inputs": {name: sample(hints[name], 1, is_full=True) for name in names},
            }


if __name__ == "__main__":
    files = [module for module in modules_of(sys.argv[1]) if not hasattr(module, "__path__")]
    print(json.dumps([call for module in files for call in calls_in(module)]))
