#!/usr/bin/env python3
"""Fit the factors of the quick method's margins, and write them into `margin.rs`.

A margin is a sum of terms, each times a factor. This searches for the round factors that give the narrowest
margins on average while they cover a stated share of each kind of race. The races are seeded, from self-play or
generated, and none is in reports/accuracy. To fit on another kind, add it to KINDS.

Their true equities are kept in margins.csv, so a run takes about a minute. A kind that is not there is made and
solved first, and all of them take about half an hour. Needs numpy.
"""

import argparse
import json
import os
import random
import re
import subprocess
import sys
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import permutations, product
from operator import mul
from pathlib import Path
from statistics import median

import numpy

import accuracy
import shapes
import tools
from accuracy import CUBE_FIGURES, MONEY, ROLL_PAIRS, Row, column, first, kind_of, pairs, pips, xgid
from tools import Answer, Side, envelope, sides

SEED: int = 2
EACH_KIND: int = 400
EACH_SLOW_KIND: int = 100
# How many in 100 of a kind may lie outside their margin. Users are promised 5. Exact values are held to 1, so that
# the promise holds for other samples too. A difference from a rollout already includes the rollout's own error.
MISSES: dict[str, int] = defaultdict(lambda: 1, long=5)
ROUND: list[float] = [0.0] + [float(f"{digits}e{power}") for power in range(-5, -1) for digits in (1, 1.5, 2, 2.5, 3, 4, 5, 6, 8)]
SOURCE: Path = tools.ROOT / "crates/engine/src/solve/quick/margin.rs"
LEAST_MARGIN: float = float(re.findall(r"const LEAST_MARGIN: f64 = (.+);", SOURCE.read_text())[0])
FACTORS: str = r"(?<=const FACTORS: \[f64; \d\] = )\[.*\]"
STORED: Path = tools.ROOT / "scripts" / "margins.csv"

Maker = Callable[[random.Random], tuple[Side, Side]]


def trapped(rng: random.Random) -> tuple[Side, Side]:
    """One or two men still in the other side's home board, against its last few. Either may be on roll."""
    back: list[int] = rng.choices(range(19, 23), k=rng.randint(1, 2))
    board: list[int] = rng.choices([1, 1, 2], k=15 - len(back))
    return accuracy.either_way([back + board, rng.choices([1, 2], k=rng.randint(3, 6))], rng)


def with_exact_values(answers: list[Answer]) -> list[Row]:
    rows: list[Row] = [{"gnubg_id": answer["gnubg_id"]} for answer in answers]
    accuracy.add_equities(rows, "true", accuracy.solved(column(rows)))
    return rows


def played(kind: str, ids: list[str], rng: random.Random) -> list[Row]:
    small: list[str] = [xgid(*sides(found), "00", rng) for found in ids if pairs(found) in ROLL_PAIRS]
    return with_exact_values(first(EACH_KIND, small, lambda answer: kind_of(answer) == kind))


def generated(make: Maker, is_wanted: Callable[[Answer], bool], _: list[str], rng: random.Random) -> list[Row]:
    made = dict.fromkeys(make(rng) for _ in range(30 * EACH_KIND))
    reported: set[tuple[Side, Side]] = {sides(found) for found in reported_ids()}
    new = (race for race in made if race not in reported and envelope(race[0]) * envelope(race[1]) < ROLL_PAIRS.stop)
    return with_exact_values(first(EACH_KIND, [xgid(*race, "00", rng) for race in new], is_wanted))


def is_cube_decision(answer: Answer) -> bool:
    return bool(0.55 < answer["win"] < 0.9)


def large(ids: list[str], _: random.Random) -> list[Row]:
    races: list[str] = [f"{found}:{MONEY}" for found in ids if pairs(found) in accuracy.CUBE_PAIRS]
    return with_exact_values(first(EACH_SLOW_KIND, races, is_cube_decision))


def long(ids: list[str], _: random.Random) -> list[Row]:
    """The rollouts know no gammons."""
    races: list[str] = [f"{it}:{MONEY}" for it in ids if all(pips(side) in accuracy.LONG_PIPS for side in sides(it))]
    is_plain = lambda a: is_cube_decision(a) and a["chances"]["gammon"] + a["chances"]["lose_gammon"] < 0.0005
    rows: list[Row] = [{"gnubg_id": answer["input"]} for answer in first(EACH_SLOW_KIND, races, is_plain)]
    accuracy.add_rollouts(rows)
    return [{"gnubg_id": row["gnubg_id"]} | {f"true_{key}": row[f"rollout_{key}"] for key in CUBE_FIGURES} for row in rows]


def of_shapes(cell: tuple[str, str], _: list[str], __: random.Random) -> list[Row]:
    return with_exact_values([{"gnubg_id": shapes.without_dice(found)} for found in shapes.chosen(cell, SEED)])


def has_backgammon_in_doubt(answer: Answer) -> bool:
    return any(0.02 < answer["chances"][key] < 0.98 for key in ("backgammon", "lose_backgammon"))


# Each makes its races and their true equities, from the self-play positions and a seeded generator.
KINDS: dict[str, Callable[[list[str], random.Random], list[Row]]] = {
    "race": partial(played, "race"),
    "gammon": partial(played, "gammon"),
    "decided": partial(played, "decided"),
    "late gammon": partial(generated, accuracy.late_gammon, lambda answer: kind_of(answer) == "gammon"),
    "late hit": partial(generated, accuracy.late_hit, lambda answer: kind_of(answer) == "race"),
    "backgammon": partial(generated, trapped, has_backgammon_in_doubt),
    "large": large,
    "long": long,
    **{shapes.name(cell): partial(of_shapes, cell) for cell in shapes.CELLS},
}


def reported_ids() -> set[str]:
    tables = (tools.read_rows(path) for path in (tools.ROOT / "reports" / "accuracy").glob("*.csv"))
    return {row["gnubg_id"][:14] for rows in tables for row in rows if "gnubg_id" in row}


def references() -> list[Row]:
    """The stored races, and new ones for each kind that has none."""
    stored: list[dict[str, str]] = tools.read_rows(STORED) if STORED.exists() else []
    ids: list[str] = sorted({row["position_id"] for row in tools.read_rows(tools.SELF_PLAY)} - reported_ids())
    random.Random(SEED).shuffle(ids)
    rows: list[Row] = []
    for kind, make in KINDS.items():
        kept: list[Row] = [{**row} for row in stored if row["kind"] == kind]
        rows += kept or [{"kind": kind, **row} for row in make(ids, random.Random(f"{SEED} {kind}"))]
    return rows


@dataclass(frozen=True)
class Race:
    kind: str
    # The worse of its two errors, for no double and for a take.
    error: float
    terms: list[float]

    def margin(self, factors: list[float]) -> float:
        return max(LEAST_MARGIN, sum(map(mul, factors, self.terms)))


def measure(rows: list[Row]) -> list[Race]:
    """MARGIN_TERMS may name a binary that is already built."""
    cargo: list[str] = ["cargo", "run", "--release", "--locked", "--package", "pipple-engine", "--example", "margin_terms"]
    command: list[str] = [os.environ["MARGIN_TERMS"]] if "MARGIN_TERMS" in os.environ else cargo
    terms: str = subprocess.check_output(command, input="\n".join(column(rows)), text=True, cwd=tools.ROOT)
    rows = [{**row} for row in rows]
    accuracy.add_equities(rows, "quick", tools.evaluate(column(rows), "--quick"))
    errors = map(max, *(accuracy.errors(rows, f"quick_{key}", f"true_{key}") for key in CUBE_FIGURES))
    found = zip(column(rows, "kind"), errors, terms.splitlines(), strict=True)
    return [Race(kind, error, json.loads(line)) for kind, error, line in found]


def fit(races: list[Race]) -> list[float]:
    """Starts with equal factors, and changes two at a time while that makes the margins narrower."""
    terms, errors = numpy.array([race.terms for race in races]), numpy.array([race.error for race in races])
    names, kinds, sizes = numpy.unique([race.kind for race in races], return_inverse=True, return_counts=True)
    allowed = numpy.array([MISSES[name] for name in names]) * sizes // 100
    costs = (terms / sizes[kinds, None]).sum(axis=0)

    def is_enough(factors: list[float]) -> bool:
        missed = errors > numpy.maximum(LEAST_MARGIN, terms @ factors)
        return bool((numpy.bincount(kinds[missed], minlength=len(names)) <= allowed).all())

    def replaced(factors: list[float], at: int, factor: float) -> list[float]:
        return [*factors[:at], factor, *factors[at + 1 :]]

    def least(make: Callable[[float], list[float]]) -> Iterator[list[float]]:
        """What it makes of the least round number that is enough, if any is."""
        at: int = bisect_left(ROUND, True, key=lambda factor: is_enough(make(factor)))
        return map(make, ROUND[at : at + 1])

    best: list[float] = next(least(lambda factor: [factor] * len(costs)), [])
    while best:
        changes = product(permutations(range(len(costs)), 2), ROUND)
        near = (it for (a, b), factor in changes for it in least(partial(replaced, replaced(best, a, factor), b)))
        found: list[float] = min([best, *near], key=lambda factors: float(costs @ factors))
        if found == best:
            break
        best = found
    return best


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if the shipped factors differ")
    args: argparse.Namespace = parser.parse_args()
    tools.use_release_build()
    rows: list[Row] = references()
    if not args.check:
        accuracy.write_csv(STORED, rows)
    races: list[Race] = measure(rows)
    factors: list[float] = fit(races)
    if not factors:
        sys.exit("no factors cover every kind")
    print(f"Factors: {factors}")
    for kind in KINDS:
        margins: list[tuple[float, float]] = [(it.error, it.margin(factors)) for it in races if it.kind == kind]
        covered: int = sum(error <= margin for error, margin in margins)
        print(f"{kind}: {covered} of {len(margins)} covered, median margin {median(it for _, it in margins):.4f}")
    source: str = SOURCE.read_text()
    shipped: list[float] = json.loads(re.findall(FACTORS, source)[0])
    if args.check and shipped != factors:
        sys.exit(f"{SOURCE.name} has {shipped}: run scripts/margins.py")
    if shipped != factors:
        SOURCE.write_text(re.sub(FACTORS, str(factors), source))


if __name__ == "__main__":
    main()
