"""Gives a function that takes `*args, **kwargs` the parameters of its table."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from inspect import Parameter, Signature
from typing import Any


def required(name: str) -> Parameter:
    return Parameter(name, Parameter.POSITIONAL_OR_KEYWORD)


def optional(name: str) -> Parameter:
    return Parameter(name, Parameter.POSITIONAL_OR_KEYWORD, default=None)


def keyword(name: str, is_required: bool) -> Parameter:
    return Parameter(name, Parameter.KEYWORD_ONLY, default=Parameter.empty if is_required else None)


SELF = required("__self__")


def sign(function: Any, module: str, qualified_name: str, parameters: Iterable[Parameter]) -> None:
    function.__module__ = module
    function.__qualname__ = qualified_name
    function.__name__ = qualified_name.rpartition(".")[2]
    function.__annotations__ = {}
    function.__signature__ = Signature(list(parameters))


def bind(function: Callable[..., Any], args: Sequence[Any], kwargs: Mapping[str, Any]) -> dict[str, Any]:
    """The arguments that a signed function was given, by name."""
    signature: Signature = vars(function)["__signature__"]
    try:
        return signature.bind(*args, **kwargs).arguments
    except TypeError as error:
        raise TypeError(f"{function.__qualname__}() {error}") from None
