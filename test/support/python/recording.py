"""Mocks that keep what a package sends to the engine."""

from __future__ import annotations

import enum
from collections.abc import Callable
from typing import Any

import pulumi
from google.protobuf.json_format import MessageToDict
from pulumi.runtime.mocks import MockMonitor
from pulumi.runtime.proto.provider_pb2 import CallResponse
from pulumi.runtime.stack import wait_for_rpcs
from pulumi.runtime.sync_await import _sync_await

REQUEST_FIELDS = """type object properties args id custom remote version pluginDownloadURL aliases
    additionalSecretOutputs replaceOnChanges""".split()  # noqa: SIM905


class Recorder(MockMonitor, pulumi.runtime.Mocks):
    def __init__(self) -> None:
        super().__init__(self)
        self.requests: dict[str, Any] = {}
        """By a resource's name, or a function's token."""
        self.answer: dict[str, Any] = {}
        pulumi.runtime.set_mocks(self, preview=False, monitor=self)
        # The stack's own registration would race with the first call.
        _sync_await(wait_for_rpcs())
        self.requests.clear()

    def new_resource(self, args: pulumi.runtime.MockResourceArgs) -> Any:
        return f"{args.name}-id", self.answer

    def call(self, args: pulumi.runtime.MockCallArgs) -> Any:
        return self.answer

    def _keep(self, key: str, request: Any) -> None:
        self.requests[key] = {name: value for name, value in MessageToDict(request).items() if name in REQUEST_FIELDS}

    def RegisterResource(self, request: Any) -> Any:
        self._keep(request.name, request)
        return super().RegisterResource(request)

    def ReadResource(self, request: Any) -> Any:
        self._keep(request.name, request)
        return super().ReadResource(request)

    def Invoke(self, request: Any) -> Any:
        self._keep(request.tok, request)
        return super().Invoke(request)

    def Call(self, request: Any) -> Any:
        self._keep(request.tok, request)
        return CallResponse()

    def sent(self, key: str, act: Callable[[], Any]) -> Any:
        act()
        _sync_await(wait_for_rpcs())
        return self.requests.pop(key)


def settled(output: pulumi.Output[Any]) -> Any:
    return _sync_await(output.future())


def is_secret(output: pulumi.Output[Any]) -> bool:
    return bool(_sync_await(output.is_secret()))


def shown(value: Any) -> Any:
    """A value as JSON, with the name of each class in it."""
    if isinstance(value, enum.Enum):
        return f"{type(value).__name__}.{value.name}"
    if isinstance(value, list):
        return [shown(item) for item in value]
    if isinstance(value, dict):
        return {"class": type(value).__name__, "items": {key: shown(item) for key, item in dict.items(value)}}
    return repr(value) if isinstance(value, (str, int, float, type(None))) else type(value).__name__
