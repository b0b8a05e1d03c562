//! How far an estimate may be off.
//!
//! An equity errs by the errors of the chances, times what the game stakes on each. A chance errs most
//! when it is most in doubt. The factors were fitted on self-play and generated races, and
//! `reports/accuracy` checks them on others, but for [`LONG`], which comes from its rollouts.

use crate::solve::Lanes;

/// The margin of an even chance of a win, and what each roll of the race adds to it.
const WIN: [f64; 2] = [0.000_8, 0.000_06];
/// Each roll beyond so many adds this much more, for the plays that the network chooses outside.
const LONG: (f64, f64) = (8.0, 0.000_25);
/// The margin of an even chance of a gammon, and of a backgammon.
const MORE: [f64; 2] = [0.003, 0.006];
/// The doubt that is left in a win that seems certain.
const LEAST_DOUBT: f64 = 0.05;
/// Equities are shown to three places.
const LEAST_MARGIN: f64 = 0.001;

/// `endings` has each player's chances of a win, a gammon and a backgammon.
pub(super) fn margin(endings: [[f64; 3]; 2], rolls: f64, lanes: &Lanes) -> f64 {
    let doubt = |chance: f64| (4.0 * chance * (1.0 - chance)).max(0.0).sqrt().sqrt();
    let (win, more) = lanes.stakes();
    let at_evens = WIN[0] + WIN[1] * rolls + LONG.1 * (rolls - LONG.0).max(0.0);
    let mut margin = win * at_evens * doubt(endings[0][0]).max(LEAST_DOUBT);
    for (stakes, [_, gammon, backgammon]) in more.iter().zip(endings) {
        margin +=
            stakes[0] * MORE[0] * doubt(gammon) + stakes[1] * MORE[1] * doubt(backgammon).powi(2);
    }
    margin.max(LEAST_MARGIN)
}

pub(super) fn terms(endings: [[f64; 3]; 2], rolls: f64, lanes: &Lanes) -> [f64; 5] {
    let doubt = |chance: f64| (4.0 * chance * (1.0 - chance)).max(0.0).sqrt().sqrt();
    let (win, [ours, theirs]) = lanes.stakes();
    let win = win * doubt(endings[0][0]).max(LEAST_DOUBT);
    let [won, lost] = endings.map(|[_, gammon, more]| [doubt(gammon), doubt(more).powi(2)]);
    let [gammon, backgammon] = [0, 1].map(|at| ours[at] * won[at] + theirs[at] * lost[at]);
    [win, win * rolls, win * (rolls - LONG.0).max(0.0), gammon, backgammon]
}
