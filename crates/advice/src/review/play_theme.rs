//! The theme of a wrong play: the first thing that the best play does better.

use pipple_engine::board::{HOME, Position};

use super::Theme;
use crate::{Deciding, Outlook, Why};

/// A theme, and the thing of which the best play leaves less.
type Fault<'a> = (Theme, &'a dyn Fn(&Outlook) -> usize);

/// The pips by which men stand below the 4-point.
fn depth(side: &Position) -> usize {
    (1..4).map(|point| (4 - point) * usize::from(side.on(point))).sum()
}

fn empty(side: &Position) -> usize {
    (1..=HOME).filter(|&point| side.on(point) == 0).count()
}

/// It is least when the men are spread evenly.
fn stacking(men: impl Iterator<Item = u8>) -> usize {
    men.map(|men| usize::from(men * men)).sum()
}

fn outside(side: &Position) -> impl Iterator<Item = u8> {
    side.stacks().take_while(|&(point, _)| point > HOME).map(|(_, men)| men)
}

/// The rearmost point, and then the men on it.
fn rear(play: &Outlook) -> usize {
    16 * play.after.highest() + usize::from(play.after.on(play.after.highest()))
}

fn first_fault([best, made]: &[Outlook; 2], faults: &[Fault]) -> Option<Theme> {
    faults.iter().find(|(_, amount)| amount(best) < amount(made)).map(|fault| fault.0)
}

fn saving(why: &Why) -> Option<Theme> {
    first_fault(
        &why.plays,
        &[
            (Theme::ManNotOff, &|play| play.after.men().into()),
            (Theme::CrossoverMissed, &|play| play.crossovers as usize),
            (Theme::PipsWasted, &|play| play.pips_outside as usize),
            (Theme::LastRoll, &|play| 36 - play.bearing_off.count as usize),
            (Theme::GapUnfilled, &|play| empty(&play.after)),
            (Theme::ManLeftOutside, &|play| outside(&play.after).map(usize::from).sum()),
            (Theme::StragglersStacked, &|play| stacking(outside(&play.after))),
            (Theme::RearManLeft, &rear),
        ],
    )
}

fn racing(why: &Why, is_home: bool) -> Option<Theme> {
    let [best, made] = &why.plays;
    let plain: [Fault; 2] = [
        (Theme::ManNotOff, &|play| play.after.men().into()),
        (Theme::CrossoverMissed, &|play| play.crossovers as usize),
    ];
    let of_shape: [Fault; 6] = [
        (Theme::MenBuried, &|play| if is_home { 0 } else { depth(&play.after) }),
        (Theme::GapUnfilled, &|play| empty(&play.after)),
        (Theme::GapUnfilled, &|play| (play.after.gaps() & 0b111_1110).count_ones() as usize),
        (Theme::MenStacked, &|play| stacking(play.after.home().into_iter())),
        (Theme::MenBuried, &|play| play.pips_outside as usize),
        (Theme::RearManLeft, &rear),
    ];
    // A play that is as fast on average can have lost only in the rolls that count.
    let is_as_fast = made.pipples <= best.pipples;
    first_fault(&why.plays, &plain)
        .or(is_as_fast.then_some(Theme::WrongRolls))
        .or_else(|| first_fault(&why.plays, &of_shape))
}

/// `why` sets the best play beside the one that was made from the men `before`.
pub(super) fn of(before: &Position, why: &Why) -> Theme {
    let found = match why.deciding {
        Deciding::BackgammonsLost => Some(Theme::BackgammonRisked),
        Deciding::GammonsLost => saving(why),
        _ => racing(why, before.is_home()),
    };
    found.unwrap_or(Theme::OtherPlay)
}

#[cfg(test)]
mod tests {
    use pipple_engine::board::Setup;
    use pipple_engine::context::Context;

    use super::*;
    use crate::{Precision, Solver};

    #[test]
    fn each_play_has_the_theme_that_a_player_would_name() {
        let solver = Solver::new(&Context::default()).with_precision(Precision::Quick);
        for (before, opponent, dice, made, theme) in [
            ("2:1 1:2", "6:2", "21", "2/1 1/off", Theme::ManNotOff),
            ("9:2 8:1 6:5", "10:2 6:6", "32", "6/1", Theme::CrossoverMissed),
            ("9:1 8:1 6:4 5:1 4:1", "6:5 5:3 4:2", "53", "9/6 8/3", Theme::MenBuried),
            ("6:1 4:2 3:1 2:3", "6:2 4:3", "61", "6/off 4/3", Theme::GapUnfilled),
            ("5:2 4:3 3:3 2:1", "5:2 4:3 3:3", "51", "5/off 4/3", Theme::MenStacked),
            ("13:2 9:1 6:5 5:4 4:3", "2:3 1:5", "64", "13/3", Theme::PipsWasted),
            ("20:1 7:2 6:6 5:6", "1:2", "21", "7/6 7/5", Theme::BackgammonRisked),
        ] {
            let before: Position = before.parse().unwrap();
            let setup = Setup::from(before).against(opponent.parse().unwrap()).unwrap();
            let race = solver.evaluate(&setup.with_dice(dice.parse().unwrap())).unwrap();
            let why = race.why(Some(made)).unwrap().unwrap();
            assert_eq!(of(&before, &why), theme, "{}", why.sentence);
        }
    }
}
