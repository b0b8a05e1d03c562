//! The figures that a two-sided solver carries for each pair, and how they pass between players.
//!
//! A *lane* is one figure, such as the equity with the cube on 2 and owned by the opponent. Gammons,
//! the score and the cube are only more lanes and other payoffs, so both solvers serve every game.

use std::collections::HashMap;
use std::ops::{AddAssign, Mul};

use super::Outcome;
use crate::game::{Game, MatchTable, Player};

/// Opponents in one block: as many as the vector registers hold.
pub(super) const WIDTH: usize = 8;

/// The numbers of a solver. An estimate needs fewer digits, and goes twice as fast with them.
pub(super) trait Real:
    Copy + Default + PartialOrd + Mul<Output = Self> + AddAssign + 'static
{
    fn of(value: f64) -> Self;
}

impl Real for f64 {
    #[inline(always)]
    fn of(value: f64) -> Self {
        value
    }
}

impl Real for f32 {
    #[inline(always)]
    fn of(value: f64) -> Self {
        value as f32
    }
}

/// One lane against each of [`WIDTH`] opponents.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Block<T = f64>(pub [T; WIDTH]);

/// What a gammon adds to the lane that leads the chances. It decides plays only where the score
/// gives gammons no value.
const TIE_BREAK: f64 = 1e-9;

/// A lane, and the factor by which its value is multiplied.
type Scaled = (usize, f64);

/// What may follow a double.
#[derive(Clone, Copy)]
struct Doubling {
    taken: Scaled,
    beavered: Option<Scaled>,
}

#[derive(Clone, Copy)]
struct Lane {
    /// What it is to the player who has just moved, in the lanes of the player on roll.
    source: Scaled,
    /// By winner: his value after a single game, a gammon and a backgammon.
    wins: [[f64; 3]; 2],
    /// By player on roll.
    doubles: [Option<Doubling>; 2],
}

impl Lane {
    fn cubeless(index: usize, wins: [[f64; 3]; 2]) -> Self {
        Self { source: (index, -1.0), wins, doubles: [None; 2] }
    }
}

const ANY_WIN: [[f64; 3]; 2] = [[1.0; 3]; 2];

/// A set of lanes. Values are always those of the player on roll, if he does not double first.
#[derive(Clone, Default)]
pub struct Lanes {
    lanes: Vec<Lane>,
    /// This many lanes at the end all follow the plays that are best for the first of them.
    following: usize,
}

/// The roller's payoffs, scaled so that a single game at one cube wins 1 and loses 1.
#[derive(Clone, Copy)]
pub struct Payoffs<'a> {
    table: &'a MatchTable,
    /// The roller's points or match winning chance after a single loss and a single win.
    pub ends: [f64; 2],
}

impl<'a> Payoffs<'a> {
    pub fn new(game: &Game, table: &'a MatchTable) -> Self {
        Self { table, ends: [-1, 1].map(|times| game.worth(table, Player::Roller, times)) }
    }

    fn wins(&self, game: &Game) -> [[f64; 3]; 2] {
        let [lose, win] = self.ends;
        let value = |times: i32| match game.worth(self.table, Player::Roller, times) {
            worth if worth == win => 1.0,
            worth if worth == lose => -1.0,
            worth => (2.0 * worth - win - lose) / (win - lose),
        };
        [[1, 2, 3].map(value), [-1, -2, -3].map(|times| -value(times))]
    }
}

impl Lanes {
    /// Four money equities without gammons, if the player on roll does not double first: with no
    /// cube, when he owns it, when it is in the middle, and when his opponent owns it.
    pub fn money() -> Self {
        let doubles = [Some(Doubling { taken: (3, 2.0), beavered: None }); 2];
        let lane = |source, doubles| Lane { doubles, ..Lane::cubeless(source, ANY_WIN) };
        let lanes =
            vec![lane(0, [None; 2]), lane(3, [None; 2]), lane(2, doubles), lane(1, doubles)];
        Self { lanes, following: 0 }
    }

    /// One lane: wins minus losses, when both sides play only to win.
    pub fn winning() -> Self {
        Self { lanes: vec![Lane::cubeless(0, ANY_WIN)], following: 0 }
    }

    /// One lane: the game's value if nobody doubles again.
    pub fn cubeless(game: &Game, table: &MatchTable) -> Self {
        Self { lanes: vec![Lane::cubeless(0, Payoffs::new(game, table).wins(game))], following: 0 }
    }

    /// The game's own lane, then one for each state that its cube can reach.
    pub fn cubeful(game: &Game, table: &MatchTable) -> Self {
        // For money with no limit, a higher cube only scales the values.
        let scales = game.score.is_none() && game.max_cube.is_none();
        let first = if scales { Game { cube: 1, ..*game } } else { *game };
        let payoffs = Payoffs::new(&first, table);
        let (mut games, mut places) = (vec![first], HashMap::from([(first, 0)]));
        let mut lanes = Vec::new();
        while let Some(&game) = games.get(lanes.len()) {
            let mut find = |next: Game| {
                let is_dead = Player::BOTH.iter().all(|&player| !next.can_double(player));
                let (next, factor) = match scales {
                    true => (Game { cube: 1, ..next }, f64::from(next.cube)),
                    false if is_dead && !next.is_live_for(Player::Roller) => {
                        (Game { owner: Some(Player::Roller), ..next }, 1.0)
                    }
                    false => (next, 1.0),
                };
                let place = *places.entry(next).or_insert_with(|| {
                    games.push(next);
                    games.len() - 1
                });
                (place, factor)
            };
            let doubles = Player::BOTH.map(|doubler| {
                let (taker, taken) = (doubler.other(), game.taken_by(doubler.other()));
                game.can_double(doubler).then(|| Doubling {
                    taken: find(taken),
                    beavered: (game.beavers && taken.can_double(taker))
                        .then(|| find(taken.taken_by(taker))),
                })
            });
            lanes.push(Lane { doubles, ..Lane::cubeless(lanes.len(), payoffs.wins(&game)) });
        }
        Self { lanes, following: 0 }
    }

    /// Six lanes under the best cubeless plays: the value, wins minus losses, then the gammons
    /// and backgammons won, and those lost.
    pub fn chances(game: &Game, table: &MatchTable) -> Self {
        // The Jacoby rule ends with the first double, so chances are quoted without it.
        let game = Game { jacoby: false, ..*game };
        let wins = Payoffs::new(&game, table).wins(&game);
        let lead =
            wins.map(|wins| std::array::from_fn(|size| wins[size] + TIE_BREAK * size as f64));
        let counted = |source: usize, wins: [f64; 3]| Lane {
            source: (source, 1.0),
            wins: [wins; 2],
            doubles: [None; 2],
        };
        let lanes = vec![
            Lane::cubeless(0, lead),
            Lane::cubeless(1, ANY_WIN),
            counted(4, [0.0, 1.0, 1.0]),
            counted(5, [0.0, 0.0, 1.0]),
            counted(2, [0.0; 3]),
            counted(3, [0.0; 3]),
        ];
        Self { following: lanes.len(), lanes }
    }

    /// Several sets as one. Only the last may have lanes that follow.
    pub fn joined(sets: &[Self]) -> Self {
        let mut all = Self::default();
        for set in sets {
            assert_eq!(all.following, 0, "following lanes come last");
            let offset = all.len();
            let shift = move |(lane, factor): Scaled| (lane + offset, factor);
            let double =
                |d: Doubling| Doubling { taken: shift(d.taken), beavered: d.beavered.map(shift) };
            all.lanes.extend(set.lanes.iter().map(|lane| Lane {
                source: shift(lane.source),
                doubles: lane.doubles.map(|doubles| doubles.map(double)),
                ..*lane
            }));
            all.following = set.following;
        }
        all
    }

    #[expect(clippy::len_without_is_empty, reason = "it is never empty")]
    pub fn len(&self) -> usize {
        self.lanes.len()
    }

    /// How many lanes at the start each have their own best plays.
    pub(super) fn free(&self) -> usize {
        self.len() - self.following
    }

    /// One lane's value to the winner.
    #[inline]
    pub fn won(&self, lane: usize, Outcome { winner, times }: Outcome) -> f64 {
        self.lanes[lane].wins[winner][usize::from(times) - 1]
    }

    /// A lane in which only the win counts, as with a dead cube at a score, and what it pays each winner.
    pub(super) fn win_only(&self) -> Option<(usize, [f64; 2])> {
        let is_plain = |lane: &Lane| {
            lane.doubles.iter().all(Option::is_none) && lane.wins.iter().all(|it| it[0] == it[2])
        };
        let index = self.lanes.iter().position(is_plain)?;
        Some((index, self.lanes[index].wins.map(|wins| wins[0])))
    }

    /// Every lane's value to one player, when the outcome is certain. Nobody then gains by doubling.
    pub fn certain(&self, outcome: Outcome, player: Player) -> Vec<f64> {
        let value = |(index, lane): (usize, &Lane)| match outcome.winner == player {
            true => self.won(index, outcome),
            false => lane.source.1 * self.won(lane.source.0, outcome),
        };
        self.lanes.iter().enumerate().map(value).collect()
    }

    /// The roller's values in the first lane if his double is taken, and if it is beavered.
    pub fn doubled(&self, values: &[f64]) -> Option<(f64, Option<f64>)> {
        let Doubling { taken, beavered } = self.lanes[0].doubles[Player::Roller]?;
        let value = |(lane, factor): Scaled| factor * values[lane];
        Some((value(taken), beavered.map(value)))
    }

    /// How much the roller's equities turn on who wins, and then by winner on a gammon and on a
    /// backgammon: the most for the present cube and for a double that is taken or beavered.
    pub(super) fn stakes(&self) -> (f64, [[f64; 2]; 2]) {
        let doubles = self.lanes[0].doubles[Player::Roller].into_iter();
        let doubled = doubles.flat_map(|double| [double.taken].into_iter().chain(double.beavered));
        let (mut win, mut more) = (0.0_f64, [[0.0_f64; 2]; 2]);
        for (lane, factor) in doubled.chain([(0, 1.0)]) {
            let wins = self.lanes[lane].wins;
            win = win.max(factor * (wins[0][0] + wins[1][0]));
            for (more, wins) in more.iter_mut().zip(wins) {
                *more = [0, 1].map(|size| more[size].max(factor * (wins[size + 1] - wins[size])));
            }
        }
        (win, more)
    }

    /// The most that a lane can be worth to a player who has this chance of winning, and whose win
    /// counts at most `times`. It supposes that he loses no gammon and is never doubled, and that he
    /// cashes exactly on reaching the take point.
    pub(super) fn most(&self, lane: usize, best: Outcome, win: f64) -> f64 {
        let single = |winner: Player| Outcome { winner, times: 1 };
        let ends = |(lane, factor): Scaled| {
            [-self.won(lane, single(best.winner.other())), self.won(lane, best)]
                .map(|it| factor * it)
        };
        let ([lost, won], cashed) = (ends((lane, 1.0)), self.won(lane, single(best.winner)));
        let doubling = self.lanes[lane].doubles[best.winner].map(|double| {
            let [lost_more, won_more] = ends(double.taken);
            (cashed - lost) * (won_more - lost_more) / (cashed - lost_more)
        });
        lost + win * doubling.into_iter().fold(won - lost, f64::max)
    }

    /// Either player's value in the first lane if a double is taken, from all of his values.
    pub fn taken(&self, doubler: Player, values: &[f64]) -> Option<f64> {
        let (lane, factor) = self.lanes[0].doubles[doubler]?.taken;
        Some(factor * values[lane])
    }

    /// One lane's values to the player who has just moved, from all those of the player on roll,
    /// who first makes his cube decision.
    #[inline(always)]
    pub(super) fn for_mover<T: Real, const N: usize>(
        &self,
        lane: usize,
        on_roll: Player,
        rolling: impl Fn(usize) -> [Block<T>; N],
    ) -> [Block<T>; N] {
        // Unlike `min` and `max`, these forms are one vector instruction.
        let least = |a: T, b: T| if a < b { a } else { b };
        let Lane { source: (source, sign), wins, doubles } = &self.lanes[lane];
        let mut values = rolling(*source);
        if let Some(Doubling { taken, beavered }) = doubles[on_roll] {
            let answers = [taken, beavered.unwrap_or(taken)];
            let [taken, beavered] = [rolling(answers[0].0), rolling(answers[1].0)];
            let ([once, twice], passed) = (answers.map(|it| T::of(it.1)), T::of(wins[on_roll][0]));
            for (at, Block(values)) in values.iter_mut().enumerate() {
                for (i, value) in values.iter_mut().enumerate() {
                    let doubled =
                        least(least(once * taken[at].0[i], twice * beavered[at].0[i]), passed);
                    *value = if *value > doubled { *value } else { doubled };
                }
            }
        }
        for block in &mut values {
            block.0 = block.0.map(|value| T::of(*sign) * value);
        }
        values
    }

    /// `for_mover` of every lane, for one pair.
    pub fn all_for_mover(&self, on_roll: Player, rolling: &[f64]) -> Vec<f64> {
        let blocks = |lane: usize| [Block([rolling[lane]; WIDTH])];
        (0..self.len()).map(|lane| self.for_mover(lane, on_roll, blocks)[0].0[0]).collect()
    }
}

/// Keeps the better of two plays against each opponent: lane by lane, or by the first lane for all.
#[inline(always)]
pub(super) fn keep_better<T: Real, const N: usize, const FOLLOWS: bool>(
    best: &mut [Block<T>; N],
    other: &[Block<T>; N],
) {
    for lane in (0..N).rev() {
        let judge = if FOLLOWS { 0 } else { lane };
        for i in 0..WIDTH {
            let is_kept = best[judge].0[i] > other[judge].0[i];
            best[lane].0[i] = if is_kept { best[lane].0[i] } else { other[lane].0[i] };
        }
    }
}

#[inline(always)]
pub(super) fn add_times<T: Real, const N: usize>(
    sum: &mut [Block<T>; N],
    weight: T,
    values: &[Block<T>; N],
) {
    for lane in 0..N {
        for i in 0..WIDTH {
            sum[lane].0[i] += weight * values[lane].0[i];
        }
    }
}
