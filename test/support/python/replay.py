"""Makes the calls of samples.py under mocks, and prints what was sent and what came back: replay.py FILE."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import pulumi
from recording import Recorder, settled, shown


def build(value: Any, *, as_dicts: bool) -> Any:
    if isinstance(value, list):
        return [build(item, as_dicts=as_dicts) for item in value]
    if not isinstance(value, dict):
        return value
    fields = {key: build(item, as_dicts=as_dicts) for key, item in value.items() if key != "$"}
    is_dict = "$" not in value or (as_dicts and "._inputs:" in value["$"])
    return fields if is_dict else resolve_name(value["$"])(**fields)


def resource_results(recorder: Recorder, call: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    cls, args = resolve_name(call["resource"]), resolve_name(call["args"])
    made = []
    by_class = build(call["inputs"], as_dicts=False)
    yield "args", recorder.sent("r", lambda: made.append(cls("r", args(**by_class))))
    outputs = {name: value for name, value in vars(made[0]).items() if isinstance(value, pulumi.Output)}
    yield "outputs", {name: shown(settled(output)) for name, output in outputs.items()}
    # A published provider sends the keys of a dictionary as they are written, which is a fault.
    inputs = build(call["inputs"], as_dicts=not issubclass(cls, pulumi.ProviderResource))
    keywords = {f"{name}_" if name in ("resource_name", "opts") else name: value for name, value in inputs.items()}
    yield "keywords", recorder.sent("r", lambda: cls("r", **keywords))
    if issubclass(cls, pulumi.CustomResource) and isinstance(vars(cls).get("get"), staticmethod):
        yield "get", recorder.sent("r", lambda: cls.get("r", "known-id"))


def function_results(recorder: Recorder, call: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    recorder.requests.clear()
    recorder.answer = {"unknown": "field"}
    result = resolve_name(call["function"])(**build(call["inputs"], as_dicts=False))
    recorder.answer = {}
    yield "invoke", {"sent": dict(recorder.requests), "result": shown(result)}


if __name__ == "__main__":
    mocks = Recorder()
    results = {}
    for index, sample in enumerate(json.loads(Path(sys.argv[1]).read_text())):
        name = sample.get("resource") or sample["function"]
        for form, result in (resource_results if "resource" in sample else function_results)(mocks, sample):
            results[f"{index} {name} {form}"] = result
    print(json.dumps(results))
