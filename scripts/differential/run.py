#!/usr/bin/env python3
"""Differential execution: generated programs must print the same with and without cufir.

A host program is built with each pass and with the whole pipeline, from FIR if its seed is even and
from HLFIR if it is odd. A kernel program runs on the OpenCL device, and as plain Fortran.
"""

import argparse
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from compare import faults_of, host_differences, kernel_differences
from host_programs import host_program
from kernel_programs import kernel_program

KINDS = {
    "host": (host_program, host_differences),
    "kernel": (kernel_program, kernel_differences),
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("kind", choices=KINDS)
    add("--first", type=int, default=0, help="the first seed")
    add("--count", type=int, default=10, help="how many programs")
    add("--jobs", type=int, default=os.cpu_count(), help="how many at a time")
    add("--bin", type=Path, default=Path("build/bin"), help="where the tools are")
    add("--show", action="store_true", help="print the first program and stop")
    return parser.parse_args()


def main() -> int:
    arguments = parse_arguments()
    generate, differences = KINDS[arguments.kind]
    if arguments.show:
        print(generate(arguments.first), end="")
        return 0
    tools = arguments.bin.resolve()
    seeds = range(arguments.first, arguments.first + arguments.count)
    failed = 0
    with ThreadPoolExecutor(arguments.jobs) as pool:
        results = pool.map(lambda seed: faults_of(differences, seed, tools), seeds)
        for seed, faults in zip(seeds, results):
            for fault in faults:
                print(f"seed {seed}: {fault}", flush=True)
            failed += bool(faults)
    print(f"{arguments.count - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
