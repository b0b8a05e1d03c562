//! What a side plays for, and so which plays of each roll its chain follows.

use super::net::Goal;
use super::place::Placing;
use super::pool::{Node, Pool};
use super::saves::{Saves, is_near};
use super::stragglers::{is_late_hit, is_straggling};
use super::tables::{Chooser, Tables};

/// The share of a roll's weight that goes to its rival plays, in a plain race, and with a gammon in
/// doubt or after a late hit.
const RIVALS: [f32; 2] = [0.25, 0.55];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Aim {
    /// The fewest rolls. The chain ends at home, where the exact table takes over.
    Rolls,
    /// The fewest rolls until a man is off. The chain ends where [`Saves`] takes over.
    FirstOff,
    /// Winning, with a choice between plays that suit a leader and a trailer.
    Win,
    /// Winning, with a choice of plays that save a gammon too.
    WinOrSave,
    /// Saving the gammon, in a race that is as good as lost.
    Save,
}

#[derive(Clone, Copy)]
pub(super) struct Policy<'a> {
    pub tables: &'a Tables,
    pub aim: Aim,
    /// With at most this many crossovers left, [`Saves`] chooses the plays that save a gammon.
    pub near: u32,
}

impl Policy<'_> {
    pub(super) fn is_end(&self, place: Placing) -> bool {
        match self.aim {
            Aim::Rolls => place.is_home(),
            Aim::FirstOff => place.times_lost() == 1 || is_near(place, self.near),
            Aim::Win | Aim::WinOrSave | Aim::Save => place == Placing::OFF,
        }
    }

    /// Adds a node's plays to the pool, roll by roll with the usual one first, and says where they end.
    pub(super) fn add_plays(&self, node: &Node, pool: &mut Pool, saves: &mut Saves) -> usize {
        let (tables, place, start) = (self.tables, node.place, pool.plays.len());
        let goals: &[Goal] = match (self.aim, place.times_lost()) {
            _ if self.is_end(place) => &[],
            (Aim::Rolls | Aim::Win, _) | (_, 1) => &[Goal::AllOff],
            (Aim::FirstOff, _) | (Aim::Save, 2) => &[Goal::FirstOff],
            (Aim::Save, _) => &[Goal::FirstOff, Goal::Escape],
            (Aim::WinOrSave, 2) => &[Goal::AllOff, Goal::FirstOff],
            (Aim::WinOrSave, _) => &[Goal::AllOff, Goal::FirstOff, Goal::Escape],
        };
        for &goal in goals {
            let chooser = match goal {
                Goal::AllOff if place.is_home() => {
                    pool.add_choices(tables.home.choices(node.key));
                    continue;
                }
                Goal::AllOff
                    if matches!(self.aim, Aim::Win | Aim::WinOrSave) && is_straggling(place) =>
                {
                    Chooser::Several
                }
                Goal::FirstOff if is_near(place, self.near) => Chooser::Saves,
                _ => Chooser::Net(goal),
            };
            tables.fan(place, chooser, saves, |fan| pool.add_candidates(fan));
        }
        if goals.len() > 1 {
            pool.merge(start);
        }
        let is_plain = self.aim == Aim::Win && !is_late_hit(place);
        pool.weigh(start, node.weight, RIVALS[usize::from(!is_plain)]);
        pool.plays.len()
    }
}
