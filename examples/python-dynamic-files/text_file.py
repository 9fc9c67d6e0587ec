from pathlib import Path
from typing import Any

import pulumi
from pulumi.dynamic import CreateResult, DiffResult, Resource, ResourceProvider, UpdateResult

Properties = dict[str, Any]


def write(properties: Properties) -> Properties:
    size = Path(properties["path"]).write_bytes(properties["content"].encode())
    return {"path": properties["path"], "content": properties["content"], "size": size}


class TextFileProvider(ResourceProvider):
    def create(self, props: Properties) -> CreateResult:
        return CreateResult(props["path"], write(props))

    def diff(self, _id: str, _olds: Properties, _news: Properties) -> DiffResult:
        changed = [name for name in ("path", "content") if _olds[name] != _news[name]]
        return DiffResult(changes=bool(changed), replaces=["path"] if "path" in changed else [])

    def update(self, _id: str, _olds: Properties, _news: Properties) -> UpdateResult:
        return UpdateResult(write(_news))

    def delete(self, _id: str, _props: Properties) -> None:
        Path(_props["path"]).unlink(missing_ok=True)


class TextFile(Resource, name="TextFile"):
    path: pulumi.Output[str]
    size: pulumi.Output[int]

    def __init__(
        self,
        name: str,
        path: pulumi.Input[str],
        content: pulumi.Input[str],
        opts: pulumi.ResourceOptions | None = None,
    ) -> None:
        # An output is listed with no value, which makes the SDK add it to the resource.
        super().__init__(TextFileProvider(), name, {"path": path, "content": content, "size": None}, opts)
