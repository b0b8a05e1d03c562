#!/usr/bin/env python3
"""Measure `eval --quick` and GNU Backgammon against exact answers and rollouts, and write reports/accuracy.

Needs Debian's gnubg and gnubg-data. Takes about half an hour, or with --keep a minute.
"""

import argparse
import csv
import os
import random
import subprocess
from collections.abc import Callable
from pathlib import Path
from statistics import mean, median

import shapes
import tools
from tools import Answer, Side, envelope, evaluate, rearmost, rms, sides

SEED: int = 1
SIDES: int = 120
LARGEST_SIDE: int = 4_000_000
CUBES: int = 45
CUBE_PAIRS: range = range(3_000_000, 30_000_000)
ROLLS: int = 60
# The quick method solves fewer pairs than this exactly.
ROLL_PAIRS: range = range(20_001, 2_000_000)
SCORES: list[str] = ["0:0:0:0", "0:0:0:7", "2:4:0:7", "5:3:0:7", "3:5:0:7", "4:4:0:7", "6:3:1:7", "2:6:0:7"]
MONEY: str = "cAkAAAAAAAAE"
EACH_KIND: int = 100
KINDS: dict[str, str] = {
    "race": "The win is in doubt",
    "gammon": "A gammon is in doubt",
    "late": "The same, with three men on the 10- to 18-points",
    "decided": "Neither is in doubt",
    "hit": "The win is in doubt after a late hit",
}
LONG_RACES: int = 30
LONG_PIPS: range = range(80, 131)
FIGURES: tuple[str, ...] = ("win", "no_double", "double_take")
CUBE_FIGURES: tuple[str, ...] = FIGURES[1:]

Row = dict[str, str | float | int]


def pairs(position_id: str) -> int:
    roller, opponent = sides(position_id)
    return envelope(roller) * envelope(opponent)


def pips(side: Side) -> int:
    return sum(point * men for point, men in enumerate(side, 1))


def first(count: int, ids: list[str], is_wanted: Callable[[Answer], bool]) -> list[Answer]:
    """The quick answers of the first positions that are estimated and wanted."""
    found: list[Answer] = []
    while ids and len(found) < count:
        answers, ids = evaluate(ids[:200], "--quick"), ids[200:]
        found += [a for a in answers if a["decision"]["method"] == "estimated" and is_wanted(a)]
    return found[:count]


def solved(ids: list[str]) -> list[Answer]:
    exact: list[Answer] = evaluate(ids, "--exact", "--memory", "4")
    if any(answer["decision"]["method"] != "exact" for answer in exact):
        raise RuntimeError("a race was too large to solve exactly")
    return exact


def column(rows: list[Row], key: str = "gnubg_id") -> list[str]:
    return [str(row[key]) for row in rows]


def add_equities(rows: list[Row], method: str, answers: list[Answer]) -> None:
    """Where he cannot double, the equity after no double stands for both."""
    for row, decision in zip(rows, (answer["decision"] for answer in answers)):
        row |= {f"{method}_{key}": decision["no_double" if decision[key] is None else key] for key in CUBE_FIGURES}


def add_gnubg(rows: list[Row], plies: int) -> None:
    for row, hint in zip(rows, tools.hints(column(rows), plies)):
        row[f"gnubg{plies}_no_double"], row[f"gnubg{plies}_double_take"] = tools.cube_equities(hint)


def add_rollouts(rows: list[Row]) -> None:
    """ROLLOUTS may name a binary that is already built."""
    cargo: list[str] = ["cargo", "run", "--release", "--locked", "--package", "pipple-engine", "--example", "rollouts"]
    command: list[str] = [os.environ["ROLLOUTS"]] if "ROLLOUTS" in os.environ else cargo
    output: str = subprocess.check_output(command, input="\n".join(column(rows)), text=True, cwd=tools.ROOT)
    keys: list[str] = [f"rollout_{key}{part}" for key in FIGURES for part in ("", "_error")]
    for row, line in zip(rows, output.splitlines(), strict=True):
        row |= dict(zip(keys, map(float, line.split()[1:])))


def choose_sides(ids: list[str], _: random.Random) -> list[Row]:
    rollers = dict.fromkeys(sides(found)[0] for found in ids)
    chosen = [side for side in rollers if rearmost(side) > 6 and 8_000 < envelope(side) <= LARGEST_SIDE][:SIDES]
    texts: list[str] = [tools.written(side) for side in chosen]
    found = zip(chosen, texts, evaluate(texts, "--exact"))
    return [{"position": text, "rearmost": rearmost(side), "exact": a["roller"]["pipples"]} for side, text, a in found]


def choose_cubes(ids: list[str], _: random.Random) -> list[Row]:
    large: list[str] = [f"{found}:{MONEY}" for found in ids if pairs(found) in CUBE_PAIRS]
    rows: list[Row] = [{"gnubg_id": a["input"]} for a in first(CUBES, large, lambda answer: 0.55 < answer["win"] < 0.9)]
    add_equities(rows, "exact", solved(column(rows)))
    for plies in (2, 4):
        add_gnubg(rows, plies)
    add_rollouts(rows)
    return rows


def xgid(roller: Side, opponent: Side, dice: str, rng: random.Random) -> str:
    """The race at a random score."""
    return f"XGID={shapes.board(roller, opponent)}:0:0:1:{dice}:{rng.choice(SCORES)}:10"


def cost_of(exact: Answer, after: Side) -> float:
    return float(next(play["cost"] for play in exact["plays"] if tools.parsed(play["position"]) == after))


def choose_plays(ids: list[str], rng: random.Random) -> list[Row]:
    small: list[str] = [found for found in ids if pairs(found) in ROLL_PAIRS]
    rows: list[Row] = []
    for kind, chance, pool in (
        ("gammon", "lose_gammon", [found for found in small if sum(sides(found)[0]) == 15]),
        ("race", "win", small),
    ):
        rolls: list[str] = [xgid(*sides(found), f"{rng.randint(1, 6)}{rng.randint(1, 6)}", rng) for found in pool]
        quick = first(ROLLS, rolls, lambda answer: len(answer["plays"]) > 1 and 0.02 < answer["chances"][chance] < 0.98)
        chosen: list[str] = [answer["gnubg_id"] for answer in quick]
        for found, exact, hint in zip(chosen, solved(chosen), tools.hints(chosen, 2)):
            rows.append({
                "gnubg_id": found,
                "kind": kind,
                "exact_no_double": exact["decision"]["no_double"],
                "gnubg2_cost": cost_of(exact, tools.played(sides(found)[0], tools.first_play(hint))),
            })
    return rows


def either_way(points: list[list[int]], rng: random.Random) -> tuple[Side, Side]:
    rng.shuffle(points)
    roller, opponent = (tuple(men.count(point) for point in range(1, 26)) for men in points)
    return roller, opponent


def late_gammon(rng: random.Random) -> tuple[Side, Side]:
    """A crushed board with three men on their way, and a few men left against it. Either may be on roll."""
    points = [rng.choices(range(10, 19), k=3) + rng.choices([1, 2], k=12), rng.choices([1, 1, 2, 3, 4], k=rng.randint(4, 8))]
    return either_way(points, rng)


def late_hit(rng: random.Random) -> tuple[Side, Side]:
    """One to three men on their way and a few on the lowest points, against a bearoff. Either may be on roll."""
    late: list[int] = rng.choices(range(7, 19), k=rng.randint(1, 3)) + rng.choices([1, 2, 3], k=rng.randint(1, 7))
    return either_way([late, rng.choices(range(1, 7), k=rng.randint(5, 10))], rng)


def kind_of(answer: Answer) -> str:
    chances: dict[str, float] = answer["chances"]
    if any(0.02 < chances[key] < 0.98 for key in ("gammon", "lose_gammon")):
        return "gammon"
    return "race" if 0.02 < chances["win"] < 0.98 else "decided"


def choose_margins(ids: list[str], _: random.Random) -> list[Row]:
    rng = random.Random(SEED)
    played: list[str] = [xgid(*sides(found), "00", rng) for found in reversed(ids) if pairs(found) in ROLL_PAIRS]
    made: list[str] = [xgid(*late_gammon(rng), "00", rng) for _ in range(4 * EACH_KIND)]
    hits: list[tuple[Side, Side]] = [late_hit(rng) for _ in range(20 * EACH_KIND)]
    hit: list[str] = [xgid(a, b, "00", rng) for a, b in hits if envelope(a) * envelope(b) in ROLL_PAIRS]
    rows: list[Row] = []
    for kind in KINDS:
        pool, wanted = {"late": (made, "gammon"), "hit": (hit, "race")}.get(kind, (played, kind))
        rows += [{"gnubg_id": a["gnubg_id"], "kind": kind} for a in first(EACH_KIND, pool, lambda a: kind_of(a) == wanted)]
    add_equities(rows, "exact", solved(column(rows)))
    return rows


def choose_long(ids: list[str], _: random.Random) -> list[Row]:
    """They are spread evenly over the pips, as far as the games allow."""
    long: list[str] = [f"{found}:{MONEY}" for found in ids if all(pips(side) in LONG_PIPS for side in sides(found))]
    is_plain = lambda a: 0.55 < a["win"] < 0.9 and a["chances"]["gammon"] + a["chances"]["lose_gammon"] < 0.0005
    left: dict[str, int] = {a["input"]: a["roller"]["pips"] for a in first(len(long), long, is_plain)}
    rows: list[Row] = []
    for step in reversed(range(LONG_RACES)):
        aim: float = LONG_PIPS.start + step * len(LONG_PIPS) / LONG_RACES
        found: str = min(left, key=lambda key: abs(left[key] - aim))
        rows.append({"gnubg_id": found, "pips": left.pop(found), "opponent_pips": pips(sides(found)[1])})
    add_rollouts(rows)
    add_gnubg(rows, 2)
    return rows


def play_values(answer: Answer) -> list[float]:
    """In an order that does not depend on them."""
    return [play["value"] for play in sorted(answer["plays"], key=lambda play: play["position"])]


def choose_shapes(_: list[str], __: random.Random) -> list[Row]:
    rows: list[Row] = [{"cell": shapes.name(cell), "xgid": found} for cell in shapes.CELLS for found in shapes.chosen(cell, SEED)]
    exact: list[Answer] = solved(column(rows, "xgid"))
    add_equities(rows, "exact", exact)
    return [row | {"exact_plays": " ".join(f"{value:.4f}" for value in play_values(a))} for row, a in zip(rows, exact)]


def with_quick_shapes(exact: list[Row]) -> list[Row]:
    """These figures are many, and quick to find again, so they are not kept."""
    rows: list[Row] = [{**row} for row in exact]
    cubes: list[Answer] = evaluate([shapes.without_dice(found) for found in column(rows, "xgid")], "--quick")
    add_equities(rows, "quick", cubes)
    for row, cube, roll in zip(rows, cubes, evaluate(column(rows, "xgid"), "--quick")):
        both = zip(play_values(roll), map(float, str(row["exact_plays"]).split()), strict=True)
        is_within: bool = all(abs(quick - true) <= roll["decision"]["margin"] for quick, true in both)
        row |= {"margin": cube["decision"]["margin"], "plays_within": is_within}
    return rows


CHOOSERS: dict[str, Callable[[list[str], random.Random], list[Row]]] = {
    "sides": choose_sides,
    "cubes": choose_cubes,
    "plays": choose_plays,
    "margins": choose_margins,
    "long": choose_long,
    "shapes": choose_shapes,
}


def add_quick(name: str, rows: list[Row]) -> None:
    answers: list[Answer] = evaluate(column(rows, "position" if name == "sides" else "gnubg_id"), "--quick")
    if name == "sides":
        for row, answer in zip(rows, answers):
            row["quick"] = answer["roller"]["pipples"]
        return
    add_equities(rows, "quick", answers)
    for row, answer in zip(rows, answers):
        row |= {"quick_win": answer["win"], "margin": answer["decision"]["margin"]}
        if name == "plays" and row.get("quick_play") != (play := answer["plays"][0]["position"]):
            row |= {"quick_play": play, "quick_cost": cost_of(solved([answer["input"]])[0], tools.parsed(play))}


def errors(rows: list[Row], found: str, exact: str) -> list[float]:
    return [abs(float(row[found]) - float(row[exact])) for row in rows]


def side_line(words: str, rows: list[Row]) -> str:
    found: list[float] = errors(rows, "quick", "exact")
    return f"| {words} | {len(rows)} | {mean(found):.2f} | {rms(found):.2f} | {max(found):.2f} |"


def cube_line(words: str, method: str, rows: list[Row], truth: str = "exact") -> str:
    found = [errors(rows, f"{method}_{key}", f"{truth}_{key}") for key in CUBE_FIGURES]
    return f"| {words} | " + " | ".join(f"{rms(each):.4f} | {max(each):.4f}" for each in found) + " |"


def play_line(words: str, rows: list[Row]) -> str:
    costs = [[float(row[key]) for row in rows] for key in ("quick_cost", "gnubg2_cost")]
    equity: float = rms(errors(rows, "quick_no_double", "exact_no_double"))
    return f"| {words} | {len(rows)} | {equity:.4f} | " + " | ".join(f"{mean(c):.5f} | {max(c):.4f}" for c in costs) + " |"


def worse_errors(rows: list[Row], truth: str) -> list[float]:
    return list(map(max, *(errors(rows, f"quick_{key}", f"{truth}_{key}") for key in CUBE_FIGURES)))


def covered(rows: list[Row], truth: str = "exact") -> int:
    return sum(error <= float(row["margin"]) for error, row in zip(worse_errors(rows, truth), rows))


def margin_line(words: str, rows: list[Row], truth: str = "exact") -> str:
    worse, margin = worse_errors(rows, truth), median(float(row["margin"]) for row in rows)
    return f"| {words} | {len(rows):,} | {rms(worse):.4f} | {max(worse):.4f} | {margin:.4f} | {covered(rows, truth):,} |"


def plays_within(rows: list[Row]) -> int:
    return sum(bool(row["plays_within"]) for row in rows)


def shapes_section(rows: list[Row]) -> str:
    cells: dict[tuple[str, str], list[Row]] = {cell: [row for row in rows if row["cell"] == shapes.name(cell)] for cell in shapes.CELLS}

    def grid_line(shape: str) -> str:
        found = (cells.get((other, shape)) for other in shapes.SHAPES)
        return f"| {shape} | " + " | ".join(f"{covered(cell)}, {plays_within(cell)}" if cell else "" for cell in found) + " |"

    def having(fields: slice, value: str) -> list[Row]:
        return [row for row in rows if ":".join(str(row["xgid"]).split(":")[fields]) == value]

    groups: dict[str, list[Row]] = {
        **{f"A side is: {shape}": [row for row in rows if shape in str(row["cell"])] for shape in shapes.SHAPES},
        **{f"The score: {words}": having(slice(5, 9), score) for words, score in shapes.SCORES.items()},
        **{f"The cube: {words}": having(slice(1, 3), cube) for words, cube in shapes.CUBES.items()},
        "All": rows,
    }
    grid: str = "\n".join(map(grid_line, shapes.SHAPES))
    lines: str = "\n".join(f"{margin_line(words, group)} {plays_within(group):,} |" for words, group in groups.items())
    return f"""## Every two shapes

`scripts/shapes.py` generates {shapes.EACH_CELL} races for every two shapes of side, each with a random score, cube and
roll ([shapes.csv](shapes.csv)). A *stacked* side is on two points, a *crushed* one is mostly on the three lowest,
a *gapped* one is on three points, and *few* is two to five men. The *far* men are outside, with any number
at home. Few men against few are always solved exactly. The races have up to {shapes.MOST_PAIRS // 1_000_000} million pairs, or
{shapes.MOST_FAR_PAIRS // 1_000_000} million with four or five far men. The method and its margins were set on races from another seed.

Each cell counts the races whose cube equities are both within the margin, and then those in which every play is.
The fewest are {min(map(covered, cells.values()))} and {min(map(plays_within, cells.values()))}.

| | {" | ".join(shapes.SHAPES)} |
|---|{"---:|" * len(shapes.SHAPES)}
{grid}

| The same races | Races | RMS error | Worst | Median margin | Within their margin | With every play within |
|---|---:|---:|---:|---:|---:|---:|
{lines}
"""


def report(source: str, one: list[Row], cubes: list[Row], plays: list[Row], margins: list[Row], long: list[Row]) -> str:
    kinds: str = "\n".join(margin_line(words, [row for row in margins if row["kind"] == kind]) for kind, words in KINDS.items())
    noise: list[float] = [rms(float(row[f"rollout_{key}_error"]) for row in long) for key in FIGURES]
    counts: list[int] = [int(row[key]) for row in long for key in ("pips", "opponent_pips")]
    return f"""# The accuracy of `eval --quick`

Each figure compares an estimate with the exact answer, or with a rollout where the race is too large
to solve. The positions are a seeded sample from `{source}`. `scripts/accuracy.py` makes this report.

## One side

Sides with a man outside and an envelope of up to {LARGEST_SIDE:,} positions ([sides.csv](sides.csv)).
Errors are in pipples. The quick answer for a bearoff is exact.

| Rearmost man | Sides | Mean error | RMS | Worst |
|---|---:|---:|---:|---:|
{side_line("7 to 13", [row for row in one if int(row["rearmost"]) <= 13])}
{side_line("14 or beyond", [row for row in one if int(row["rearmost"]) > 13])}
{side_line("All", one)}

## The cube

{len(cubes)} money races of 3 to 30 million pairs, in which the roller wins 55 to 90%
([cubes.csv](cubes.csv)). Errors are in normalised equity.

| Method | No double: RMS | Worst | Double, take: RMS | Worst |
|---|---:|---:|---:|---:|
{cube_line("`eval --quick`", "quick", cubes)}
{cube_line("GNU Backgammon, 2 plies", "gnubg2", cubes)}
{cube_line("GNU Backgammon, 4 plies", "gnubg4", cubes)}
{cube_line("The rollouts of the next section", "rollout", cubes)}

GNU Backgammon is Debian's, with the databases that it comes with. A two-sided database that covers
a race would make it exact for money.

## Races too large to solve

{len(long)} money races of {min(counts)} to {max(counts)} pips a side, in which the roller wins 55 to 90% and gammons are
under 0.05% ([long.csv](long.csv)). Each was rolled out 46,080 times with variance reduction, by
`crates/engine/examples/rollouts.rs`, which shares no code with the quick method. It plays for the fewest
rolls and turns the cube by a simple model, so it has errors of its own, which the table above measures.

| Difference from the rollout | No double: RMS | Worst | Double, take: RMS | Worst |
|---|---:|---:|---:|---:|
{cube_line("`eval --quick`", "quick", long, "rollout")}
{cube_line("GNU Backgammon, 2 plies", "gnubg2", long, "rollout")}
| The rollouts' standard error | {noise[1]:.4f} | | {noise[2]:.4f} | |

Our winning chance differs by {100 * rms(errors(long, "quick_win", "rollout_win")):.3f} points RMS, where the standard error is {100 * noise[0]:.3f}.

## Plays, gammons and the score

Races of up to 2 million pairs, each with a random roll, for money or at one of {len(SCORES) - 1} scores
([plays.csv](plays.csv)). A play's cost is the exact normalised equity that it gives up.

| In doubt, at 2 to 98% | Rolls | Our equity: RMS error | Our play: mean cost | Worst | GNU Backgammon's, 2 plies | Worst |
|---|---:|---:|---:|---:|---:|---:|
{play_line("Losing a gammon", [row for row in plays if row["kind"] == "gammon"])}
{play_line("Winning", [row for row in plays if row["kind"] == "race"])}

## Margins

Each answer states a margin, from its chances and from what its score stakes on them. It should cover
95 in 100 of its kind. An answer's error here is the worse of its two, for no double and for a take.

The first five kinds are for money or at those scores ([margins.csv](margins.csv)). In doubt means 2 to 98%,
and the third and fifth kinds are generated. `scripts/margins.py` fits the margins on other races.

| Kind | Races | RMS error | Worst | Median margin | Within their margin |
|---|---:|---:|---:|---:|---:|
{kinds}
{margin_line("The money races of 3 to 30 million pairs", cubes)}
{margin_line("The long races, with the rollouts' errors in", long, "rollout")}
"""


def write_csv(path: Path, rows: list[Row]) -> None:
    with path.open("w") as file:
        writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows({k: round(v, 6) if isinstance(v, float) else v for k, v in row.items()} for row in rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("races", nargs="?", type=Path, default=tools.SELF_PLAY, help="a CSV with a position_id column")
    parser.add_argument("--out", type=Path, default=tools.ROOT / "reports" / "accuracy")
    parser.add_argument("--keep", action="store_true", help="keep the positions and references of the tables that are there")
    args: argparse.Namespace = parser.parse_args()
    tools.use_release_build()
    ids: list[str] = sorted({row["position_id"] for row in tools.read_rows(args.races)})
    rng = random.Random(SEED)
    rng.shuffle(ids)
    args.out.mkdir(parents=True, exist_ok=True)
    tables: list[list[Row]] = []
    for name, choose in CHOOSERS.items():
        path: Path = args.out / f"{name}.csv"
        rows: list[Row] = [{**row} for row in tools.read_rows(path)] if args.keep and path.exists() else choose(ids, rng)
        if name != "shapes":
            add_quick(name, rows)
        write_csv(path, rows)
        tables.append(rows)
    (args.out / "report.md").write_text(report(args.races.name, *tables[:-1]) + "\n" + shapes_section(with_quick_shapes(tables[-1])))


if __name__ == "__main__":
    main()
