//! Every bearoff, solved.

use super::{DistributionTable, PIPPLES_PER_ROLL};
use crate::board::{HOME, MEN, Position, ROLLS};
use crate::context::Context;
use crate::enumerate::{Envelope, Ranking};

/// The exact values of all 54,263 bearoffs, by rank. Rank 0 is the empty board.
pub struct Bearoffs {
    pub positions: Vec<Position>,
    pub table: DistributionTable,
    /// The chance that no gap holds a man after the next roll's best play, or 0 without gaps.
    pub persistence: Vec<f64>,
}

impl Bearoffs {
    pub fn envelope() -> Envelope {
        Envelope::flat(HOME, MEN)
    }

    pub fn enumerate() -> Vec<Position> {
        Ranking::new(Self::envelope()).positions().collect()
    }

    /// Solves the positions that [`Self::enumerate`] lists.
    pub fn solve(positions: Vec<Position>, context: &Context) -> Self {
        let occupied: Vec<u32> = positions.iter().map(Position::occupied).collect();
        let mut persistence = vec![0.0];
        let table = DistributionTable::solve(Self::envelope(), 0, context, |plays| {
            let gaps = positions[persistence.len()].gaps();
            let still_open = |rank: u32| gaps != 0 && occupied[rank as usize] & gaps == 0;
            let ways =
                ROLLS.iter().zip(plays).map(|(dice, &to)| dice.ways() * f64::from(still_open(to)));
            persistence.push(ways.sum::<f64>() / 36.0);
        });
        Self { positions, table, persistence }
    }

    pub fn rank(&self, position: &Position) -> usize {
        self.table.means.ranking.rank(position)
    }

    pub fn pipples(&self, rank: usize) -> f64 {
        PIPPLES_PER_ROLL * self.table.means.rolls(rank)
    }

    /// One copy for all the tests.
    pub fn shared() -> &'static Self {
        static SOLVED: std::sync::OnceLock<Bearoffs> = std::sync::OnceLock::new();
        SOLVED.get_or_init(|| Self::solve(Self::enumerate(), &Context::default()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rank(text: &str) -> usize {
        Bearoffs::shared().rank(&text.parse().unwrap())
    }

    #[test]
    fn position_a_has_the_articles_distribution() {
        let chances = Bearoffs::shared().table.of(rank("1 0 5 0 0 1"));
        let expected = [0.0, 0.0, 0.6944, 15.3657, 27.5365, 48.3980, 7.8437, 0.1609];
        for (ours, percent) in chances.iter().zip(expected) {
            assert!((100.0 * ours - percent).abs() < 1e-4, "{chances:?}");
        }
    }

    #[test]
    fn every_distribution_is_whole_and_has_its_mean() {
        let table = &Bearoffs::shared().table;
        for (rank, chances) in table.chances.iter().enumerate() {
            let mean = table.means.rolls(rank);
            let rolls: f64 = chances.iter().enumerate().map(|(n, p)| n as f64 * p).sum();
            assert!(
                (chances.iter().sum::<f64>() - 1.0).abs() < 1e-12 && (rolls - mean).abs() < 1e-11
            );
        }
    }

    #[test]
    fn gaps_persist_in_e1_and_often_fill_in_e2() {
        let persistence = |text| Bearoffs::shared().persistence[rank(text)];
        assert_eq!(persistence("0 4 0 4 0 6"), 1.0);
        assert_eq!(persistence("1 3 0 4 0 6"), 19.0 / 36.0);
        assert_eq!(persistence("0 0 1 3 4 5"), 0.0);
    }
}
