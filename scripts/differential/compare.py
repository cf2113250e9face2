"""Builds and runs the program of one seed with and without cufir, and says what differs."""

import subprocess
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from host_programs import host_program
from kernel_programs import kernel_program

Differences = Callable[[int, Path, Path], Iterator[str]]

PASSES = [
    "--cuf-optimize",
    "--canonicalize",
    "--cse",
    "--flang-licm",
    "--loop-invariant-code-motion",
    "--remove-dead-values",
    "--int-range-optimizations",
    "--arith-unsigned-when-equivalent",
]
FLANG = "flang-22"
CODE_GENERATOR = f"{FLANG} -fc1 -emit-obj -mrelocation-model pic -pic-level 2".split()
TIME_LIMIT = 120


def run(work: Path, *command: str | Path) -> bytes:
    return subprocess.run(
        command, cwd=work, capture_output=True, timeout=TIME_LIMIT, check=True
    ).stdout


def behaviour(program: Path) -> tuple[int, bytes]:
    """A wrongly built program may also crash, which counts as a difference."""
    done = subprocess.run(program, capture_output=True, timeout=TIME_LIMIT, check=False)
    return done.returncode, done.stdout


def plain_behaviour(work: Path, source: str) -> tuple[int, bytes]:
    (work / "plain.f90").write_text(source)
    run(work, FLANG, "-w", "plain.f90", "-o", "plain")
    return 0, run(work, work / "plain")


def host_differences(seed: int, tools: Path, work: Path) -> Iterator[str]:
    want = plain_behaviour(work, host_program(seed))
    form = "-emit-hlfir" if seed % 2 else "-emit-fir"
    run(work, FLANG, "-fc1", "-w", form, "plain.f90", "-o", "input.fir")
    tried = set()
    for flag in PASSES:
        text = run(work, tools / "cufir-opt", "--verify-each", flag, "input.fir")
        if text in tried:
            continue
        tried.add(text)
        (work / "staged.fir").write_bytes(text)
        run(work, *CODE_GENERATOR, "staged.fir")
        run(work, FLANG, "staged.o", "-o", "staged")
        if behaviour(work / "staged") != want:
            yield f"the output differs with {form} {flag}"


def kernel_differences(seed: int, tools: Path, work: Path) -> Iterator[str]:
    want = plain_behaviour(work, kernel_program(seed, on_device=False))
    (work / "device.cuf").write_text(kernel_program(seed))
    level = "-O2" if seed % 2 else "-O0"
    run(work, tools / "cufir", level, "device.cuf", "-o", "device")
    if behaviour(work / "device") != want:
        yield f"the output differs on the device at {level}"


def faults_of(differences: Differences, seed: int, tools: Path) -> list[str]:
    """The differences, or else the step that could not be taken."""
    with tempfile.TemporaryDirectory() as work:
        try:
            return list(differences(seed, tools, Path(work)))
        except (subprocess.CalledProcessError, subprocess.TimeoutExpired) as error:
            return [f"{error} {(error.stderr or b'').decode(errors='replace')[:500]}"]
