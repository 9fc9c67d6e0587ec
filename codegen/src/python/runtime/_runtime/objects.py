"""The classes of inputs, outputs, results and enums."""

from __future__ import annotations

import enum
import types
import typing
import warnings
from collections.abc import Callable, Generator, Mapping, Sequence
from functools import partial
from typing import Any

import pulumi

from .fields import Constant, Field, hint_of
from .modules import make_lazy
from .signatures import SELF, bind, keyword, optional, sign


def property_of(field: Field, *, is_writable: bool = False) -> property:
    """Pulumi's runtime finds a field's wire name and type on its getter."""

    def getter(self: Any) -> Any:
        return pulumi.get(self, field.name)

    def setter(self: Any, value: Any) -> None:
        pulumi.set(self, field.name, value)

    getter.__name__ = field.name
    getter.__annotations__ = {} if field.type is None else {"return": hint_of(field.type)}
    read = pulumi.deprecated(field.deprecated)(getter) if field.deprecated else getter
    return property(pulumi.getter(name=field.wire)(read), setter if is_writable else None)


def new_class(module: str, qualified_name: str, base: type, members: Mapping[str, Any]) -> Any:
    namespace = {"__module__": module, "__qualname__": qualified_name, **members}
    return type(qualified_name.rpartition(".")[2], (base,), namespace)


def _constructor(module: str, name: str, fields: Sequence[Field], *, warns: bool) -> Callable[..., None]:
    def __init__(*args: Any, **kwargs: Any) -> None:
        given = bind(__init__, args, kwargs)
        for field in fields:
            value = given.get(field.name)
            if warns and field.deprecated and value is not None:
                warnings.warn(field.deprecated, DeprecationWarning, stacklevel=2)
                pulumi.log.warn(f"{field.name} is deprecated: {field.deprecated}")
            value = field.or_default(value)
            if field.required or value is not None:
                pulumi.set(given[SELF.name], field.name, value if field.const is None else field.const)

    parameters = [keyword(field.name, field.required and not field.has_default) for field in fields]
    sign(__init__, module, f"{name}.__init__", [SELF, *parameters])
    return __init__


def _required_first(fields: Sequence[Field]) -> list[Field]:
    return sorted(fields, key=lambda field: not field.required)


def input_class(module: str, name: str, table: Sequence[Field]) -> Any:
    fields = _required_first(table)
    members = {
        "_purlin_fields": fields,
        "__init__": _constructor(module, name, fields, warns=True),
        **{field.name: property_of(field, is_writable=True) for field in fields},
    }
    return pulumi.input_type(new_class(module, name, object, members))


def _dict_class(module: str, name: str, fields: Sequence[Field]) -> Any:
    typed_dict: Any = typing.TypedDict
    bases = (
        typed_dict(name, {field.name: Any for field in fields if field.required}),
        typed_dict(name, {field.name: Any for field in fields if not field.required}, total=False),
    )
    return types.new_class(name, bases, exec_body=lambda namespace: namespace.update(__module__=module))


def _key_readers(name: str, fields: Sequence[Field]) -> dict[str, Any]:
    """An output is a dict by Python's names. Asking for a schema's name would otherwise give None in silence."""
    suggestions = {field.wire: field.name for field in fields if field.wire != field.name}

    def warn(key: str) -> None:
        if key in suggestions:
            pulumi.log.warn(f"{name} has no key '{key}'. Read its property '{suggestions[key]}'.")

    def get(self: dict[str, Any], key: str, default: Any = None) -> Any:
        warn(key)
        return dict.get(self, key, default)

    def missing(_self: dict[str, Any], key: str) -> Any:
        warn(key)
        raise KeyError(key)

    return {"get": get, "__missing__": missing} if suggestions else {}


def _output_class(module: str, name: str, table: Sequence[Field]) -> Any:
    fields = _required_first(table)
    members = {
        "_purlin_fields": fields,
        "__init__": _constructor(module, name, fields, warns=False),
        **_key_readers(name, fields),
        **{field.name: property_of(field) for field in fields},
    }
    return pulumi.output_type(new_class(module, name, dict, members))


def result_class(module: str, name: str, fields: Sequence[Field]) -> Any:
    def __init__(*args: Any, **kwargs: Any) -> None:
        given = bind(__init__, args, kwargs)
        for field in fields:
            pulumi.set(given[SELF.name], field.name, given.get(field.name))

    sign(__init__, module, f"{name}.__init__", [SELF, *(optional(field.name) for field in fields)])
    members = {"_purlin_fields": fields, "__init__": __init__, **{field.name: property_of(field) for field in fields}}
    return pulumi.output_type(new_class(module, name, object, members))


def awaitable_class(module: str, name: str, result: Any) -> Any:
    def __await__(self: Any) -> Generator[Any, None, Any]:
        yield from ()
        return result(**vars(self))

    return new_class(module, name, result, {"__await__": __await__})


def _enum_class(module: str, name: str, token: str, primitive: type, values: Mapping[str, Constant]) -> Any:
    # No class can extend bool, so those members are plain constants.
    if primitive is bool:
        return pulumi.type_token(token)(new_class(module, name, object, values))
    make_enum: Any = enum.Enum
    return pulumi.type_token(token)(make_enum(name, dict(values), module=module, type=primitive))


def define_inputs(module: str, tables: Mapping[str, Sequence[Field]], dicts: Mapping[str, str]) -> None:
    """`dicts` names the class whose fields each TypedDict has."""
    makers = {name: partial(input_class, module, name, fields) for name, fields in tables.items()}
    makers.update({name: partial(_dict_class, module, name, tables[owner]) for name, owner in dicts.items()})
    make_lazy(module, makers)


def define_outputs(module: str, tables: Mapping[str, Sequence[Field]]) -> None:
    make_lazy(module, {name: partial(_output_class, module, name, fields) for name, fields in tables.items()})


def define_enums(module: str, tables: Mapping[str, tuple[str, type, Mapping[str, Constant]]]) -> None:
    """Each enum has its token, its primitive and its members."""
    make_lazy(module, {name: partial(_enum_class, module, name, *table) for name, table in tables.items()})
