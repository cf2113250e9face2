#!/usr/bin/env python3
"""Differential execution: generated programs must print the same with and without cufir.

A host program is built from FIR and from HLFIR, with each pass and with the whole pipeline. A
kernel program runs on the OpenCL device, and as plain Fortran.
"""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from host_programs import host_program
from kernel_programs import kernel_program

PASSES = [
    "--canonicalize",
    "--cse",
    "--flang-licm",
    "--loop-invariant-code-motion",
    "--remove-dead-values",
    "--int-range-optimizations",
    "--arith-unsigned-when-equivalent",
]
CODE_GENERATOR = [
    "flang-22",
    "-fc1",
    "-emit-obj",
    "-mrelocation-model",
    "pic",
    "-pic-level",
    "2",
]


def run(work: Path, *command: str | Path) -> bytes:
    return subprocess.run(
        command, cwd=work, capture_output=True, timeout=120, check=True
    ).stdout


def plain_output(work: Path, source: str) -> bytes:
    (work / "plain.f90").write_text(source)
    run(work, "flang-22", "-w", "plain.f90", "-o", "plain")
    return run(work, work / "plain")


def host_differences(seed: int, tools: Path, work: Path) -> Iterator[str]:
    want = plain_output(work, host_program(seed))
    for form in ("-emit-fir", "-emit-hlfir"):
        run(work, "flang-22", "-fc1", "-w", form, "plain.f90", "-o", "input.fir")
        # Successive seeds take the single passes in turn.
        for flag in ("--cuf-optimize", PASSES[seed % len(PASSES)]):
            run(
                work,
                tools / "cufir-opt",
                "--verify-each",
                flag,
                "input.fir",
                "-o",
                "staged.fir",
            )
            run(work, *CODE_GENERATOR, "staged.fir")
            run(work, "flang-22", "staged.o", "-o", "staged")
            if run(work, work / "staged") != want:
                yield f"the output differs with {form} {flag}"


def kernel_differences(seed: int, tools: Path, work: Path) -> Iterator[str]:
    source = kernel_program(seed)
    want = plain_output(work, source.replace(", device", ""))
    (work / "device.cuf").write_text(source)
    run(
        work,
        tools / "cufir",
        "-O2" if seed % 2 else "-O0",
        "device.cuf",
        "-o",
        "device",
    )
    if run(work, work / "device") != want:
        yield "the output differs on the device"


def main() -> int:
    kinds = {
        "host": (host_program, host_differences),
        "kernel": (kernel_program, kernel_differences),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=kinds)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=7, help="how many programs")
    parser.add_argument(
        "--bin", type=Path, default=Path("build/bin"), help="where the tools are"
    )
    parser.add_argument(
        "--show", action="store_true", help="print the first program and stop"
    )
    arguments = parser.parse_args()
    generate, differences = kinds[arguments.kind]
    if arguments.show:
        print(generate(arguments.first), end="")
        return 0
    failed = 0
    for seed in range(arguments.first, arguments.first + arguments.count):
        with tempfile.TemporaryDirectory() as work:
            try:
                faults = list(differences(seed, arguments.bin.resolve(), Path(work)))
            except (subprocess.CalledProcessError, subprocess.TimeoutExpired) as error:
                faults = [
                    f"{error} {(error.stderr or b'').decode(errors='replace')[:500]}"
                ]
        for fault in faults:
            print(f"seed {seed}: {fault}", flush=True)
        failed += bool(faults)
    print(f"{arguments.count - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
