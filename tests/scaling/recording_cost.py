#!/usr/bin/env python3
"""Shows what `clgauge record` costs the program that it records, and what a long recording costs clgauge.

Programs run on the first device of the first platform; OCL_ICD_VENDORS chooses the driver. Linux only.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent.parent
FFMPEG = ("ffmpeg -v error -init_hw_device opencl=o:0.0 -filter_hw_device o -f lavfi -i testsrc=s=1280x720:d=4 "
          "-vf format=yuv420p,hwupload,unsharp_opencl,avgblur_opencl,hwdownload,format=yuv420p -f md5 -")
REAL_PROGRAMS = [FFMPEG.split(), ["clpeak", "-p", "0", "-d", "0", "--kernel-latency"]]


@dataclass
class Ended:
    output: str
    seconds: float
    peak_kib: int  # Of the largest process.

    def number(self, index: int) -> float:
        return float(self.output.split()[index])


def run(command: list[str]) -> Ended:
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        start = time.monotonic()
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=errors)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        seconds = time.monotonic() - start
        output.seek(0)
        errors.seek(0)
        if process.returncode != 0:
            sys.exit(f"{' '.join(command)} failed:\n{errors.read()[-2000:]}")
        return Ended(output.read(), seconds, usage.ru_maxrss)


def take_turns(commands: list[list[str]], rounds: int) -> list[list[Ended]]:
    """The runs of each command, after one to warm the kernel caches. The order is reversed every round."""
    runs: list[list[Ended]] = [[] for _ in commands]
    run(commands[0])
    for turn in range(rounds):
        for index in sorted(range(len(commands)), reverse=turn % 2 == 1):
            runs[index].append(run(commands[index]))
    return runs


def spread(values: list[float], digits: int) -> str:
    return f"{statistics.median(values):.{digits}f} ({min(values):.{digits}f} to {max(values):.{digits}f})"


def print_command_costs(record: list[str], subject: str, rounds: int) -> None:
    print("| µs a launch | Alone | With its own events and profiling | Recorded | Added |\n|---|--:|--:|--:|--:|")
    rows: list[tuple[str, list[str], bool]] = [
        ("A driver that does nothing", ["bare", "1000000"], False),
        ("A wait after every 100", ["launches", "50000", "100"], True),
        ("A wait after each", ["launches", "20000", "1"], True)]
    for name, scene, real in rows:
        alone = [subject, *scene]
        commands = [alone, record + alone] + ([[*alone, "1"]] if real else [])
        costs = [[ended.number(0) / 1000 for ended in runs] for runs in take_turns(commands, rounds)]
        added = [recorded - plain for plain, recorded in zip(costs[0], costs[1])]
        profiled = spread(costs[2], 2) if real else ""
        print(f"| {name} | {spread(costs[0], 2)} | {profiled} | {spread(costs[1], 2)} | {spread(added, 2)} |", flush=True)


def print_slowdowns(record: list[str], rounds: int) -> None:
    print("\n| Program | Alone, s | Recorded and summarised, s | Slowdown, % |\n|---|--:|--:|--:|")
    for command in REAL_PROGRAMS:
        if not shutil.which(command[0]):
            print(f"{command[0]} is left out: it is not installed.", file=sys.stderr)
            continue
        alone, recorded = ([ended.seconds for ended in runs] for runs in take_turns([command, record + command], rounds))
        slowdown = [100 * (after / before - 1) for before, after in zip(alone, recorded)]
        print(f"| {command[0]} | {spread(alone, 3)} | {spread(recorded, 3)} | {spread(slowdown, 1)} |", flush=True)


def print_growth(record: list[str], subject: str) -> None:
    print("\n| Commands | Program's peak, MiB | clgauge's peak, MiB | Summarising, s |\n|--:|--:|--:|--:|")
    for count in (100_000, 1_000_000, 10_000_000):
        ended = run([*record, subject, "bare", str(count)])
        summarising = ended.seconds - ended.number(0) * count / 1e9
        print(f"| {count:,} | {ended.number(1) / 1024:.1f} | {ended.peak_kib / 1024:.1f} | {summarising:.1f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=7, help="of each pair of runs (default 7)")
    parser.add_argument("--build", type=Path, default=ROOT / "build" / "release", help="clgauge's build folder")
    options = parser.parse_args()
    record = [str(options.build / "bin" / "clgauge"), "record", "--"]
    subject = str(options.build / "tests" / "bin" / "clgauge-subject")
    if options.rounds < 1:
        parser.error("--rounds must be 1 or more")
    for program in (record[0], subject):
        if not shutil.which(program):
            sys.exit(f"{program} is not there. Build the release preset first.")
    print_command_costs(record, subject, options.rounds)
    print_slowdowns(record, options.rounds)
    print_growth(record, subject)
    print("\nEach figure is the median, with the least and the most.")


if __name__ == "__main__":
    main()
