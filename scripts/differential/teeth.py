#!/usr/bin/env python3
"""Shows that the generated host programs have teeth.

It breaks one rule at a time in a copy of the source, builds cufir-opt from that, and tries seeds
until a program's output differs. It fails if some broken rule goes unnoticed.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from compare import host_differences

ROOT = Path(__file__).resolve().parents[2]
SOURCES = ["CMakeLists.txt", "cmake", "docs", "grammar", "include", "src"]


class Fault(NamedTuple):
    name: str
    path: str
    right: str
    wrong: str


FAULTS = [
    Fault(
        "alias: a pointer never leads to a target",
        "src/analysis/alias.c",
        "  case OBJECT_POINTEE:\n    return EXPOSURE_POINTER;",
        "  case OBJECT_POINTEE:\n    return EXPOSURE_NAMED;",
    ),
    Fault(
        "alias: a call changes nothing",
        "src/analysis/clobber.c",
        "if (place.object->is_visible_to_calls) {",
        "if (false) {",
    ),
    Fault(
        "speculation: a signed division never traps",
        "src/dialect/arith/speculation.c",
        "!divisor_may_be(operation, 0) && !divisor_may_be(operation, -1)",
        "operation != NULL",
    ),
    Fault(
        "speculation: every address can be read",
        "src/analysis/alias.c",
        "known->is_volatile, known->is_readable}",
        "known->is_volatile, true}",
    ),
    Fault(
        "range: a remainder is never negative",
        "src/dialect/arith/range_rules.c",
        "range_signed(-(SignedBits)remainders(0, at_min, least, most).items[1],",
        "range_signed(0,",
    ),
    Fault(
        "range: a comparison is off by one",
        "src/dialect/arith/range_rules.c",
        "SLT:\n    return left.signed_max < right.signed_min;",
        "SLT:\n    return left.signed_max <= right.signed_min;",
    ),
]


def prepare(copy: Path) -> None:
    for name in SOURCES:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(
            ROOT / name, copy / name
        )
    options = ["-DCMAKE_BUILD_TYPE=None", "-DCUFIR_BUILD_TESTS=OFF"]
    command = ["cmake", "-S", ".", "-B", "build", "-G", "Ninja", *options]
    subprocess.run(command, cwd=copy, stdout=subprocess.DEVNULL, check=True)


def build_with(fault: Fault, copy: Path) -> None:
    right = (ROOT / fault.path).read_text()
    if right.count(fault.right) != 1:
        sys.exit(f"{fault.path} no longer has the rule that '{fault.name}' breaks")
    (copy / fault.path).write_text(right.replace(fault.right, fault.wrong))
    command = ["ninja", "-C", "build", f"-j{os.cpu_count()}", "cufir-opt"]
    subprocess.run(command, cwd=copy, stdout=subprocess.DEVNULL, check=True)
    (copy / fault.path).write_text(right)


def first_difference(tools: Path, seeds: int) -> str | None:
    for seed in range(seeds):
        with tempfile.TemporaryDirectory() as work:
            for difference in host_differences(seed, tools, Path(work)):
                return f"seed {seed}: {difference}"
    return None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=40, help="seeds for each fault")
    count = parser.parse_args().count
    unnoticed = 0
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder)
        prepare(copy)
        for fault in FAULTS:
            build_with(fault, copy)
            difference = first_difference(copy / "build/bin", count)
            print(f"{fault.name}: {difference or 'UNNOTICED'}", flush=True)
            unnoticed += difference is None
    return 1 if unnoticed else 0


if __name__ == "__main__":
    sys.exit(main())
