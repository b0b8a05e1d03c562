"""Seeded races that cross every two shapes of side with scores, cubes and rolls, to try the quick method's margins."""

import random
from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations_with_replacement, islice

from tools import Answer, Side, envelope, evaluate, rearmost

EACH_CELL: int = 100
# Up to this many of them are lopsided, since the quick method takes less care there.
LOPSIDED: int = 20
# The quick method solves fewer pairs than this exactly.
FEWEST_PAIRS: int = 20_001
# Larger races take too long to solve by the thousand. With four or five far men, few races are this small.
MOST_PAIRS: int = 3_000_000
MOST_FAR_PAIRS: int = 10_000_000

# An XGID's fields after the dice: the points of both, the Crawford or Jacoby flag, and the length.
SCORES: dict[str, str] = {
    "money": "0:0:0:0",
    "money, with the Jacoby rule and beavers": "0:0:3:0",
    "7-away 7-away": "0:0:0:7",
    "5-away 3-away": "2:4:0:7",
    "2-away 4-away": "5:3:0:7",
    "4-away 2-away": "3:5:0:7",
    "3-away 3-away": "4:4:0:7",
    "5-away 11-away": "6:0:0:11",
    "1-away 4-away, Crawford": "6:3:1:7",
    "5-away 1-away, after Crawford": "2:6:0:7",
}
# Its fields for the cube's value and owner.
CUBES: dict[str, str] = {"in the middle": "0:0", "the roller's, on 2": "1:1", "the opponent's, on 2": "1:-1", "the roller's, on 4": "2:1"}
CUBE_WEIGHTS: list[int] = [4, 2, 1, 1]


def count(rng: random.Random, least: int) -> int:
    """A side with all fifteen men can be gammoned, so that number is common."""
    return 15 if rng.random() < 0.25 else rng.randint(least, 14)


def smooth(rng: random.Random) -> list[int]:
    return rng.choices(range(1, 7), weights=[1, 2, 3, 4, 4, 4], k=count(rng, 6))


def stacked(rng: random.Random) -> list[int]:
    tall, other = rng.sample(range(1, 7), 2)
    return rng.choices([tall, other], weights=[4, 1], k=count(rng, 6))


def crushed(rng: random.Random) -> list[int]:
    return rng.choices(range(1, 5), weights=[rng.randint(1, 8), 6, rng.randint(1, 7), 0.5], k=count(rng, 8))


def gapped(rng: random.Random) -> list[int]:
    points: tuple[int, ...] = rng.choice([(6, 4, 2), (5, 3, 1), (6, 5, 1), (6, 2, 1), (6, 3, 1), (5, 2, 1), (6, 5, 3), (6, 4, 1)])
    return [*points, *rng.choices(points, k=count(rng, 6) - len(points))]


def few(rng: random.Random) -> list[int]:
    return rng.choices(range(1, 7), k=rng.randint(2, 5))


def far(men: int, rng: random.Random) -> list[int]:
    """They are alone, or ahead of them are a few men or all the others."""
    rear: int = rng.randint(8, 23)
    outside: list[int] = [rear, *rng.choices(range(max(7, rear - 10), rear + 1), k=men - 1)]
    at_home: int = rng.choice([0, rng.randint(1, 3), rng.randint(1, 14 - men), 15 - men])
    return outside + rng.choices(range(1, rng.choice([3, 4, 7])), k=at_home)


SHAPES: dict[str, Callable[[random.Random], list[int]]] = {
    "smooth": smooth,
    "stacked": stacked,
    "crushed": crushed,
    "gapped": gapped,
    "few": few,
    **{f"{men} far": partial(far, men) for men in range(1, 6)},
}
# Few men against few are always solved exactly.
CELLS: list[tuple[str, str]] = [cell for cell in combinations_with_replacement(SHAPES, 2) if cell != ("few", "few")]


def name(cell: tuple[str, str]) -> str:
    return " against ".join(cell)


def board(roller: Side, opponent: Side) -> str:
    """The men, as an XGID has them."""
    points = (chr(64 + roller[i]) if roller[i] else chr(96 + opponent[23 - i]) if opponent[23 - i] else "-" for i in range(24))
    return f"-{''.join(points)}-"


def races(cell: tuple[str, str], rng: random.Random) -> Iterator[str]:
    """XGIDs without end, with dice. Either shape may be on roll."""
    most: int = MOST_FAR_PAIRS if {"4 far", "5 far"} & set(cell) else MOST_PAIRS
    while True:
        men: list[list[int]] = [SHAPES[shape](rng) for shape in rng.sample(cell, 2)]
        roller, opponent = (tuple(points.count(point) for point in range(1, 26)) for points in men)
        if rearmost(roller) + rearmost(opponent) < 25 and FEWEST_PAIRS <= envelope(roller) * envelope(opponent) <= most:
            score: str = rng.choice(list(SCORES))
            cube: str = "0:0" if "Crawford" in score else rng.choices(list(CUBES.values()), CUBE_WEIGHTS)[0]
            yield f"XGID={board(roller, opponent)}:{cube}:1:{rng.randint(1, 6)}{rng.randint(1, 6)}:{SCORES[score]}:10"


def without_dice(xgid: str) -> str:
    fields: list[str] = xgid.split(":")
    return ":".join([*fields[:4], "00", *fields[5:]])


def doubt(answer: Answer) -> float:
    """How far the least certain of its chances is from 0 or 1."""
    return float(max(min(chance, 1 - chance) for chance in map(answer["chances"].get, ("win", "gammon", "lose_gammon"))))


def chosen(cell: tuple[str, str], seed: int) -> list[str]:
    """Races that the quick method estimates, and in which something is in doubt."""
    made: Iterator[str] = races(cell, random.Random(f"{seed} {name(cell)}"))
    close: list[str] = []
    lopsided: list[str] = []
    while len(close) + len(lopsided) < EACH_CELL:
        ids: list[str] = list(islice(made, EACH_CELL))
        for xgid, answer in zip(ids, evaluate([without_dice(it) for it in ids], "--quick")):
            if answer["decision"]["method"] == "estimated" and doubt(answer) >= 0.0005:
                (close if doubt(answer) >= 0.02 else lopsided).append(xgid)
        del lopsided[LOPSIDED:]
    return (lopsided + close)[:EACH_CELL]
