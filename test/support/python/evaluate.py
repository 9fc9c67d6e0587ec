"""Evaluates each expression of a JSON list under mocks, and prints the values: evaluate.py FILE."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any
from unittest.mock import patch

import pulumi
import pulumi_shop as shop
from recording import Recorder, is_secret, settled, shown

recorder = Recorder()


def inputs(cls: Any, *args: Any, **kwargs: Any) -> Any:
    return recorder.sent("r", lambda: cls("r", *args, **kwargs)).get("object")


def answering(answer: dict[str, Any], act: Callable[[], Any]) -> Any:
    with patch.object(recorder, "answer", answer):
        return act()


def with_environment(variables: dict[str, str], act: Callable[[], Any]) -> Any:
    with patch.dict(os.environ, variables):
        return act()


def outcome(expression: str) -> Any:
    names = {"pulumi": pulumi, "shop": shop, "is_secret": is_secret, "settled": settled, "shown": shown, **globals()}
    try:
        return eval(expression, names)
    except (TypeError, AttributeError, KeyError) as error:
        return f"{type(error).__name__}: {error}"


if __name__ == "__main__":
    print(json.dumps([outcome(expression) for expression in json.loads(Path(sys.argv[1]).read_text())]))
