#!/usr/bin/env python3
"""Times four kernel loops built by cufir, beside hand-written OpenCL C and beside flang -O3.

cufir and the OpenCL C run on the same device, which CUFIR_DEVICE selects; flang runs on one core.
The three take turns, and each figure is the least time of all rounds. A ratio above 1 means that
cufir is faster.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SOURCES = ROOT / "tests" / "runtime" / "benchmark"

Command = list[str | Path]
Timings = dict[str, dict[str, float]]  # by loop, and then by contender


def run(command: Command) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def build_contenders(build: Path, work: Path) -> dict[str, Command]:
    source = SOURCES / "loops.cuf"
    serial = work / "serial.f90"
    serial.write_text(source.read_text().replace(", device", ""))
    run([build / "bin" / "cufir", "-O2", source, "-o", work / "cufir"])
    run(["flang-22", "-O3", "-march=native", serial, "-o", work / "flang"])
    return {
        "cufir": [work / "cufir"],
        "OpenCL C": [build / "tests" / "bin" / "opencl-loops", SOURCES / "loops.cl"],
        "flang -O3": [work / "flang"],
    }


def measure(contenders: dict[str, Command], rounds: int) -> Timings:
    timings: Timings = {}
    results: dict[str, str] = {}
    for _ in range(rounds):
        for name, command in contenders.items():
            for line in run(command).splitlines():
                loop, seconds, result = line.split()
                if results.setdefault(loop, result) != result:
                    sys.exit(
                        f"{loop}: {name} gives {result}, but cufir gave {results[loop]}"
                    )
                row = timings.setdefault(loop, {})
                row[name] = min(row.get(name, float("inf")), float(seconds))
    return timings


def print_table(timings: Timings) -> None:
    print("| Loop | cufir | Speed against OpenCL C | Speed against flang -O3 |")
    print("| --- | --- | --- | --- |")
    for loop, row in timings.items():
        ours = row["cufir"]
        ratios = " | ".join(
            f"{row[peer] / ours:.2f}" for peer in ("OpenCL C", "flang -O3")
        )
        print(f"| {loop} | {ours * 1e3:.2f} ms | {ratios} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--build", type=Path, default=ROOT / "build", help="the build folder"
    )
    parser.add_argument("--rounds", type=int, default=9, help="default: %(default)s")
    arguments = parser.parse_args()
    try:
        with tempfile.TemporaryDirectory() as work:
            contenders = build_contenders(arguments.build.resolve(), Path(work))
            print_table(measure(contenders, arguments.rounds))
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"bench_kernels.py: {error}")


if __name__ == "__main__":
    main()
