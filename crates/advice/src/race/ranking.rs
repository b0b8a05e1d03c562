//! The order of a roll's plays, and what is said of those that tie for first place.

use itertools::Itertools;

use super::{Evaluation, Method, Side};

/// One play, as far as its rank depends on it.
pub(super) struct Rival<'a> {
    pub worth: f64,
    pub win: Option<f64>,
    pub after: &'a Side,
}

/// Each figure, raised to the highest that it ties with.
fn levelled(figures: &[f64], method: Method) -> Vec<f64> {
    let (mut levels, mut top) = (figures.to_vec(), f64::INFINITY);
    for index in (0..figures.len()).sorted_by(|&a, &b| figures[b].total_cmp(&figures[a])) {
        if top - figures[index] >= method.same_equity() {
            top = figures[index];
        }
        levels[index] = top;
    }
    levels
}

/// The places of some plays, best first, each with the worth that it ties for. Of those that tie,
/// the first wins most, then has most men off, then has fewest pipples.
pub(super) fn ranking(plays: &[Rival], method: Method) -> Vec<(usize, f64)> {
    let worths = levelled(&plays.iter().map(|play| play.worth).collect_vec(), method);
    let wins = levelled(&plays.iter().map(|play| play.win.unwrap_or(0.0)).collect_vec(), method);
    let order = |&a: &usize, &b: &usize| {
        let [first, second] = [a, b].map(|index| plays[index].after);
        (worths[b].total_cmp(&worths[a]).then(wins[b].total_cmp(&wins[a])))
            .then(first.position.men().cmp(&second.position.men()))
            .then(first.pipples.total_cmp(&second.pipples))
    };
    (0..plays.len()).sorted_by(order).map(|index| (index, worths[index])).collect()
}

impl Evaluation {
    /// Why the best plays tie, if that is because the opponent will double and the roller pass.
    pub fn tie(&self) -> Option<String> {
        let tied = self.plays.iter().take_while(|play| play.cost == Some(0.0) && play.is_cashed);
        let plays = match tied.count() {
            0 | 1 => return None,
            2 if self.plays.len() == 2 => "Both plays tie".into(),
            all if all == self.plays.len() => format!("All {all} plays tie"),
            some => format!("The first {some} plays tie"),
        };
        let double = self.game.double_word();
        Some(format!(
            "{plays}, because the opponent should then {double}, and it is a pass. If he does not, \
             the first wins most often."
        ))
    }
}
