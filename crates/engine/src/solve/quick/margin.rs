//! How far an estimate may be off.
//!
//! An equity errs by the errors of the chances, times what the game stakes on each. A chance errs most
//! when it is most in doubt. So a margin is a sum of such [`terms`], each times a fitted factor.

use crate::solve::Lanes;

/// `scripts/margins.py` fits these and writes them here.
const FACTORS: [f64; 6] = [0.0008, 8e-05, 0.0004, 5e-05, 0.004, 0.0025];
/// A race is long from this many rolls on. The network then chooses many plays, and its errors add up.
const LONG: f64 = 8.0;
/// The doubt that is left in a win that seems certain.
const LEAST_DOUBT: f64 = 0.05;
/// Equities are shown to three places.
const LEAST_MARGIN: f64 = 0.001;

/// The stake times the doubt of the win; then that for each roll, for each roll beyond [`LONG`] and for
/// each man outside after a late hit; and then the same product for the gammons and for the
/// backgammons. `endings` has each player's chances of a win, a gammon and a backgammon.
pub(super) fn terms(endings: [[f64; 3]; 2], rolls: f64, late_men: f64, lanes: &Lanes) -> [f64; 6] {
    let doubt = |chance: f64| (4.0 * chance * (1.0 - chance)).max(0.0).sqrt().sqrt();
    let (win, [ours, theirs]) = lanes.stakes();
    let win = win * doubt(endings[0][0]).max(LEAST_DOUBT);
    let [won, lost] = endings.map(|[_, gammon, more]| [doubt(gammon), doubt(more).powi(2)]);
    let [gammon, backgammon] = [0, 1].map(|at| ours[at] * won[at] + theirs[at] * lost[at]);
    [win, win * rolls, win * (rolls - LONG).max(0.0), win * late_men, gammon, backgammon]
}

pub(super) fn margin(terms: [f64; 6]) -> f64 {
    terms.iter().zip(FACTORS).map(|(term, factor)| term * factor).sum::<f64>().max(LEAST_MARGIN)
}
