//! The rolls that one side needs, by following its chain until it is home.

use super::chain::{Aim, Chain};
use super::tables::Tables;
use crate::board::Position;
use crate::solve::{Rolls, SLOTS};

const TOLERANCE: f32 = 2e-5;
/// The method's RMS error in rolls, as measured in `reports/accuracy`.
pub const ROLLS_ERROR: f64 = 0.0024;

impl Tables {
    /// The rolls of some positions that are near each other, such as the plays of one roll.
    /// Those at home are exact.
    pub fn rolls(&self, starts: &[Position]) -> Vec<Rolls> {
        let mut chain = Chain::new(self, Aim::Rolls, starts);
        while chain.unfinished() > 0.0 {
            chain.grow(TOLERANCE);
        }
        // By node of the turn after: the chance of needing each number of rolls from there.
        let (mut later, mut width) = (Vec::<f64>::new(), SLOTS);
        for (turn, nodes) in chain.nodes.iter().enumerate().rev() {
            let mut needs = vec![0.0; nodes.len() * (width + 1)];
            for (index, (node, needs)) in nodes.iter().zip(needs.chunks_mut(width + 1)).enumerate()
            {
                if let Some(rank) = node.place.rank() {
                    needs[..SLOTS].copy_from_slice(&self.home.table.chances[rank]);
                    continue;
                }
                for (to, chance) in chain.moves[turn][index].usual() {
                    let after = &later[to * width..][..width];
                    needs[1..].iter_mut().zip(after).for_each(|(sum, p)| *sum += chance * p);
                }
            }
            (later, width) = (needs, width + 1);
        }
        let answer = |(start, needs): (&Position, &[f64])| {
            let length = needs.iter().rposition(|&chance| chance > 0.0).map_or(0, |last| last + 1);
            let distribution = needs[..length].to_vec();
            if start.is_home() {
                let mean = self.home.table.means.rolls(self.home.ranking().rank(start));
                return Rolls { mean, standard_error: None, distribution };
            }
            let mean = needs.iter().enumerate().map(|(rolls, chance)| rolls as f64 * chance).sum();
            Rolls { mean, standard_error: Some(ROLLS_ERROR), distribution }
        };
        starts.iter().zip(later.chunks(width).skip(1)).map(answer).collect()
    }
}
