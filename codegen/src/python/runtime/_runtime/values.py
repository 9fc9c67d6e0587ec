"""Walks a value beside its type, to mark secrets and to give keys their wire names."""

from __future__ import annotations

import copy
import inspect
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import pulumi

from .fields import Field, fields_of, find


class Walk(NamedTuple):
    marks_secrets: bool
    renames_keys: bool
    """Pulumi's runtime renames them itself in a resource's inputs, except inside a union."""


def _is_list(value: Any) -> bool:
    return isinstance(value, Sequence) and not isinstance(value, (str, bytes, bytearray))


def _entries(value: Mapping[str, Any]) -> list[tuple[str, Any]]:
    # An output's property may hide the method `items`.
    return [(key, value[key]) for key in value]


def _by_key(fields: Sequence[Field]) -> dict[str, Field]:
    return {key: field for field in fields for key in (field.wire, field.name)}


def _prepare_dict(fields: Sequence[Field], value: Mapping[str, Any], walk: Walk) -> dict[str, Any]:
    by_key = _by_key(fields)
    prepared: dict[str, Any] = {}
    for key, item in _entries(value):
        field = by_key.get(key)
        if field is None:
            prepared[key] = item
        else:
            prepared[field.wire if walk.renames_keys else key] = prepare_field(field, item, walk)
    return prepared


def _prepare_instance(fields: Sequence[Field], value: Any, walk: Walk) -> Any:
    prepared = copy.copy(value)
    for field in fields:
        if field.name in vars(value):
            vars(prepared)[field.name] = prepare_field(field, vars(value)[field.name], walk)
    return prepared


def _has_shape(member: Any, value: Mapping[str, Any]) -> bool:
    fields = fields_of(find(member)) or ()
    by_key = _by_key(fields)
    given = {by_key[key].name: item for key, item in _entries(value) if key in by_key}
    has_required = all(field.name in given for field in fields if field.required and not field.has_default)
    tags = [(field.const, given[field.name]) for field in fields if field.const is not None and field.name in given]
    is_other = any(isinstance(tag, (str, int, float)) and tag != const for const, tag in tags)
    return has_required and not is_other and all(key in by_key for key in value)


def _is_pending(value: Any) -> bool:
    return isinstance(value, pulumi.Output) or inspect.isawaitable(value)


def _fits(value_type: Any, value: Any) -> bool:
    if value_type is None or value is None or isinstance(value_type, tuple) or _is_pending(value):
        return True
    if isinstance(value_type, list):
        return _is_list(value) and all(_fits(value_type[0], item) for item in value)
    if isinstance(value_type, dict):
        return isinstance(value, Mapping) and all(_fits(value_type[str], item) for _, item in _entries(value))
    if isinstance(value_type, str):
        return _has_shape(value_type, value) if isinstance(value, Mapping) else fields_of(type(value)) is not None
    if value_type in (int, float):
        return isinstance(value, (int, float)) and not isinstance(value, bool)
    return isinstance(value, value_type)


def _members_for(members: tuple[Any, ...], value: Any) -> list[Any]:
    """Where several members fit, a field is secret if it is so in any of them."""
    if _is_list(value):
        return [member for member in members if isinstance(member, list)]
    if not isinstance(value, Mapping):
        return []
    objects = [member for member in members if isinstance(member, str)]
    maps = [member for member in members if isinstance(member, dict)]
    return [member for member in objects + maps if _fits(member, value)] or maps or objects


def _prepare_union(members: tuple[Any, ...], value: Any, walk: Walk) -> Any:
    """As in Pulumi, a dictionary that can be a map keeps its keys, even if an object has fields of those names."""
    chosen = _members_for(members, value)
    can_be_map = any(isinstance(member, dict) for member in chosen)
    for member in chosen:
        value = prepare(member, value, walk._replace(renames_keys=not (can_be_map and isinstance(member, str))))
    return value


def prepare(value_type: Any, value: Any, walk: Walk) -> Any:
    """It waits only for the parts that are not known yet."""
    if value_type is None or value is None or isinstance(value, (str, int, float)):
        return value
    if _is_pending(value):
        later: pulumi.Output[Any] = pulumi.Output.from_input(value)
        return later.apply(lambda known: pulumi.Output.from_input(prepare(value_type, known, walk)))
    own_fields = fields_of(type(value))
    if own_fields is not None and not isinstance(value, dict):
        return _prepare_instance(own_fields, value, walk)
    if isinstance(value_type, tuple):
        return _prepare_union(value_type, value, walk)
    if isinstance(value_type, list) and _is_list(value):
        return [prepare(value_type[0], item, walk) for item in value]
    if isinstance(value_type, dict) and isinstance(value, Mapping):
        return {key: prepare(value_type[str], item, walk) for key, item in _entries(value)}
    if isinstance(value_type, str) and isinstance(value, Mapping):
        return _prepare_dict(fields_of(find(value_type)) or (), value, walk)
    return value


def prepare_field(field: Field, given: Any, walk: Walk) -> Any:
    value = prepare(field.type, given, walk) if field.walk or walk.renames_keys else given
    return pulumi.Output.secret(value) if field.secret and walk.marks_secrets and value is not None else value


def holds_secret(value: Any) -> bool:
    """Whether a result has a value in a field that the schema calls secret."""
    fields = fields_of(type(value))
    if fields is not None:
        items = [(field, pulumi.get(value, field.name)) for field in fields]
        return any(field.secret or holds_secret(item) for field, item in items if item is not None)
    if isinstance(value, Mapping):
        return any(holds_secret(item) for _, item in _entries(value))
    return _is_list(value) and any(holds_secret(item) for item in value)
