#!/usr/bin/env python3
"""Finds the numbers of the pocket cube rule, data/rules/pocket.toml, on the built-in games.

The cases and their forms are a matter of judgment, and are fixed here. Within each form, every
number is tried over a range of easy values. It fails unless the file holds what it finds. It needs
numpy.
"""

import random
import subprocess
import sys
import tempfile
import tomllib
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache, reduce
from itertools import combinations_with_replacement, product
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tools import ROOT, SELF_PLAY, Side, evaluate, read_rows, sides, use_release_build, written

Pair = tuple[Side, Side]
Numbers = NDArray[Any]
# What the rule file should hold, by dotted path.
Entries = dict[str, str | int]

POCKET: Path = ROOT / "data" / "rules" / "pocket.toml"
SHORT_PIPS: int = 20
# Few short races are close, so each roller also meets the opponents of others with his pips.
SHUFFLES: int = 12
# Every race of up to three men a side counts this much, beside 1 for a race that was played.
SMALL_WEIGHT: float = 0.3
# No race of n rolls against m may lose this much.
MOST_ON_ROLLS: float = 0.02
# Nor may the chance be off by this much in any band, which leaves room under 5 on other games.
MOST_POINTS_OFF: float = 4.5
POINTS: Numbers = np.arange(1, 26)


def side_of(points: Iterable[int]) -> Side:
    return tuple(np.bincount(list(points), minlength=26)[1:].tolist())


def pips(side: Side) -> int:
    return int(POINTS @ side)


@cache
def misses(side: Side) -> int:
    """The rolls that leave one of at most two men."""
    low, high = ([0, 0] + [point for point in range(1, 7) for _ in range(side[point - 1])])[-2:]

    def is_off(a: int, b: int) -> bool:
        if a == b:
            return -(low // -a) - (high // -a) <= 4
        return high <= a + b if low == 0 else high <= max(a, b) and low <= min(a, b)

    return sum(not is_off(a, b) for a, b in product(range(1, 7), repeat=2))


class Races:
    """Some races with their money equities. Each array of counts is [rollers, opponents]."""

    def __init__(self, pairs: list[Pair]) -> None:
        with tempfile.TemporaryDirectory() as folder:
            listed: Path = Path(folder) / "races.csv"
            listed.write_text("position,opponent\n" + "".join(f"{written(a)},{written(b)}\n" for a, b in pairs))
            out: Path = Path(folder) / "out"
            command: list[str] = ["pipple", "cube-rules", "--races", "--quiet", "--positions", str(listed)]
            subprocess.run([*command, "--out", str(out)], stdout=subprocess.DEVNULL, check=True)
            rows: list[dict[str, str]] = read_rows(out / "rows.csv")
        keys: list[str] = ["win", "no_double", "no_redouble", "double_take"]
        self.win, centred, owned, taken = np.array([[float(row[key]) for row in rows] for key in keys])
        doubled: Numbers = np.minimum(taken, 1)
        # What doubling, redoubling and passing gain.
        self.gains: Numbers = np.stack([doubled - centred, doubled - owned, (taken - 1) * (doubled > centred + 1e-9)])
        self.pairs: list[Pair] = pairs
        boards: Numbers = np.array(pairs).transpose(1, 0, 2)
        self.boards: Numbers = boards
        self.men: Numbers = boards.sum(2)
        self.pips: Numbers = boards @ POINTS
        self.gaps: Numbers = ((boards > 0) * POINTS).max(2) - (boards > 0).sum(2)
        self.is_home: Numbers = boards[:, :, 6:].sum((0, 2)) == 0
        self.is_last: Numbers = self.is_home & (self.men.max(0) <= 2)
        self.is_short: Numbers = self.is_home & (self.pips[0] <= SHORT_PIPS)
        self.misses: Numbers = np.array([[misses(side) for side in pair] for pair in pairs]).T

    def short_counts(self, man: int, roll: int, more: int) -> Numbers:
        return np.maximum(self.pips + man * self.men + self.gaps, roll * ((self.men + 1) // 2) + more)

    def isight_counts(self) -> Numbers:
        def extra(amount: Numbers) -> Numbers:
            return np.maximum(amount - amount[::-1], 0)

        stacks: Numbers = np.maximum(self.boards[:, :, :3] - [2, 2, 3], 0) @ [2, 1, 1]
        gaps: Numbers = extra((self.boards[:, :, 3:6] == 0).astype(int)).sum(2)
        return self.pips + stacks + gaps + extra(self.men) + extra(self.boards @ ((POINTS - 1) // 6))


def best(name: str, choices: Iterable[Any], loss: Callable[..., float]) -> Any:
    found: Any = min(choices, key=lambda choice: loss(*choice))
    print(f"{name}: {found}")
    return found


def lost(gains: Numbers, says: Numbers) -> float:
    return float((np.maximum(gains, 0) - gains * says).sum())


def short_races(played: list[Pair]) -> tuple[Races, Numbers]:
    """The races to choose thresholds on, with what each call gains there by its weight."""
    weights: dict[Pair, float] = defaultdict(float)
    by_pips: dict[int, list[Pair]] = defaultdict(list)
    for roller, opponent in played:
        if pips(roller) <= SHORT_PIPS and not any(roller[6:] + opponent[6:]):
            by_pips[pips(roller)].append((roller, opponent))
    rng: random.Random = random.Random(1)
    for group, _ in product(by_pips.values(), range(SHUFFLES)):
        for (roller, _), (_, opponent) in zip(group, rng.sample(group, len(group))):
            # The rest are too lopsided for any rule to get wrong.
            if abs(pips(opponent) - pips(roller) + 2 * (sum(opponent) - sum(roller))) <= 12:
                weights[roller, opponent] += 1
    small: list[Side] = [side_of(men) for n in (1, 2, 3) for men in combinations_with_replacement(range(1, 7), n)]
    for pair in product(small, small):
        weights[pair] += SMALL_WEIGHT
    rolls: list[Pair] = list(product([side_of([1] * men) for men in range(1, 16)], repeat=2))
    races: Races = Races(list(weights) + rolls)
    on_rolls: Numbers = 1e6 * (abs(races.gains[:, len(weights) :]) >= MOST_ON_ROLLS)
    return races, races.gains * np.hstack([np.tile(list(weights.values()), (3, 1)), on_rolls])


def plus(number: int) -> str:
    return f" {'-' if number < 0 else '+'} {abs(number)}" if number else ""


def find_thresholds(played: list[Pair]) -> tuple[tuple[int, int, int], Entries]:
    races, gains = short_races(played)
    own, other = races.misses[:, races.is_last]
    double, redouble, passing = gains[:, races.is_last]
    most, ahead = best(
        "Last roll: double if L <= a or L <= T + b",
        product(range(14, 21), range(12)),
        lambda a, b: lost(np.stack([double, redouble]), (own <= a) | (own <= other + b)),
    )
    fewest, behind = best(
        "Last roll: take if L >= a and L > T + b",
        product([9, 7, 11, 13], range(-5, 6)),
        lambda a, b: lost(passing, (own < a) | (own <= other + b)),
    )

    @cache
    def cuts(man: int, roll: int, more: int, over: int) -> tuple[float, list[int]]:
        own, other = races.short_counts(man, roll, more)[:, ~races.is_last]
        excess: Numbers = np.clip(own + own // over - other, 0, 30)
        sums: Numbers = np.array([np.bincount(excess, gain, 31).cumsum() for gain in gains[:, ~races.is_last]])
        return -sums.max(1).sum(), sums.argmax(1).tolist()

    forms = product(range(1, 5), range(6, 13), range(-5, 5), range(5, 11))
    man, roll, more, over = best("Short: a man, a roll, plus, divisor", forms, lambda *form: cuts(*form)[0])
    doubles, redoubles, passes = cuts(man, roll, more, over)[1]
    last_double: str = f"L <= {most} or L <= T{plus(ahead)}"
    return (man, roll, more), {
        "case.0.cube.double": last_double,
        "case.0.cube.redouble": last_double,
        "case.0.cube.take": f"L >= {fewest} and L > T{plus(behind)}",
        "case.1.count.1.times": man,
        "case.1.count.3.add": f"max({roll} * ceil(men / 2){plus(more)} - pips - {man} * men - gaps, 0)",
        "case.1.then.0.is": f"L + floor(L / {over}) - T",
        "case.1.cube.double": f"excess <= {doubles}",
        "case.1.cube.redouble": f"excess <= {redoubles}",
        "case.1.cube.take": f"excess >= {passes + 1}",
    }


def chance(counts: Numbers, scale: int, roll: int, base: int) -> Numbers:
    beyond_even: Numbers = scale * (counts[1] - counts[0] + roll) / (counts[0] + base)
    return np.clip(50 + (beyond_even + np.clip(beyond_even, -30, 30)) / 2, 0, 100)


def written_chance(scale: int, roll: int, base: int) -> str:
    beyond_even: str = f"{scale} * (T - L{plus(roll)}) / (L{plus(base)})"
    return f"50 + ({beyond_even} + min(max({beyond_even}, -30), 30)) / 2"


def find_chance(name: str, races: Races, counts: Numbers, bands: list[Numbers]) -> Any:
    """The least sum of RMS errors, among each band's races and among its close ones."""
    parts: list[Numbers] = bands + [band & (races.win >= 0.55) & (races.win <= 0.9) for band in bands]

    def error(*numbers: int) -> float:
        squares: Numbers = (chance(counts, *numbers) - 100 * races.win) ** 2
        errors: list[float] = [squares[part].mean() ** 0.5 for part in parts]
        return sum(errors) if max(errors) < MOST_POINTS_OFF else np.inf

    choices = product(range(100, 350, 50), range(3, 9), [0, 5, 10, 20, 30, 50])
    return best(f"{name} chance: 50 + a * (T - L + b) / (L + c)", choices, error)


def xgid(pair: Pair, away: tuple[int, int] | None = None, cube: int = 1) -> str:
    letters: list[str] = ["-"] * 26
    for point in range(1, 25):
        for place, men, first in ((point, pair[0][point - 1], "@"), (25 - point, pair[1][point - 1], "`")):
            letters[place] = chr(ord(first) + men) if men else letters[place]
    score: str = f"{7 - away[0]}:{7 - away[1]}:0:7" if away else "0:0:0:0"
    return f"XGID={''.join(letters)}:{cube - 1}:{cube - 1}:1:00:{score}:10"


def doubling_gains(ids: list[str]) -> tuple[Numbers, Numbers]:
    """What a double gains in each position's own game, and whether it is passed."""
    decisions = [answer["decision"] for answer in evaluate(ids, "--quick")]
    rolled, taken = np.array([[it["no_double"], it["double_take"]] for it in decisions]).T
    return np.minimum(taken, 1) - rolled, taken > 1


def find_sooner(name: str, races: Races, chances: Numbers, chosen: Numbers) -> int:
    """Each race is set at three seeded scores of the card's table."""
    table: list[tuple[tuple[int, int], int, float]] = []
    for line in (ROOT / "data" / "self-play-points.csv").read_text().splitlines()[1:]:
        key, double_from, _ = line.split(",")
        if int(key[7]) > int(key[-1]):
            table.append(((int(key[0]), int(key[7])), int(key[-1]), float(double_from)))
    rows: Numbers = np.tile(np.flatnonzero(chosen & (races.win > 0.3) & (races.win < 0.97)), 3)
    cells = random.Random(1).choices(table, k=len(rows))
    gains, _ = doubling_gains([xgid(races.pairs[row], *cell[:2]) for row, cell in zip(rows, cells)])
    short_of_table: Numbers = np.array([cell[2] for cell in cells]) - chances[rows].round()
    choices = product(range(0, 25, 5))
    return int(best(f"{name}: sooner at a score", choices, lambda by: lost(gains, short_of_table <= by))[0])


def find_too_good(races: Races) -> str:
    rows: Numbers = np.flatnonzero((races.men[1] == 15) & (races.win > 0.8))[::5]
    gains, is_pass = doubling_gains([xgid(races.pairs[row]) for row in rows])
    ratio: Numbers = (races.pips[1] / races.pips[0])[rows][is_pass]
    choices = product([1.25, 1.5, 2, 3])
    (times,) = best("Too good: his pips over ours", choices, lambda at: lost(gains[is_pass], ratio < at))
    return f"opponent(men) == 15 and opponent(pips) >= {times} * pips"


def differences(found: Entries) -> list[str]:
    rule: dict[str, Any] = tomllib.loads(POCKET.read_text())

    def shipped(path: str) -> Any:
        return reduce(lambda part, key: part[int(key) if key.isdigit() else key], path.split("."), rule)

    return [f"{path} is {shipped(path)!r}, not {ours!r}" for path, ours in found.items() if shipped(path) != ours]


def main() -> None:
    use_release_build()
    played: list[Pair] = [sides(row["position_id"]) for row in read_rows(SELF_PLAY)]
    form, found = find_thresholds(played)
    races: Races = Races(played)
    counts, is_short = races.short_counts(*form), races.is_short & ~races.is_last
    short: tuple[int, int, int] = find_chance("Short", races, counts, [is_short])
    long_bands: list[Numbers] = [races.is_home & ~races.is_short, ~races.is_home]
    last_chance: Numbers = 100 - races.misses[0] * (36 - races.misses[1]) / 13
    found |= {
        "case.1.chance.percent": written_chance(*short),
        "chance.percent": written_chance(*find_chance("Long", races, races.isight_counts(), long_bands)),
        "case.0.chance.sooner": find_sooner("Last roll", races, last_chance, races.is_last),
        "case.1.chance.sooner": find_sooner("Short", races, chance(counts, *short), is_short & (races.men.max(0) <= 8)),
        "too_good.when": find_too_good(races),
    }
    if stale := differences(found):
        sys.exit("\n".join([f"{POCKET.name} is not what this script finds:", *stale]))
    print(f"All {len(found)} entries of {POCKET.name} agree.")


if __name__ == "__main__":
    main()
