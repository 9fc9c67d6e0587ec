"""Which plugin serves the package. Hand-written modules of a provider call these functions too."""

from __future__ import annotations

import functools
import importlib
import importlib.util
import re
from collections.abc import Awaitable

import pulumi

from . import _release

_PRERELEASES = {"a": "alpha", "b": "beta", "rc": "rc", ".dev": "dev"}


def _installed_version() -> str:
    """The version that a release tool stamped on the package, as a semantic version."""
    from importlib import metadata

    try:
        stamped = metadata.version(_release.DISTRIBUTION)
    except metadata.PackageNotFoundError:
        return ""
    match = re.match(r"(\d+\.\d+\.\d+)(?:(a|b|rc|\.dev)(\d+)|\+(.+))?", stamped)
    if match is None or stamped == "0.0.0":
        return ""
    release, kind, number, local = match.groups()
    if kind:
        return f"{release}-{_PRERELEASES[kind]}.{number}"
    return f"{release}-{local}" if local else release


@functools.cache
def get_version() -> str:
    """Empty for a package that has no version."""
    return _release.VERSION or _installed_version()


def get_plugin_download_url() -> str | None:
    return _release.DOWNLOAD_URL


@functools.cache
def _load_resource_packages() -> None:
    """A resource in a provider's answer arrives as a bare ID unless that resource's package is loaded."""
    for name in _release.RESOURCE_PACKAGES:
        if importlib.util.find_spec(name):
            importlib.import_module(name)


def get_resource_opts_defaults() -> pulumi.ResourceOptions:
    _load_resource_packages()
    return pulumi.ResourceOptions(version=get_version() or None, plugin_download_url=get_plugin_download_url())


def get_invoke_opts_defaults() -> pulumi.InvokeOptions:
    _load_resource_packages()
    return pulumi.InvokeOptions(version=get_version() or None, plugin_download_url=get_plugin_download_url())


def get_package() -> Awaitable[str] | None:
    """The engine's reference to a parameterized package."""
    parameterization = _release.PARAMETERIZATION
    if parameterization is None:
        return None
    return pulumi.runtime.register_package(
        base_provider_name=parameterization["name"],
        base_provider_version=parameterization["version"],
        base_provider_download_url=get_plugin_download_url() or "",
        package_name=_release.NAME,
        package_version=get_version(),
        base64_parameter=parameterization["parameter"],
        extension=_release.IS_EXTENSION,
    )
