#!/usr/bin/env python3
"""Finds the numbers of the pocket cube rule, data/rules/pocket.toml, on 16,000 games of self-play.

The cases and their forms are a matter of judgment, and are fixed here. Within each form, every
number is tried over a range of easy values. It fails unless the file holds what it finds. It needs
numpy, and GNU Backgammon unless it is given the file that `self_play.py more` wrote.
"""

import random
import re
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Callable, Iterable
from functools import cache, reduce
from itertools import combinations_with_replacement, compress, product
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tools import ROOT, Side, evaluate, read_rows, sides, use_release_build, written

Pair = tuple[Side, Side]
Numbers = NDArray[Any]
# What the rule file should hold, by dotted path.
Entries = dict[str, str | int]

POCKET: Path = ROOT / "data" / "rules" / "pocket.toml"
# Where the cases end and begin, in the roller's pips.
SHORT_PIPS: int = 23
SMOOTH_PIPS: int = 50
# The short count is fitted on the bearoffs up to here, where no count of pips will do.
SHORTEST_PIPS: int = 20
# No race of n rolls against m may lose this much.
MOST_ON_ROLLS: float = 0.02
# The scores at which each race is tried.
SCORES_EACH: int = 6
MATCH_LENGTHS: range = range(5, 16, 2)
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
        is_home: Numbers = boards[:, :, 6:].sum((0, 2)) == 0
        self.is_last: Numbers = is_home & (self.men.max(0) <= 2)
        self.is_short: Numbers = ~self.is_last & (self.pips[0] <= SHORT_PIPS)
        self.is_shortest: Numbers = ~self.is_last & is_home & (self.pips[0] <= SHORTEST_PIPS)
        is_smooth: Numbers = (self.pips[0] >= SMOOTH_PIPS) & (boards[:, :, :2].sum(2).max(0) <= 2)
        self.is_other: Numbers = ~is_smooth & (self.pips[0] > SHORT_PIPS)
        self.misses: Numbers = np.array([[misses(side) for side in pair] for pair in pairs]).T

    def short_counts(self, man: int, roll: int, more: int) -> Numbers:
        return np.maximum(self.pips + man * self.men + self.gaps, roll * ((self.men + 1) // 2) + more)

    def edge(self, man: int, roll: int, more: int) -> Numbers:
        is_topped_up: Numbers = self.short_counts(man, roll, more) > self.pips + man * self.men + self.gaps
        return is_topped_up.all(0) * (self.pips[1] - self.pips[0]) / 4

    def last_chance(self) -> Numbers:
        own, other = self.misses
        return np.floor(100 - own * (36 - other) / 13 - np.maximum(self.pips[0] - 9, 0) * other / 6 + 0.5)

    def isight_counts(self) -> Numbers:
        def extra(amount: Numbers) -> Numbers:
            return np.maximum(amount - amount[::-1], 0)

        stacks: Numbers = np.maximum(self.boards[:, :, :3] - [2, 2, 3], 0) @ [2, 1, 1]
        gaps: Numbers = (self.boards[:, :, 3:6] == 0).sum(2)
        return self.pips + stacks + extra(gaps) + extra(self.men) + extra(self.boards @ ((POINTS - 1) // 6))


def best(name: str, choices: Iterable[Any], loss: Callable[..., float]) -> Any:
    found: Any = min(choices, key=lambda choice: loss(*choice))
    print(f"{name}: {found}")
    return found


def lost(gains: Numbers, says: Numbers) -> float:
    return float((np.maximum(gains, 0) - gains * says).sum())


def plus(number: int) -> str:
    return f" {'-' if number < 0 else '+'} {abs(number)}" if number else ""


def find_last_roll(played: Races) -> Entries:
    """On the races that were played, and each possible one once more, since few are close."""
    small: list[Side] = [side_of(men) for n in (1, 2) for men in combinations_with_replacement(range(1, 7), n)]
    races: Races = Races([*compress(played.pairs, played.is_last), *product(small, small)])
    own, chances = races.misses[0], races.last_chance()
    found: Entries = {}
    for call, gains in zip(["double", "redouble"], races.gains):
        # A roller who is a favourite to be off at once always doubles.
        says = {least: (own <= 17) | (chances >= least) for least in range(50, 75)}
        (least,) = best(f"Last roll: {call} from", product(says), lambda at: lost(gains, says[at]))
        found[f"case.0.cube.{call}"] = f"L <= 17 or chance >= {least}"
    (most,) = best("Last roll: take up to", product(range(70, 85)), lambda at: lost(races.gains[2], chances > at))
    return found | {"case.0.cube.take": f"chance <= {most}"}


def find_short(races: Races) -> tuple[tuple[int, int, int], Entries]:
    """The count and its last take. The double and the redouble come 3 and 2 sooner, as in long races."""
    rolls: Races = Races(list(product([side_of([1] * men) for men in range(1, 16)], repeat=2)))

    @cache
    def counts(on: Races, *form: int) -> Numbers:
        return on.short_counts(*form)[:, on.is_shortest]

    def losses(on: Races, man: int, roll: int, more: int, over: int, less: int) -> Numbers:
        own, other = counts(on, man, roll, more)
        beyond: Numbers = other - own - (own // over - less)
        gains: Numbers = on.gains[:, on.is_shortest]
        return np.maximum(gains, 0) - gains * np.stack([beyond >= -3, beyond >= -2, beyond > 0])

    forms = product(range(2, 6), range(8, 14), range(-4, 3), range(5, 11), range(2, 9))
    sound = (form for form in forms if losses(rolls, *form).max() < MOST_ON_ROLLS)
    name: str = "Short: a man, a roll, plus; the limit's divisor, less"
    man, roll, more, over, less = best(name, sound, lambda *form: losses(races, *form).sum())
    return (man, roll, more), {
        "case.1.count.1.times": man,
        "case.1.count.3.add": f"max({roll} * ceil(men / 2){plus(more)} - pips - {man} * men - gaps, 0)",
        "case.1.then.1.is": f"floor(L / {over}) - {less}",
    }


def chance(lead: Numbers, length: Numbers, scale: int, roll: int, base: int) -> Numbers:
    beyond_even: Numbers = scale * (lead + roll) / (length + base)
    return np.clip(50 + (beyond_even + np.clip(beyond_even, -30, 30)) / 2, 0, 100)


def written_chance(lead: str, length: str, scale: int, roll: int, base: int) -> str:
    beyond_even: str = f"{scale} * ({lead}{plus(roll)}) / ({length}{plus(base)})"
    return f"50 + ({beyond_even} + min(max({beyond_even}, -30), 30)) / 2"


def find_chance(name: str, lead: Numbers, length: Numbers, win: Numbers, chosen: Numbers) -> Any:
    """The least sum of RMS errors, among all the case's races and among those near a cube."""
    parts: list[Numbers] = [chosen, chosen & (win >= 0.55) & (win <= 0.9)]

    def error(*numbers: int) -> float:
        squares: Numbers = (chance(lead, length, *numbers) - 100 * win) ** 2
        return float(sum(squares[part].mean() ** 0.5 for part in parts))

    choices = product(range(100, 300, 50), range(3, 8), range(0, 40, 10))
    return best(f"{name} chance: 50 + a * (lead + b) / (length + c)", choices, error)


def xgid(pair: Pair, away: tuple[int, int] | None = None, cube: int = 1) -> str:
    letters: list[str] = ["-"] * 26
    for point in range(1, 25):
        for place, men, first in ((point, pair[0][point - 1], "@"), (25 - point, pair[1][point - 1], "`")):
            letters[place] = chr(ord(first) + men) if men else letters[place]
    score: str = f"{15 - away[0]}:{15 - away[1]}:0:15" if away else "0:0:0:0"
    return f"XGID={''.join(letters)}:{cube - 1}:{cube - 1}:1:00:{score}:10"


def cube_gains(ids: list[str]) -> tuple[Numbers, Numbers]:
    """What a double gains in each position's own game, and what a pass gains."""
    decisions = [answer["decision"] for answer in evaluate(ids, "--quick")]
    rolled, taken = np.array([[it["no_double"], it["double_take"]] for it in decisions]).T
    return np.minimum(taken, 1) - rolled, taken - 1


def find_sooner(name: str, case: int, races: Races, chances: Numbers, chosen: Numbers) -> Entries:
    """Each race is set at seeded scores of the first two tables, where a double has a risk."""
    table: list[tuple[tuple[int, int], int, int, int]] = []
    for line in (ROOT / "data" / "self-play-points.csv").read_text().splitlines()[1:]:
        roller, opponent, cube, double_from, take_up_to = map(int, re.findall(r"\d+", line))
        if opponent > cube and cube <= 2:
            table.append(((roller, opponent), cube, double_from, take_up_to))
    rows: Numbers = np.tile(np.flatnonzero(chosen & (races.win > 0.3) & (races.win < 0.97)), SCORES_EACH)
    # Each length of match is as likely, and so is each of its scores.
    weights: list[float] = [sum(1 / n**2 for n in MATCH_LENGTHS if n >= max(cell[0])) for cell in table]
    cells = random.Random(1).choices(table, weights, k=len(rows))
    doubling, passing = cube_gains([xgid(races.pairs[row], *cell[:2]) for row, cell in zip(rows, cells)])
    to_double, to_take = np.array([cell[2:] for cell in cells]).T - np.floor(chances[rows] + 0.5)
    (sooner,) = best(f"{name}: doubles sooner", product(range(0, 25, 5)), lambda by: lost(doubling, to_double <= by))
    asked: Numbers = passing * (doubling > 0)
    (passes,) = best(f"{name}: passes sooner", product(range(5)), lambda by: lost(asked, to_take < by))
    return {f"case.{case}.chance.sooner": sooner, f"case.{case}.chance.pass_sooner": passes}


def find_too_good(races: Races) -> str:
    rows: Numbers = np.flatnonzero((races.men[1] == 15) & (races.win > 0.8))[::20]
    doubling, passing = cube_gains([xgid(races.pairs[row]) for row in rows])
    ratio: Numbers = (races.pips[1] / races.pips[0])[rows][passing > 0]
    choices = product([1.25, 1.5, 2, 3])
    (times,) = best("Too good: his pips over ours", choices, lambda at: lost(doubling[passing > 0], ratio < at))
    return f"opponent(men) == 15 and opponent(pips) >= {times} * pips"


def differences(found: Entries) -> list[str]:
    rule: dict[str, Any] = tomllib.loads(POCKET.read_text())

    def shipped(path: str) -> Any:
        return reduce(lambda part, key: part[int(key) if key.isdigit() else key], path.split("."), rule)

    return [f"{path} is {shipped(path)!r}, not {ours!r}" for path, ours in found.items() if shipped(path) != ours]


def played_races() -> Races:
    with tempfile.TemporaryDirectory() as folder:
        games: Path = Path(sys.argv[1]) if sys.argv[1:] else Path(folder) / "more.csv"
        if not sys.argv[1:]:
            subprocess.run([sys.executable, ROOT / "scripts" / "self_play.py", "more", games], check=True)
        return Races([sides(row["position_id"]) for row in read_rows(games)])


def main() -> None:
    use_release_build()
    races: Races = played_races()
    form, found = find_short(races)
    own, other = races.short_counts(*form)
    lead, length = other - own + races.edge(*form), own + races.pips[0]
    short: tuple[int, int, int] = find_chance("Short", lead, length, races.win, races.is_short)
    own, other = races.isight_counts()
    long: tuple[int, int, int] = find_chance("Other", other - own, own, races.win, races.is_other)
    found |= find_last_roll(races)
    found |= find_sooner("Last roll", 0, races, races.last_chance(), races.is_last)
    found |= find_sooner("Short", 1, races, chance(lead, length, *short), races.is_short)
    found |= {
        "case.1.chance.percent": written_chance("lead + edge", "L + pips", *short),
        "chance.percent": written_chance("lead", "L", *long),
        "too_good.when": find_too_good(races),
    }
    if stale := differences(found):
        sys.exit("\n".join([f"{POCKET.name} is not what this script finds:", *stale]))
    print(f"All {len(found)} entries of {POCKET.name} agree.")


if __name__ == "__main__":
    main()
