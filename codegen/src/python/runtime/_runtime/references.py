"""Lets Pulumi's runtime turn a reference from a provider into an instance of the right class."""

from __future__ import annotations

import functools
from collections.abc import Mapping
from typing import Any

import pulumi
from semver import VersionInfo

from .. import _release, _utilities
from .fields import find


@functools.cache
def _version() -> VersionInfo | None:
    version = _utilities.get_version()
    return VersionInfo.parse(version) if version else None


class _Registration(pulumi.runtime.ResourceModule, pulumi.runtime.ResourcePackage):
    def __init__(self, paths: Mapping[str, str]) -> None:
        self._paths = paths

    def version(self) -> VersionInfo | None:
        return _version()

    def construct(self, name: str, typ: str, urn: str) -> Any:
        if typ not in self._paths:
            raise LookupError(f"The package {_release.NAME} has no resource type {typ}.")
        return find(self._paths[typ])(name, pulumi.ResourceOptions(urn=urn))

    def construct_provider(self, name: str, typ: str, urn: str) -> Any:
        return self.construct(name, typ, urn)


def register_resources(paths: Mapping[str, str]) -> None:
    """`paths` has the class of each token. No class is loaded before a reference needs it."""
    registration = _Registration(paths)
    for prefix in {token.rpartition(":")[0] for token in paths}:
        package, _, module = prefix.partition(":")
        if prefix == "pulumi:providers":
            pulumi.runtime.register_resource_package(_release.NAME, registration)
        else:
            pulumi.runtime.register_resource_module(package, module, registration)
