#!/usr/bin/env python3
"""Checks that includes run one way, and that each outside library has one user."""

import re
import sys
from pathlib import Path

SOURCE = Path(__file__).resolve().parent.parent / "src"
# Each of these may include those before it.
LAYERS = ["support", "ir", "dialect", "text", "analysis", "transform", "api", "backend"]
ALLOWED = {layer: set(LAYERS[: position + 1]) for position, layer in enumerate(LAYERS)}
ALLOWED |= {
    part: {"support", part} for part in ("opgen", "runtime", "driver", "corpus")
}
ALLOWED["tools"] = {"support", "tools", "driver", "corpus"}
ONLY_USER = {"llvm-c": "backend", "CL": "runtime", "sqlite3.h": "corpus"}
# The contract between compiled programs and the runtime: constants, with no code behind them.
SHARED_HEADERS = {"runtime/abi.h"}


def is_allowed(part: str, header: str) -> bool:
    origin = header.split("/")[0]
    if origin in ONLY_USER:
        return ONLY_USER[origin] == part
    return origin not in ALLOWED or origin in ALLOWED[part] or header in SHARED_HEADERS


def main() -> None:
    faults = []
    for path in sorted(SOURCE.rglob("*.[ch]")):
        part = path.relative_to(SOURCE).parts[0]
        for header in re.findall(
            r'^#include [<"](.+)[>"]', path.read_text(), re.MULTILINE
        ):
            if not is_allowed(part, header):
                faults.append(f"{path}: {part} must not include {header}")
    if faults:
        sys.exit("\n".join(faults))
    print("Includes run one way.")


if __name__ == "__main__":
    main()
