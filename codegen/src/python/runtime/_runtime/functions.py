"""A provider's functions, and the methods of its resources."""

from __future__ import annotations

import asyncio
import sys
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import pulumi
from pulumi.runtime.rpc import translate_output_properties
from pulumi.runtime.sync_await import _sync_await

from .. import _utilities
from .fields import Field, hint_of
from .objects import awaitable_class, result_class
from .signatures import SELF, bind, keyword, optional, sign
from .values import Walk, holds_secret, prepare_field


class Function(NamedTuple):
    token: str
    name: str | None = None
    """Of the plain form, or of the method."""
    output_name: str | None = None
    inputs: Sequence[Field] = ()
    result_name: str | None = None
    awaitable_name: str | None = None
    outputs: Sequence[Field] = ()
    single: bool = False
    """The result is no object, and travels as the only field of one."""
    single_type: Any = None
    lifted: str | None = None
    """The field that a method gives in place of its result."""
    plain: bool = False
    """A method waits for its result."""
    secret: bool = False
    """The result can hold a field that the schema calls secret."""
    deprecated: str | None = None


def _arguments(function: Function, given: Mapping[str, Any], *, marks_secrets: bool = False) -> dict[str, Any]:
    if function.deprecated:
        pulumi.log.warn(f"{function.name or function.output_name} is deprecated: {function.deprecated}")
    walk = Walk(marks_secrets, renames_keys=True)
    return {field.wire: prepare_field(field, given.get(field.parameter), walk) for field in function.inputs}


def _single_value(function: Function, fields: Mapping[str, Any] | None) -> Any:
    value = next(iter((fields or {}).values()), None)
    # The wire has no integers.
    return translate_output_properties(value, lambda key: key, hint_of(function.single_type))


def _finish(function: Function, result: pulumi.Output[Any]) -> pulumi.Output[Any]:
    if function.single:
        single = result.apply(lambda fields: _single_value(function, fields))
        return pulumi.Output.secret(single) if function.secret else single
    if function.secret:
        return result.apply(lambda value: pulumi.Output.secret(value) if holds_secret(value) else value)
    return result


def _plain_form(function: Function, result: Any, awaitable: Any) -> Callable[..., Any]:
    def invoke(*args: Any, **kwargs: Any) -> Any:
        given = bind(invoke, args, kwargs)
        inputs = _arguments(function, given)
        opts = pulumi.InvokeOptions.merge(_utilities.get_invoke_opts_defaults(), given.get("opts"))
        value = pulumi.runtime.invoke(function.token, inputs, opts, result, _utilities.get_package()).value
        if function.single:
            return _single_value(function, value)
        if awaitable is None:
            return None
        return awaitable() if value is None else awaitable(**vars(value))

    return invoke


def _output_form(function: Function, result: Any) -> Callable[..., Any]:
    def invoke(*args: Any, **kwargs: Any) -> Any:
        given = bind(invoke, args, kwargs)
        inputs = _arguments(function, given)
        opts = pulumi.InvokeOutputOptions.merge(_utilities.get_invoke_opts_defaults(), given.get("opts"))
        return _finish(
            function, pulumi.runtime.invoke_output(function.token, inputs, opts, result, _utilities.get_package())
        )

    return invoke


def define_function(module: str, function: Function) -> None:
    members: dict[str, Any] = {}
    result = awaitable = None
    if function.result_name and function.awaitable_name:
        result = members[function.result_name] = result_class(module, function.result_name, function.outputs)
        awaitable = members[function.awaitable_name] = awaitable_class(module, function.awaitable_name, result)
    parameters = [*(optional(field.parameter) for field in function.inputs), optional("opts")]
    forms = [
        (function.name, _plain_form(function, result, awaitable)),
        (function.output_name, _output_form(function, result)),
    ]
    for name, form in forms:
        if name:
            sign(form, module, name, parameters)
            form.__doc__ = sys.modules[module].__doc__
            members[name] = form
    vars(sys.modules[module]).update(members, __all__=list(members))


async def _known_value(function: Function, result: pulumi.Output[Any]) -> Any:
    value, is_known, is_secret = await asyncio.gather(result.future(), result.is_known(), result.is_secret())
    if is_known and not is_secret:
        return value
    fault = "a secret" if is_known else "an unknown"
    raise AssertionError(f"The plain method {function.token} returned {fault} value. This is a fault of its provider.")


def method_members(module: str, owner: str, function: Function) -> dict[str, Any]:
    """The method and the class of its result, by name."""
    members: dict[str, Any] = {}
    result_type = None
    if function.result_name:
        result_type = result_class(module, f"{owner}.{function.result_name}", function.outputs)
        members[function.result_name] = result_type

    def call(*args: Any, **kwargs: Any) -> Any:
        given = bind(call, args, kwargs)
        resource = given[SELF.name]
        # A plain result cannot be secret, as one that is made from a secret would be.
        inputs = {"__self__": resource, **_arguments(function, given, marks_secrets=not function.plain)}
        called = pulumi.runtime.call(function.token, inputs, resource, result_type, _utilities.get_package())
        if result_type is None and not function.single:
            return None
        result = _finish(function, called)
        lifted = function.lifted
        if lifted:
            result = result.apply(lambda value: pulumi.get(value, lifted))
        return _sync_await(asyncio.ensure_future(_known_value(function, result))) if function.plain else result

    inputs = sorted(function.inputs, key=lambda field: not field.required)
    sign(call, module, f"{owner}.{function.name}", [SELF, *(keyword(field.name, field.required) for field in inputs)])
    return {**members, call.__name__: call}
