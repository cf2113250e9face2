#!/usr/bin/env python3
"""Times cufir-opt beside fir-opt on the same files and passes, and gives the ratios."""

import argparse
import shlex
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
Command = list[str | Path]


@dataclass
class Cost:
    seconds: float
    kibibytes: int


def run(command: Command) -> str:
    """Returns what the command wrote to standard error."""
    done = subprocess.run(
        command,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        check=False,
    )
    if done.returncode:
        raise SystemExit(f"{shlex.join(map(str, command))} failed:\n{done.stderr}")
    return done.stderr


def seconds(command: Command) -> float:
    start = time.perf_counter()
    run(command)
    return time.perf_counter() - start


def peak_memory(command: Command) -> int:
    # A child of this process would count the interpreter's memory as its own.
    return int(run(["time", "-f", "%M", *command]).split()[-1])


def compare(ours: Command, theirs: Command, repeat: int) -> tuple[Cost, Cost]:
    # Taking turns spreads any other load on the machine over both.
    rounds = [(seconds(ours), seconds(theirs)) for _ in range(repeat)]
    our_time, their_time = (min(times) for times in zip(*rounds, strict=True))
    return Cost(our_time, peak_memory(ours)), Cost(their_time, peak_memory(theirs))


def as_fir(path: Path, folder: Path) -> Path:
    if path.suffix.lower() not in (".f", ".f90", ".cuf"):
        return path
    output = folder / "input.fir"
    language = ["-x", "cuda"] if path.suffix.lower() == ".cuf" else []
    front_end = ["flang-22", "-fc1", "-emit-fir", "-O2", *language]
    run([*front_end, "-module-dir", folder, path, "-o", output])
    return output


def row(name: str, ours: Cost, theirs: Cost) -> str:
    return (
        f"{name:32}{ours.seconds * 1000:10.1f}{theirs.seconds * 1000:10.1f}"
        f"{theirs.seconds / ours.seconds:9.1f}x{ours.kibibytes / theirs.kibibytes:10.2f}"
    )


def total(costs: list[Cost]) -> Cost:
    return Cost(
        sum(cost.seconds for cost in costs), max(cost.kibibytes for cost in costs)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "files",
        nargs="*",
        type=Path,
        default=sorted((ROOT / "corpus/programs").glob("loop_*.cuf")),
        help="FIR, HLFIR or Fortran; by default the kernel loops of corpus/programs",
    )
    parser.add_argument("--opt", default=ROOT / "build/bin/cufir-opt")
    parser.add_argument("--peer", default="fir-opt-22")
    parser.add_argument("--passes", default="--canonicalize --cse --flang-licm")
    parser.add_argument(
        "--repeat", type=int, default=5, help="the best of how many times"
    )
    options = parser.parse_args()

    print(f"{'':32}{'ours, ms':>10}{'peer, ms':>10}{'speed':>10}{'memory':>10}")
    pairs = []
    with tempfile.TemporaryDirectory() as folder:
        for path in options.files:
            arguments: Command = [
                *shlex.split(options.passes),
                as_fir(path, Path(folder)),
            ]
            pairs.append(
                compare(
                    [options.opt, *arguments],
                    [options.peer, *arguments],
                    options.repeat,
                )
            )
            print(row(path.name, *pairs[-1]))
    ours, theirs = (total(list(costs)) for costs in zip(*pairs, strict=True))
    print(row("in all", ours, theirs))


if __name__ == "__main__":
    main()
