//! The gammon count, worked wherever a gammon is in doubt.

use pipple_engine::game::{Chances, Player};
use pipple_engine::text::{halves, percent};
use pipple_formulas::gammon_count::{GammonCount, GammonWorking};
use pipple_page::Page;
use pipple_page::diagram::SIGNS;

use crate::{Evaluation, RankedPlay};

/// A chance that would print as neither 0.0% nor 100.0%.
pub(crate) fn is_in_doubt(chances: &Chances) -> bool {
    [chances.gammon(), chances.lose_gammon()].iter().any(|it| (0.0005..0.9995).contains(it))
}

impl Evaluation {
    /// The gammon count before the roll, if a gammon is in doubt.
    pub fn gammon_count(&self) -> Option<GammonWorking> {
        self.chances.filter(is_in_doubt)?;
        GammonCount::shipped().work(&self.setup.roller(), &self.setup.opponent()?)
    }

    /// The gammon count after a play, if that ends contact or leaves a gammon in doubt. Its roller
    /// is still the player who has just moved.
    pub fn gammon_count_after(&self, play: &RankedPlay) -> Option<GammonWorking> {
        let is_wanted = self.has_contact() || play.chances.as_ref().is_some_and(is_in_doubt);
        let opponent = self.setup.opponent().filter(|_| is_wanted)?;
        let mut working = GammonCount::shipped().work(&opponent, &play.after.position)?;
        working.roller_at_risk = !working.roller_at_risk;
        Some(working)
    }

    /// The count to show, with when it holds and the chances then. With contact it is the best play's.
    fn shown_count(&self) -> Option<(GammonWorking, String, Chances)> {
        if !self.has_contact() {
            let when = if self.plays.is_empty() { "" } else { " before the roll" };
            return Some((self.gammon_count()?, when.into(), self.chances?));
        }
        let best = self.plays.first()?;
        let chances = best.chances.filter(is_in_doubt)?;
        Some((self.gammon_count_after(best)?, format!(" after {}", best.play), chances))
    }

    pub(super) fn gammon_count_words(&self) -> Option<String> {
        let (working, when, chances) = self.shown_count()?;
        let loser = if working.roller_at_risk { Player::Roller } else { Player::Opponent };
        let [his, others] = working.counts.map(halves);
        Some(format!(
            "The gammon count{when} is {his} for {sign} against {others}. That makes {sign} gammoned {} \
             of the time, where the {} figure is {}.",
            percent(working.chance, 0),
            self.method(),
            percent(chances.of(loser.other())[1], 1),
            sign = SIGNS[loser],
        ))
    }

    pub(super) fn add_gammon_count(&self, page: &mut Page) {
        if let Some(((working, ..), words)) = self.shown_count().zip(self.gammon_count_words()) {
            let mut table = working.table();
            table.caption.clear();
            page.section("gammon_count", "The gammon count").table(table).text(words);
        }
    }
}
