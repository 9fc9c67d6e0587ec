"""Makes every class, then each call in a file, and prints the inputs that were sent: send_each.py FILE."""

from __future__ import annotations

import json
import sys
from functools import partial
from pathlib import Path
from pkgutil import resolve_name

from pulumi import _types
from recording import Recorder
from surface import modules_of


def load_whole(package: str) -> None:
    for module in modules_of(package):
        for member in (getattr(module, name) for name in module.__all__):
            if isinstance(member, type) and not hasattr(member, "__required_keys__"):
                # This resolves the annotations, as Pulumi's runtime does.
                _types.resource_types(member)


if __name__ == "__main__":
    recorder = Recorder()
    calls = json.loads(Path(sys.argv[1]).read_text())
    for name in sorted({call["path"].partition(":")[0] for call in calls}):
        load_whole(name)
    sent = []
    for call in calls:
        names = [] if "token" in call else ["r"]
        request = recorder.sent(call.get("token", "r"), partial(resolve_name(call["path"]), *names, **call["keywords"]))
        sent.append(request.get("args") or request.get("object") or {})
    print(json.dumps(sent))
