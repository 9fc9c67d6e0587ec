"""Makes the package's classes and functions from the tables in its modules. Their types are in the .pyi files."""

from .fields import Field, find, list_of, map_of
from .functions import Function, define_function
from .modules import define_package, define_settings
from .objects import define_enums, define_inputs, define_outputs
from .references import register_resources
from .resources import Resource, define_resource

__all__ = [
    "Field",
    "Function",
    "Resource",
    "define_enums",
    "define_function",
    "define_inputs",
    "define_outputs",
    "define_package",
    "define_resource",
    "define_settings",
    "find",
    "list_of",
    "map_of",
    "register_resources",
]
