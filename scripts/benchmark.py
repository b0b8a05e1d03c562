#!/usr/bin/env python3
"""Time pipple beside GNU Backgammon's tools in one run, and print the figures of docs/speed.md.

Needs Debian's hyperfine, time, gnubg, gnubg-data and chromium, and `npm ci` in web/. Takes about
ten minutes.
"""

import argparse
import json
import os
import random
import shlex
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import self_play
import tools

SEED: int = 1
SAMPLE: int = 200
CUBES: int = 4000
TARGETS: list[str] = ["sd", "first_off", "win"]
MONEY: str = "cAkAAAAAAAAE"

SIX: str = "makebearoff -o 6 -f peer.bd"
EIGHT: str = "makebearoff -o 8 -f peer.bd"
PAIRS: str = "makebearoff -t 6x6 -f peer.bd"
START: str = "gnubg -t -q -r -c bearoff.txt"
HINTS: str = "gnubg -t -q -r -c hints.txt"
PEERS: dict[str, str] = {
    f"{SIX} -g": "gammonless",
    SIX: "6-point",
    EIGHT: "8-point",
    PAIRS: "two-sided",
    START: "start",
    HINTS: "hints",
}


@dataclass(frozen=True)
class Job:
    words: str
    command: str
    peer: str
    # How many times as fast as the peer the job should be.
    target: float


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    output: bytes


@dataclass(frozen=True)
class Inputs:
    races: list[str]
    # GNUbg IDs, without dice and with them.
    cubes: list[str]
    rolls: list[str]


BEAROFF_JOBS: list[Job] = [
    Job("Enumerate and solve", "export t.bd --no-gammons", f"{SIX} -g", 25),
    Job("The article's report", "reproduce", SIX, 2),
    Job("A fit", "fit", SIX, 8),
    Job("The least mean error", "fit --loss absolute", SIX, 1),
    Job("The least worst error", "fit --loss worst", SIX, 1),
    Job("A split at a threshold", "fit --split-at pips", SIX, 1),
    Job("That split, for the mean error", "fit --split-at pips --loss absolute", SIX, 1),
    Job("Five suggestions", "fit --suggest 5", SIX, 1),
    Job("Those, for the mean error", "fit --suggest 5 --loss absolute", SIX, 1),
    Job("A search to 16 terms", "discover --max-terms 16", SIX, 1 / 3),
    Job("Export, 6 points", "export t.bd", SIX, 20),
    Job("Export, 8 points", "export t.bd --points 8", EIGHT, 30),
    Job("Export, two sides", "export t.bd --two-sided", PAIRS, 100),
    Job("One bearoff, 7 men", "eval '1 0 5 0 0 1'", START, 5),
    Job("One bearoff, 15 men", "eval '3 3 3 2 2 2'", START, 5),
    Job("The largest bearoff", "eval '15 0 0 0 0 0'", START, 5),
    Job("One race", "eval 2H07AADs7jUAAA", SIX, 2),
    Job("Cube rules for bearoffs", "cube-rules --positions races.csv --solve-again --no-cache", PAIRS, 1),
]
RACE_JOBS: list[Job] = [
    Job("A batch of cube decisions", "eval --quick --batch cubes.txt", HINTS, 6),
    Job("A fit on the built-in races", "fit --races", SIX, 2),
    *(Job(f"`fit --target {name}`", f"fit --target {name} --no-cache", SIX, 1) for name in TARGETS),
    Job("A fit on a new file", "fit --races --weights races.csv --solve-again --no-cache", EIGHT, 1 / 3),
    Job("Cube rules on the built-in races", "cube-rules --races", SIX, 1 / 2),
    Job("Rules for plays", "play-rules", SIX, 1 / 2),
    Job("The table of takes", "table takes --pips 20-120", SIX, 1 / 2),
    Job("A search for a rule", "cube-rules --races --fit", EIGHT, 1 / 2),
    Job("A review of 20 matches", "review 20-matches", SIX, 1 / 5),
    Job("A review of 200 matches", "review 200-matches", SIX, 1 / 60),
]
BUDGETED: list[str] = [
    "eval --batch copies.txt --json --memory 0.1",
    "eval --batch some.txt --memory 0.1",
    "eval --batch some.txt --memory 0.2 --threads 64",
    "eval --batch cubes.txt --quick --memory 0.1 --threads 64",
    "export t.bd --points 7 --memory 0.2 --threads 64",
    "cube-rules --solve-again --no-cache --memory 0.1 --threads 64",
    "cube-rules --races --memory 0.1",
]


def run_once(arguments: str, keeps_output: bool = False) -> Run:
    start: float = time.perf_counter()
    measured: list[str] = ["/usr/bin/time", "--format=%M", "--output=memory.txt", "pipple", *shlex.split(arguments), "-q"]
    output = subprocess.run(measured, stdout=subprocess.PIPE if keeps_output else subprocess.DEVNULL, check=True).stdout
    return Run(time.perf_counter() - start, int(Path("memory.txt").read_text()) * 1024 / 1e6, output)


def timed(command: str, runs: int) -> dict[str, float]:
    timing: list[str] = ["hyperfine", "--shell=none", "--style=none", f"--runs={runs}", "--export-json=time.json"]
    subprocess.run([*timing, command], check=True, stderr=subprocess.DEVNULL, timeout=tools.GNUBG_SECONDS)
    return dict(json.loads(Path("time.json").read_text())["results"][0])


def our_seconds(arguments: str, first: Run) -> float:
    if first.seconds > 10:
        return first.seconds
    return timed(f"pipple {arguments}", 3 if first.seconds > 1 else 15)["median"]


@cache
def peer_seconds(peer: str) -> float:
    """gnubg sleeps between commands, which is not held against it."""
    found: dict[str, float] = timed(peer, 1 if peer in (EIGHT, PAIRS, HINTS) else 5)
    return min(found["median"], found["user"] + found["system"])


def print_jobs(jobs: list[Job]) -> None:
    print("\n| Job | Seconds | MB | Peer | Times as fast | Target |\n|---|---:|---:|---|---:|---:|")
    for job in jobs:
        first, theirs = run_once(job.command), peer_seconds(job.peer)
        ours: float = our_seconds(job.command, first)
        figures: str = f"{PEERS[job.peer]} | {theirs / ours:.3g} | {round(job.target, 3):g}"
        print(f"| {job.words} | {ours:.3f} | {first.megabytes:.0f} | {figures} |", flush=True)
    for peer in dict.fromkeys(job.peer for job in jobs):
        print(f"{PEERS[peer]}: `{peer}`, {peer_seconds(peer):.2f} s")


def print_bearoffs(_: Inputs) -> None:
    print_jobs(BEAROFF_JOBS)


def print_races(_: Inputs) -> None:
    for count in (20, 200):
        self_play.write_matches(Path(f"{count}-matches"), count)
    print_jobs(RACE_JOBS)


def print_memory(inputs: Inputs) -> None:
    Path("copies.txt").write_text(f"{inputs.races[0]}\n" * 200_000)
    Path("some.txt").write_text("\n".join(inputs.cubes[:100]))
    print("\n| Command | Seconds | MB |\n|---|---:|---:|")
    for arguments in BUDGETED:
        run: Run = run_once(arguments)
        print(f"| `{arguments}` | {run.seconds:.1f} | {run.megabytes:.0f} |", flush=True)


def print_scaling(inputs: Inputs) -> None:
    print("\n| Rows in a weights file | Seconds | MB |\n|---:|---:|---:|")
    for copies in (1, 10, 100):
        Path("weights.txt").write_text("\n".join(inputs.races * copies))
        first: Run = run_once(arguments := "fit --weights weights.txt")
        print(f"| {copies * len(inputs.races):,} | {our_seconds(arguments, first):.2f} | {first.megabytes:.0f} |", flush=True)


def print_single(inputs: Inputs) -> None:
    print("\n| `eval` | Races | Median seconds | Worst | Most MB | Exact verdicts |\n|---|---:|---:|---:|---:|---:|")
    for words, flags, ids in (
        ("`--quick`", "--quick", [found[:14] for found in inputs.rolls]),
        ("`--quick`, with dice and a cube", "--quick", inputs.rolls),
        ("by default", "", [found[:14] for found in inputs.rolls[: SAMPLE // 2]]),
        ("`--scores`", "--scores", [found[:14] for found in inputs.rolls[: SAMPLE // 2]]),
        ("`--scores`, with dice", "--scores", inputs.rolls[: SAMPLE // 2]),
        ("`--why`, for the cube", "--why", [found[:14] for found in inputs.rolls[: SAMPLE // 2]]),
    ):
        runs: list[Run] = [run_once(f"eval --json {flags} {found}", keeps_output=True) for found in ids]
        seconds: list[float] = [run.seconds for run in runs]
        exact: int = sum(json.loads(run.output)["decision"]["method"] == "exact" for run in runs)
        figures: str = f"{statistics.median(seconds):.3f} | {max(seconds):.2f} | {max(run.megabytes for run in runs):.0f}"
        print(f"| {words} | {len(ids)} | {figures} | {exact} |", flush=True)
    print(f"\nStarting gnubg takes {peer_seconds(START):.3f} s, and `makebearoff -o 6` {peer_seconds(SIX):.2f} s.")


def print_contact(_: Inputs) -> None:
    print("\n| 2,000 positions at 2 plies | `gnubg` alone | Its processor time | pipple | Share |\n|---|---:|---:|---:|---:|")
    for words, name in (("Closeouts", "closeouts.csv"), ("From play", "self-play-contact.csv")):
        ids: list[str] = list(dict.fromkeys(row["position_id"] for row in tools.read_rows(tools.ROOT / "data" / name)))[:2000]
        Path("contact.txt").write_text("\n".join(ids))
        Path("evals.txt").write_text(tools.hint_commands([f"{found}:{MONEY}" for found in ids], 2, "eval"))
        alone: dict[str, float] = timed("gnubg -t -q -r -c evals.txt", 1)
        ours: float = run_once("fit --target win --weights contact.txt --gnubg --solve-again --no-cache").seconds
        times: str = f"{alone['median']:.1f} | {alone['user'] + alone['system']:.1f} | {ours:.1f}"
        print(f"| {words} | {times} | {ours / alone['median']:.2f} |", flush=True)


def print_page(_: Inputs) -> None:
    script: Path = tools.ROOT / "web" / "scripts" / "benchmark.js"
    matches: Path = Path("400-matches").resolve()
    self_play.write_matches(matches, 400)
    environment: dict[str, str] = {**os.environ, "PIPPLE": "pipple"}
    subprocess.run(["node", script, *matches.iterdir()], env=environment, check=True)


PARTS: dict[str, Callable[[Inputs], None]] = {
    "bearoffs": print_bearoffs,
    "races": print_races,
    "single": print_single,
    "memory": print_memory,
    "scaling": print_scaling,
    "contact": print_contact,
    "page": print_page,
}


def read_inputs(args: argparse.Namespace) -> Inputs:
    rng = random.Random(SEED)
    races: list[str] = [row["position_id"] for row in tools.read_rows(args.races)]
    start: int = rng.randrange(max(1, len(races) - CUBES))
    cubes: list[str] = [f"{found}:{MONEY}" for found in races[start : start + CUBES]]
    rolls: list[str] = [f"{found}:{MONEY} --dice {rng.randint(1, 6)}{rng.randint(1, 6)}" for found in races]
    cubes, rolls = (
        [row["gnubg_id"] for row in tools.read_rows(path)] if path else made
        for path, made in ((args.cubes, cubes), (args.rolls, rolls))
    )
    return Inputs(races, cubes, rng.sample(rolls, min(SAMPLE, len(rolls))))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("races", nargs="?", type=Path, default=tools.SELF_PLAY, help="a CSV with a position_id column")
    parser.add_argument("--cubes", type=Path, help="a CSV of cube decisions, with a gnubg_id column")
    parser.add_argument("--rolls", type=Path, help="the same, with dice")
    parser.add_argument("--only", nargs="+", choices=list(PARTS), default=list(PARTS))
    args: argparse.Namespace = parser.parse_args()
    tools.use_release_build()
    inputs, races = read_inputs(args), args.races.read_bytes()
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        os.environ["XDG_CACHE_HOME"] = scratch
        Path("races.csv").write_bytes(races)
        Path("cubes.txt").write_text("\n".join(inputs.cubes))
        Path("hints.txt").write_text(tools.hint_commands(inputs.cubes, 2))
        Path("bearoff.txt").write_text(f"set gnubgid ag0AAPEJAAAAAA:{MONEY}\neval\n")
        for part in args.only:
            PARTS[part](inputs)


if __name__ == "__main__":
    main()
