//! Sets of positions, with a perfect rank for each member.
//!
//! A position's *total* at point `p` is its number of men on `p` and above. No play raises a
//! total, so all that a position can reach lies under its totals: its *envelope*. Members rank
//! by their totals at points 1, 2, 3 and so on, which puts successors before predecessors. For
//! a flat envelope this is GNU Backgammon's index. The empty board is a member, with rank 0.

use std::ops::Range;

use crate::board::{BAR, HOME, MEN, Position};

/// Totals by point. Index 0 is unused, and the last entry stays 0.
type Totals = [u8; BAR + 2];

fn totals(position: &Position) -> Totals {
    let mut totals = [0; BAR + 2];
    for point in (1..=position.highest()).rev() {
        totals[point] = totals[point + 1] + position.on(point);
    }
    totals
}

fn position(totals: &Totals) -> Position {
    Position::from_counts(std::array::from_fn(
        |p| if p == 0 { 0 } else { totals[p] - totals[p + 1] },
    ))
}

/// A set of positions that no play leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Envelope {
    caps: Totals,
    /// Members with fewer men than this are all home: no man comes off while one is outside.
    fewest_outside: u8,
    size: u64,
}

impl Envelope {
    fn new(caps: Totals, fewest_outside: u8) -> Self {
        let fewest_outside = if caps[HOME + 1] == 0 { MEN + 1 } else { fewest_outside };
        Ranking::new(Self { caps, fewest_outside, size: 0 }).envelope
    }

    /// What `position` can reach.
    pub fn of(position: &Position) -> Self {
        Self::new(totals(position), position.men())
    }

    /// Every position with up to `men` men on the lowest `points` points.
    pub fn flat(points: usize, men: u8) -> Self {
        Self::new(std::array::from_fn(|p| if (1..=points).contains(&p) { men } else { 0 }), 0)
    }

    /// The smallest envelope that covers both.
    pub fn union(&self, other: &Self) -> Self {
        let caps = std::array::from_fn(|p| self.caps[p].max(other.caps[p]));
        Self::new(caps, self.fewest_outside.min(other.fewest_outside))
    }

    pub fn covers(&self, other: &Self) -> bool {
        self.fewest_outside <= other.fewest_outside
            && self.caps.iter().zip(&other.caps).all(|(ours, theirs)| ours >= theirs)
    }

    /// The number of members, the empty board included.
    pub fn size(&self) -> u64 {
        self.size
    }

    pub fn is_home(&self) -> bool {
        self.caps[HOME + 1] == 0
    }

    /// The highest point that any member holds.
    pub fn highest(&self) -> usize {
        self.caps.iter().rposition(|&cap| cap > 0).unwrap_or(0)
    }

    /// The highest point that a member with `men` men can hold.
    fn top(&self, men: u8) -> usize {
        if men < self.fewest_outside { self.highest().min(HOME) } else { self.highest() }
    }
}

/// `[point][total]`: the ways to choose the totals from `point` up, with fewer than `total` there.
type Paths = [[u64; MEN as usize + 2]; BAR + 2];

fn count_paths(caps: &Totals, top: usize) -> Paths {
    let mut paths = [[0; MEN as usize + 2]; BAR + 2];
    for point in (1..=BAR + 1).rev() {
        for total in 0..=usize::from(MEN) {
            let ways = match point > top {
                true => u64::from(total == 0),
                false if total <= caps[point].into() => paths[point + 1][total + 1],
                false => 0,
            };
            paths[point][total + 1] = paths[point][total] + ways;
        }
    }
    paths
}

/// Ranks and unranks the members of an envelope by counting lattice paths.
pub struct Ranking {
    envelope: Envelope,
    home: Paths,
    anywhere: Paths,
    /// The first rank with each number of men.
    first: [u64; MEN as usize + 2],
}

impl Ranking {
    pub fn new(envelope: Envelope) -> Self {
        let mut ranking = Self {
            envelope,
            home: count_paths(&envelope.caps, HOME),
            anywhere: count_paths(&envelope.caps, BAR),
            first: [0; MEN as usize + 2],
        };
        for men in 0..=MEN {
            let (paths, men) = (ranking.paths(men), usize::from(men));
            ranking.first[men + 1] = ranking.first[men] + paths[1][men + 1] - paths[1][men];
        }
        ranking.envelope.size = ranking.first[usize::from(MEN) + 1];
        ranking
    }

    #[expect(clippy::len_without_is_empty, reason = "it is never empty")]
    pub fn len(&self) -> usize {
        self.envelope.size as usize
    }

    /// The rank of the first member with `men` men.
    pub(crate) fn first_with(&self, men: u8) -> usize {
        self.first[usize::from(men)] as usize
    }

    fn paths(&self, men: u8) -> &Paths {
        if men < self.envelope.fewest_outside { &self.home } else { &self.anywhere }
    }

    /// The rank of a member.
    pub fn rank(&self, position: &Position) -> usize {
        let men = position.men();
        let paths = self.paths(men);
        let (mut rank, mut total) = (self.first[usize::from(men)], 0);
        for point in (2..=position.highest()).rev() {
            total += usize::from(position.on(point));
            rank += paths[point][total];
        }
        rank as usize
    }

    /// The member with a rank.
    pub fn unrank(&self, rank: usize) -> Position {
        position(&self.member(rank).totals)
    }

    /// A cursor on the member with a rank.
    pub(crate) fn member(&self, rank: usize) -> Cursor<'_> {
        let men = self.first.partition_point(|&first| first <= rank as u64) - 1;
        let paths = self.paths(men as u8);
        let mut rest = rank as u64 - self.first[men];
        let mut totals = [0; BAR + 2];
        totals[1] = men as u8;
        let top = self.envelope.top(men as u8);
        for point in 2..=top {
            let total = paths[point].partition_point(|&fewer| fewer <= rest) - 1;
            rest -= paths[point][total];
            totals[point] = total as u8;
        }
        Cursor { ranking: self, totals, rank, top }
    }

    /// Every rank but 0, in waves of runs. A member's successors lie earlier in its own run or in
    /// earlier waves, so the runs of one wave can be solved side by side.
    ///
    /// A run shares its totals on the lowest points, and its wave is their sum, which no play raises.
    pub(crate) fn waves(&self) -> Vec<Vec<Range<usize>>> {
        const USUAL_RUN: usize = 1000;
        let runs = |points: usize| {
            let mut start = 1;
            std::iter::from_fn(move || {
                let totals = (start < self.len()).then(|| self.member(start).totals)?;
                let length =
                    self.paths(totals[1])[points + 1][usize::from(totals[points]) + 1] as usize;
                start += length;
                Some((
                    totals[1..=points].iter().map(|&total| usize::from(total)).sum::<usize>(),
                    start - length..start,
                ))
            })
        };
        let enough = |&points: &usize| runs(points).nth(self.len() / USUAL_RUN).is_some();
        let mut waves: Vec<Vec<Range<usize>>> = Vec::new();
        for (wave, run) in runs((1..BAR).find(enough).unwrap_or(BAR)) {
            waves.resize(waves.len().max(wave + 1), Vec::new());
            waves[wave].push(run);
        }
        waves
    }

    /// Every member, by rising rank.
    pub fn positions(&self) -> impl Iterator<Item = Position> + '_ {
        let mut member = self.member(0);
        (0..self.len()).map(move |_| {
            let current = position(&member.totals);
            member.advance();
            current
        })
    }
}

/// A cursor on one member of an envelope.
pub(crate) struct Cursor<'a> {
    ranking: &'a Ranking,
    totals: Totals,
    rank: usize,
    top: usize,
}

impl Cursor<'_> {
    /// Moves to the next rank, as an odometer does. Past the last member it must not be read.
    pub(crate) fn advance(&mut self) {
        let caps = &self.ranking.envelope.caps;
        self.rank += 1;
        for point in (2..=self.top).rev() {
            if self.totals[point] < caps[point].min(self.totals[point - 1]) {
                self.totals[point] += 1;
                return;
            }
            self.totals[point] = 0;
        }
        self.totals[1] += 1;
        self.top = self.ranking.envelope.top(self.totals[1]);
    }

    /// What is needed to rank the positions one die away without building them.
    #[inline]
    pub(crate) fn neighbours(&self) -> Neighbours {
        let men = self.totals[1];
        let paths = self.ranking.paths(men);
        let mut near = Neighbours {
            occupied: 0,
            rank: self.rank as u64,
            drop: [0; BAR + 1],
            off: [0; HOME + 1],
        };
        for point in (1..=self.top).take_while(|&point| self.totals[point] > 0) {
            let total = usize::from(self.totals[point]);
            near.occupied |= u32::from(self.totals[point] > self.totals[point + 1]) << point;
            near.drop[point] = near.drop[point - 1] + paths[point][total] - paths[point][total - 1];
        }
        if men > 0 && self.totals[HOME + 1] == 0 {
            // With a man fewer the paths may differ, so these ranks are counted afresh.
            let fewer = self.ranking.paths(men - 1);
            let term =
                |point: usize, less: u8| fewer[point][usize::from(self.totals[point] - less)];
            let rest: u64 = (2..=HOME).map(|point| term(point, 0)).sum();
            near.off[1] = self.ranking.first[usize::from(men) - 1] + rest;
            for point in (2..=HOME).take_while(|&point| self.totals[point] > 0) {
                near.off[point] = near.off[point - 1] + term(point, 1) - term(point, 0);
            }
        }
        near
    }
}

/// The ranks one die away from a member.
pub(crate) struct Neighbours {
    /// The member's occupied points.
    pub occupied: u32,
    rank: u64,
    /// How far the rank falls when every total up to this point loses a man.
    drop: [u64; BAR + 1],
    /// The rank after a man comes off this point.
    off: [u64; HOME + 1],
}

impl Neighbours {
    /// The rank after a legal move of `die` pips from `point`.
    #[inline]
    pub(crate) fn after(&self, point: usize, die: usize) -> usize {
        match point > die {
            true => (self.rank + self.drop[point - die] - self.drop[point]) as usize,
            false => self.off[point] as usize,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::board::{any_position, movable, points_in};

    /// Checks rank, unrank, order and neighbours on every member, and returns the members.
    fn check(envelope: Envelope) -> HashSet<Position> {
        let ranking = Ranking::new(envelope);
        for (rank, position) in ranking.positions().enumerate() {
            assert_eq!((ranking.rank(&position), ranking.unrank(rank)), (rank, position));
            let near = ranking.member(rank).neighbours();
            for die in 1..=6 {
                for point in points_in(movable(position.occupied(), die)) {
                    let after = near.after(point, die);
                    assert!(after < rank);
                    assert_eq!(ranking.unrank(after), position.moved(point, die));
                }
            }
        }
        ranking.positions().collect()
    }

    #[test]
    fn every_bearoff_ranks_unranks_and_parses_back() {
        let members = check(Envelope::flat(6, 15));
        assert_eq!(members.len(), 54_263 + 1);
        assert!(members.iter().all(|p| p.to_string().parse::<Position>().unwrap() == *p));
    }

    #[test]
    fn a_flat_envelope_has_gnubgs_index() {
        let ranking = Ranking::new(Envelope::flat(6, 15));
        let rank = |text: &str| ranking.rank(&text.parse().unwrap());
        assert_eq!([rank("6:1"), rank("1 0 5 0 0 1"), rank("2 1 2 1 1 0")], [6, 1360, 1555]);
        assert_eq!(rank("6:15"), 54_263);
        assert_eq!(check(Envelope::flat(9, 5)).len(), 2002);
    }

    #[test]
    fn envelopes_of_races_hold_their_positions_and_all_successors() {
        let mut rng = fastrand::Rng::with_seed(2);
        for _ in 0..60 {
            let (first, second) = (any_position(&mut rng, 4, 25), any_position(&mut rng, 6, 9));
            assert!(check(Envelope::of(&first)).contains(&first));
            let union = Envelope::of(&first).union(&Envelope::of(&second));
            assert!(union.covers(&Envelope::of(&first)) && union.covers(&Envelope::of(&second)));
            assert!(check(union).is_superset(&HashSet::from([first, second])));
        }
    }

    #[test]
    fn a_wave_depends_only_on_earlier_waves_and_its_own_runs() {
        for text in ["1:1", "4 3 3 2 1 1", "11:1 8:2 6:2 3:3"] {
            let ranking = Ranking::new(Envelope::of(&text.parse().unwrap()));
            let mut solved = vec![false; ranking.len()];
            solved[0] = true;
            for wave in ranking.waves() {
                for (run, rank) in
                    wave.iter().flat_map(|run| run.clone().map(move |rank| (run, rank)))
                {
                    let near = ranking.member(rank).neighbours();
                    for die in 1..=6 {
                        let mut points = points_in(movable(near.occupied, die));
                        let is_ready = |to: usize| solved[to] || (run.start..rank).contains(&to);
                        assert!(!solved[rank] && points.all(|at| is_ready(near.after(at, die))));
                    }
                }
                wave.into_iter().for_each(|run| solved[run].fill(true));
            }
            assert!(solved.into_iter().all(|is_solved| is_solved));
        }
    }

    #[test]
    fn unreachable_positions_are_left_out() {
        // Two men on 7 points or fewer (28), one man at home (6), and the empty board.
        assert_eq!(Envelope::of(&"7:2".parse().unwrap()).size(), 28 + 6 + 1);
    }
}
