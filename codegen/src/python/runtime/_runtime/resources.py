"""The class of a resource."""

from __future__ import annotations

import functools
import sys
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import pulumi

from .. import _release, _utilities
from .fields import Field
from .functions import Function, method_members
from .objects import input_class, new_class, property_of
from .signatures import SELF, bind, optional, required, sign
from .values import Walk, prepare_field

_BASES: dict[str, Any] = {
    "custom": pulumi.CustomResource,
    "component": pulumi.ComponentResource,
    "provider": pulumi.ProviderResource,
}


class Resource(NamedTuple):
    token: str
    name: str
    args_name: str
    role: str = "custom"
    inputs: Sequence[Field] = ()
    outputs: Sequence[Field] = ()
    state: Sequence[Field] = ()
    get_name: str | None = None
    methods: Sequence[Function] = ()
    aliases: Sequence[str] = ()
    secret_outputs: Sequence[str] = ()
    replace_on_changes: Sequence[str] = ()
    deprecated: str | None = None


def _input_value(field: Field, given: Any, opts: pulumi.ResourceOptions) -> Any:
    value = field.or_default(given)
    if field.required and value is None and not opts.urn:
        raise TypeError(f"Missing required property '{field.parameter}'")
    value = value if field.const is None else field.const
    value = prepare_field(field, value, Walk(marks_secrets=True, renames_keys=field.json))
    if field.json and value is not None:
        return pulumi.Output.from_input(value).apply(pulumi.runtime.to_json)
    return value


def _properties(resource: Resource, cls: Any, values: Mapping[str, Any]) -> Any:
    """Pulumi's runtime takes wire names from the class of this object, and adds an Output for each of its names."""
    properties = cls.__new__(cls)
    vars(properties).update(values)
    for output in resource.outputs:
        vars(properties).setdefault(output.name, None)
    return properties


def _options(resource: Resource, given: pulumi.ResourceOptions | None) -> pulumi.ResourceOptions:
    opts = pulumi.ResourceOptions.merge(_utilities.get_resource_opts_defaults(), given)
    if not (resource.aliases or resource.secret_outputs or resource.replace_on_changes):
        return opts
    from_schema = pulumi.ResourceOptions(
        aliases=[pulumi.Alias(type_=token) for token in resource.aliases] or None,
        additional_secret_outputs=list(resource.secret_outputs) or None,
        replace_on_changes=list(resource.replace_on_changes) or None,
    )
    return pulumi.ResourceOptions.merge(opts, from_schema)


def _takes_args_object(resource: Resource, args_class: Any, args: Sequence[Any], kwargs: Mapping[str, Any]) -> bool:
    """Whether a call has the form `(name, args, opts)`, and not `(name, opts, **inputs)`."""
    if args:
        return isinstance(args[0], args_class) or (
            args[0] is None and len(args) == 2 and isinstance(args[1], pulumi.ResourceOptions)
        )
    if "args" not in kwargs:
        return False
    has_input_named_args = any(field.parameter == "args" for field in resource.inputs)
    return isinstance(kwargs["args"], args_class) or (kwargs["args"] is None and not has_input_named_args)


def _constructor(module: str, resource: Resource, args_class: Any) -> Callable[..., None]:
    def with_args_object() -> None: ...

    sign(with_args_object, module, f"{resource.name}.__init__", [required("args"), optional("opts")])

    # Pulumi's runtime finds the user's line by counting the frames of this name.
    def __init__(__self__: Any, resource_name: str, *args: Any, **kwargs: Any) -> None:
        if _takes_args_object(resource, args_class, args, kwargs):
            given = bind(with_args_object, args, kwargs)
            values = {} if given["args"] is None else vars(given["args"])
            args, kwargs = (given.get("opts"),), {field.parameter: values.get(field.name) for field in resource.inputs}
        __self__._internal_init(resource_name, *args, **kwargs)

    return __init__


def _registration(
    module: str, resource: Resource, args_class: Any, own_class: Callable[[], Any]
) -> Callable[..., None]:
    def _internal_init(*args: Any, **kwargs: Any) -> None:
        given = bind(_internal_init, args, kwargs)
        if resource.deprecated:
            pulumi.log.warn(f"{resource.name} is deprecated: {resource.deprecated}")
        opts = _options(resource, given.get("opts"))
        properties = given.get("__props__")
        if opts.id is None:
            values = {field.name: _input_value(field, given.get(field.parameter), opts) for field in resource.inputs}
            properties = _properties(resource, args_class, values)
        elif resource.role == "component":
            raise ValueError(f"{resource.name} is a component, which has no ID to read it by. Leave out opts.id.")
        base: Any = super(own_class(), given[SELF.name])
        base.__init__(
            _release.NAME if resource.role == "provider" else resource.token,
            given["resource_name"],
            properties,
            opts,
            package_ref=None if opts.urn else _utilities.get_package(),
            **({"remote": True} if resource.role == "component" else {}),
        )

    inputs = [optional(field.parameter) for field in resource.inputs]
    parameters = [SELF, required("resource_name"), optional("opts"), *inputs, optional("__props__")]
    sign(_internal_init, module, f"{resource.name}._internal_init", parameters)
    return _internal_init


def _reader(module: str, resource: Resource, args_class: Any, own_class: Callable[[], Any]) -> Callable[..., Any]:
    @functools.cache
    def state_class() -> Any:
        return input_class(module, f"_{resource.name}State", resource.state) if resource.state else args_class

    def get(*args: Any, **kwargs: Any) -> Any:
        given = bind(get, args, kwargs)
        opts = pulumi.ResourceOptions.merge(given.get("opts"), pulumi.ResourceOptions(id=given["id"]))
        walk = Walk(marks_secrets=True, renames_keys=False)
        values = {field.name: prepare_field(field, given.get(field.parameter), walk) for field in resource.state}
        return own_class()(given["resource_name"], opts=opts, __props__=_properties(resource, state_class(), values))

    state = [optional(field.parameter) for field in resource.state]
    parameters = [required("resource_name"), required("id"), optional("opts"), *state]
    sign(get, module, f"{resource.name}.{resource.get_name}", parameters)
    return get


def define_resource(module: str, resource: Resource) -> None:
    args_class = input_class(module, resource.args_name, resource.inputs)
    members: dict[str, Any] = {
        "__doc__": sys.modules[module].__doc__,
        "__init__": _constructor(module, resource, args_class),
        "_internal_init": _registration(module, resource, args_class, lambda: cls),
        **{field.name: property_of(field) for field in resource.outputs},
    }
    if resource.get_name:
        members[resource.get_name] = staticmethod(_reader(module, resource, args_class, lambda: cls))
    for method in resource.methods:
        members.update(method_members(module, resource.name, method))
    cls: Any = pulumi.type_token(resource.token)(new_class(module, resource.name, _BASES[resource.role], members))
    exports = {resource.args_name: args_class, resource.name: cls}
    vars(sys.modules[module]).update(exports, __all__=list(exports))
