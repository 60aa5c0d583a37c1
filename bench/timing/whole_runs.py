"""Times whole runs of pitwall: at ten times the usual size, and on one core beside two.

Usage: whole_runs.py scaling|cores PITWALL. `bench/speed` runs it in an empty folder.
"""

import json
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

RUNS = 3
SHARDS = 3
MATCH = """
[start]
mode = "soccar"
minutes = 0
team_size = 3
bot = "pro"
bots = "pro"
[[step]]
for = "{minutes}min"
expect = [{{ value = "car.speed", min = 0 }}]
"""
CHECKER = '[[step]]\nhold = "throttle"\nfor = "2s"\nvalues = "drive"\nevery = "12t"\n'
STEPS = """
[[step]]
expect = [{ value = "clock", min = 0 }]
[[step]]
for = "1t"
expect = [{ value = "car.speed", max = 9 }]
"""


def run(command: list[str]) -> tuple[float, float]:
    """Its seconds, and the most megabytes that it had resident."""
    started = time.perf_counter()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        sys.exit(f"failed: {' '.join(command)}")
    return time.perf_counter() - started, usage.ru_maxrss / 1000


def compare(what: str, command: list[str], sizes: tuple[int, int]) -> None:
    """`{}` in the command stands for the size."""
    commands = [[word.format(size) for word in command] for size in sizes]
    rounds = [[run(each) for each in commands] for _ in range(RUNS)]
    (usual_s, usual_mb), (large_s, large_mb) = (
        [statistics.median(figures) for figures in zip(*runs, strict=True)]
        for runs in zip(*rounds, strict=True)
    )
    print(
        f"{what}, {sizes[0]} to {sizes[1]}: {usual_s:.2f} to {large_s:.2f} s,"
        f" {large_s / usual_s:.1f} times; {usual_mb:.0f} to {large_mb:.0f} MB"
    )


def write(name: str, text: str) -> None:
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)


def scaling(pitwall: str) -> None:
    for minutes in (2, 20):
        write(f"{minutes}/checkers/match.toml", MATCH.format(minutes=minutes))
    compare("a check's minutes", [pitwall, "check", "--suite", "{}"], (2, 20))
    played = [pitwall, "run", "{}/checkers/match.toml", "--out", "{}"]
    compare("a run's minutes", played, (2, 20))
    diffed = [pitwall, "diff", "{}/trace.jsonl", "{}/trace.jsonl"]
    compare("a trace's minutes, to diff", diffed, (2, 20))
    sounds = [pitwall, "diff", "{}/audio.wav", "{}/audio.wav"]
    compare("a sound's minutes, to diff", sounds, (2, 20))
    for count in (25_000, 250_000):
        write(f"{count}/checkers/steps.toml", STEPS * (count // 2))
    compare("steps", [pitwall, "check", "--suite", "{}"], (25_000, 250_000))
    for count in (300, 3000):
        for index in range(count):
            write(f"{count}/checkers/{index}.toml", CHECKER)
        run([pitwall, "accept", "--suite", str(count)])
    compare("checkers", [pitwall, "check", "--suite", "{}"], (300, 3000))


def cores(pitwall: str) -> None:
    """The suite is the one that PITWALL_SUITE names, less what opens a browser."""

    def listed(*more: str) -> list[str]:
        command = [pitwall, "check", "--list", *more]
        return subprocess.check_output(command, text=True).split()

    native = [check for check in listed() if "browser" not in check]
    seconds = [
        run(["taskset", "-c", cpus, pitwall, "check", "--report", "run", *native])[0]
        for cpus in ("0", "0,1")
    ]
    print(
        f"{len(native)} native checks: {seconds[0]:.0f} s on one core and"
        f" {seconds[1]:.0f} s on two, {seconds[0] / seconds[1]:.2f} times faster"
    )
    checks = json.loads(Path("run/results.json").read_text())["checks"]
    taken = {check["id"]: check["seconds"] for check in checks}
    balanced = [listed("--shard", f"{i + 1}/{SHARDS}", *native) for i in range(SHARDS)]
    in_turn = [native[i::SHARDS] for i in range(SHARDS)]
    for how, shards in (("by recorded time", balanced), ("in turn", in_turn)):
        sums = ", ".join(f"{sum(map(taken.__getitem__, ids)):.0f}" for ids in shards)
        print(f"{SHARDS} shards {how}: {sums} s of checks")


{"scaling": scaling, "cores": cores}[sys.argv[1]](sys.argv[2])
