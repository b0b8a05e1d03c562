#!/usr/bin/env python3
"""Games that GNU Backgammon plays against itself, from fixed seeds and at 0 plies.

  self_play.py races                rebuild data/self-play.csv, the built-in `play`
  self_play.py more FILE            write the races of 16,000 other games, to fit cube rules on
  self_play.py contact              rebuild data/self-play-contact.csv, the built-in `play-contact`
  self_play.py matches FOLDER 20    write 20 seven-point matches as .mat files
"""

import argparse
import base64
import os
import re
import subprocess
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

RACE_SEEDS: range = range(1, 21)
CONTACT_SEEDS: range = range(101, 104)
MORE_SEEDS: range = range(1001, 1161)
GAMES_PER_SEED: int = 100
# Neighbouring turns are much alike. An odd step takes both players' turns.
CONTACT_STEP: int = 5
MATCH_LENGTH: int = 7
# gnubg sleeps for most of each game, so many can share a core.
SIDE_BY_SIDE: int = 40
SECONDS_PER_SEED: int = 900
DATA: Path = Path(__file__).resolve().parent.parent / "data"


def gnubg(seed: int, commands: list[str]) -> None:
    lines: list[str] = [
        "set automatic game off",  # otherwise a money session never ends
        "set automatic roll on",
        "set display off",
        "set jacoby off",
        "set rng mersenne",
        f"set seed {seed}",
    ]
    for player in (0, 1):
        lines += [f"set player {player} gnubg"]
        lines += [f"set player {player} {kind} evaluation plies 0" for kind in ("chequer", "cube")]
    # On their first run, several gnubgs would race to make this folder, and the losers would stop.
    (Path.home() / ".gnubg").mkdir(exist_ok=True)
    subprocess.run(
        ["gnubg", "-t", "-q", "-r"],
        input="\n".join(lines + commands + [""]),
        text=True,
        stdout=subprocess.DEVNULL,
        timeout=SECONDS_PER_SEED,
        check=True,
        env={**os.environ, "PATH": os.environ["PATH"] + ":/usr/games", "LC_ALL": "C"},
    )


def rearmost(position_id: str) -> list[int]:
    """The point of each side's last man, or 0 if all are off."""
    number: int = int.from_bytes(base64.b64decode(position_id + "=="), "little")
    points: list[str] = f"{number:080b}"[::-1].split("0")
    return [
        max((point for point, men in enumerate(side, 1) if men), default=0)
        for side in (points[:25], points[25:50])
    ]


def races(game: list[str]) -> list[str]:
    return [found for found in game if min(rearmost(found)) > 0 and sum(rearmost(found)) <= 24]


def contact(game: list[str]) -> list[str]:
    return [found for found in game if sum(rearmost(found)) > 24][CONTACT_STEP - 1 :: CONTACT_STEP]


def play(seed: int) -> list[list[str]]:
    """The Position ID at each turn of each game that one seed gives."""
    with tempfile.TemporaryDirectory() as folder:
        # A passed double would hide the race that follows.
        session: list[str] = ["set cube use off", "new session"] + ["new game"] * (GAMES_PER_SEED - 1)
        gnubg(seed, session + [f"export match text {Path(folder) / 'game.txt'}"])
        games: list[str] = [path.read_text() for path in sorted(Path(folder).iterdir())]
    if len(games) != GAMES_PER_SEED:
        raise RuntimeError(f"seed {seed} gave {len(games)} games, not {GAMES_PER_SEED}")
    turn: re.Pattern[str] = re.compile(r" to play \d\d\s+GNU Backgammon\s+Position ID: (\S{14})")
    return [turn.findall(game) for game in games]


def write_positions(path: Path, seeds: range, choose: Callable[[list[str]], list[str]]) -> None:
    with ThreadPoolExecutor(SIDE_BY_SIDE) as pool:
        games: list[list[str]] = [choose(game) for batch in pool.map(play, seeds) for game in batch]
    rows: list[str] = [f"{number},{found}\n" for number, game in enumerate(games, 1) for found in game]
    path.write_text("game,position_id\n" + "".join(rows))
    print(f"{len(rows)} positions from {len(games)} games")


def write_matches(folder: Path, count: int) -> None:
    """Match n has seed n, so a smaller set is the start of a larger one."""

    def write(seed: int) -> None:
        path: Path = folder.resolve() / f"match-{seed:03}.mat"
        names: list[str] = ["set player 0 name North", "set player 1 name South"]
        start: list[str] = ["set automatic game on", f"new match {MATCH_LENGTH}"]
        gnubg(seed, start + names + [f'export match mat "{path}"'])
        if not path.exists():
            raise RuntimeError(f"seed {seed} gave no match")

    folder.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(SIDE_BY_SIDE) as pool:
        list(pool.map(write, range(1, count + 1)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("what", choices=["races", "more", "contact", "matches"])
    parser.add_argument("path", nargs="?", type=Path)
    parser.add_argument("count", nargs="?", type=int, default=20)
    args: argparse.Namespace = parser.parse_args()
    if args.what == "races":
        write_positions(DATA / "self-play.csv", RACE_SEEDS, races)
    elif args.what == "more":
        write_positions(args.path or Path("more.csv"), MORE_SEEDS, races)
    elif args.what == "contact":
        write_positions(DATA / "self-play-contact.csv", CONTACT_SEEDS, contact)
    else:
        write_matches(args.path or Path("matches"), args.count)


if __name__ == "__main__":
    main()
