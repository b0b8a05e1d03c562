//! A beam search for the order of a few sentences that loses least.

use itertools::Itertools;
use pipple_formulas::orders::Step;
use rayon::prelude::*;

use super::turns::{Choice, Turn};

pub(crate) const MOST_SENTENCES: usize = 4;
/// The orders that are carried on, by each of two measures.
const BEAM: usize = 8;
/// A sentence must save this share of the loss to be worth remembering.
const LEAST_GAIN: f64 = 0.04;

/// One choice, with each sentence's verdict on its plays.
pub(crate) struct Case {
    weight: f32,
    losses: Vec<f32>,
    /// By sentence and then by play: how many different values are below its own.
    behind: Vec<u8>,
}

impl Case {
    pub(crate) fn new(turn: &Turn, choice: &Choice, sentences: &[&Step]) -> Self {
        let behind = |step: &&Step| {
            let values = step.values(&choice.afters, &turn.opponent);
            let mut levels = values.clone();
            levels.sort_unstable_by(f64::total_cmp);
            levels.dedup();
            values
                .into_iter()
                .map(move |value| levels.partition_point(|&it| it < value).min(255) as u8)
        };
        Self {
            weight: (turn.weight * choice.dice.ways()) as f32,
            losses: choice.losses.iter().map(|&loss| loss as f32).collect(),
            behind: sentences.iter().flat_map(behind).collect(),
        }
    }
}

/// An order, with the choices that it has not yet settled.
#[derive(Default)]
struct Partial {
    sentences: Vec<usize>,
    /// Each open case, with the end of its plays in `tied`.
    open: Vec<(u32, u32)>,
    tied: Vec<u16>,
    /// The loss of the cases that are settled.
    settled: f64,
    /// Its loss with ties averaged, and with ties broken by the best play.
    loss: f64,
    bound: f64,
}

impl Partial {
    fn then(&self, sentence: usize, cases: &[Case]) -> Self {
        let sentences = self.sentences.iter().copied().chain([sentence]).collect();
        let mut next = Self { sentences, settled: self.settled, ..Self::default() };
        let mut start = 0;
        for &(index, end) in &self.open {
            let (case, plays) = (&cases[index as usize], &self.tied[start..end as usize]);
            let behind = &case.behind[sentence * case.losses.len()..];
            let (mut least, first) = (u8::MAX, next.tied.len());
            for &play in plays {
                least = least.min(behind[usize::from(play)]);
            }
            let (mut sum, mut best, mut worst) = (0.0, f32::INFINITY, 0.0_f32);
            for &play in plays.iter().filter(|&&play| behind[usize::from(play)] == least) {
                let loss = case.losses[usize::from(play)];
                (sum, best, worst) = (sum + loss, best.min(loss), worst.max(loss));
                next.tied.push(play);
            }
            if best == worst {
                next.settled += f64::from(case.weight * best);
                next.tied.truncate(first);
            } else {
                next.loss += f64::from(case.weight * sum / (next.tied.len() - first) as f32);
                next.bound += f64::from(case.weight * best);
                next.open.push((index, next.tied.len() as u32));
            }
            start = end as usize;
        }
        Self { loss: next.loss + next.settled, bound: next.bound + next.settled, ..next }
    }
}

/// The best order found of each length, for as long as another sentence is worth having.
/// Of equal orders, the one with the earlier sentences stays.
pub(crate) fn search(cases: &[Case], sentences: &[&Step]) -> Vec<Vec<Step>> {
    let mut all = Partial::default();
    for (case, index) in cases.iter().zip(0..) {
        all.tied.extend(0..case.losses.len() as u16);
        all.open.push((index, all.tied.len() as u32));
    }
    let (mut beam, mut found, mut least) = (vec![all], Vec::new(), f64::INFINITY);
    for _ in 0..MOST_SENTENCES {
        let ways = itertools::iproduct!(0..beam.len(), 0..sentences.len()).collect_vec();
        let figures = |&(from, sentence): &(usize, usize)| {
            let next = beam[from].then(sentence, cases);
            (next.loss, next.bound, from, sentence)
        };
        let tried: Vec<_> = ways.par_iter().map(figures).collect();
        let best = |hope: f64| {
            let worth = move |way: &(f64, f64, usize, usize)| way.0 + hope * way.1;
            let ranked = tried.iter().sorted_by(|a, b| worth(a).total_cmp(&worth(b)));
            ranked.dedup_by(|a, b| (a.0 - b.0).abs() <= 1e-9 * a.0).take(BEAM)
        };
        // An order that leaves the best play among its ties may end better than one that is ahead.
        let kept = best(0.0).chain(best(3.0)).map(|way| (way.2, way.3)).unique().collect_vec();
        beam = kept.par_iter().map(|&(from, sentence)| beam[from].then(sentence, cases)).collect();
        if beam[0].loss >= (1.0 - LEAST_GAIN) * least {
            break;
        }
        least = beam[0].loss;
        found.push(beam[0].sentences.iter().map(|&index| sentences[index].clone()).collect());
    }
    found
}

#[cfg(test)]
mod tests {
    use pipple_engine::board::{Position, ROLLS, any_position, legal_plays};
    use pipple_formulas::orders::{Order, Phase};

    use super::*;

    /// Every play loses 1, but for those that the planted order chooses.
    #[test]
    fn a_planted_order_is_found_and_no_sentence_more() {
        let (sentences, opponent) =
            (Step::known(Phase::BearOff).collect_vec(), Position::default());
        let mut rng = fastrand::Rng::with_seed(29);
        let rollers = [(); 40].map(|()| any_position(&mut rng, 12, 6));
        for text in ["men", "empties; men", "men; highest; empties"] {
            let planted: Order = format!("planted={text}").parse().unwrap();
            let case = |(roller, dice)| {
                let afters = legal_plays(roller, dice).iter().map(|it| it.after()).collect_vec();
                let right = planted.choose(&afters, &opponent);
                let losses = (0..afters.len()).map(|it| f64::from(!right.contains(&it))).collect();
                let turn = Turn { roller, opponent, weight: 1.0, game: 0, is_held_out: false };
                Case::new(&turn, &Choice { dice, afters, losses }, &sentences)
            };
            let cases = itertools::iproduct!(rollers, ROLLS).map(case).collect_vec();
            let found = search(&cases, &sentences).pop().unwrap();
            assert_eq!(Order::new("", "", "", found).expressions(), text);
        }
    }
}
