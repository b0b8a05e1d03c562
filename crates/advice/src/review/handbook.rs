//! What the handbook's rules would have done in place of a decision.

use itertools::Itertools;
use pipple_engine::board::legal_plays;
use pipple_engine::text::percent;
use pipple_formulas::orders::{Order, Phase};
use pipple_formulas::rules::{CubeRule, WorkedRule};
use serde::Serialize;

use super::{Category, Graded, Kind, Theme};

/// A rule's chance that is off by this much explains its mistake.
const FAR_OFF: f64 = 0.015;

/// What a rule of the handbook would have done.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Advice {
    pub name: String,
    pub says: String,
    /// Whether that is no mistake.
    pub is_right: bool,
    /// The same in words. A rule that goes wrong is never offered as advice.
    pub sentence: String,
}

impl Graded {
    fn order(&self) -> &'static Order {
        Order::ours(match self.category {
            Category::SavingGammons => Phase::SaveGammon,
            Category::BearingIn => Phase::BearIn,
            _ => Phase::BearOff,
        })
    }

    fn worked(&self, rule: &CubeRule) -> Option<WorkedRule> {
        rule.work(&self.setup.roller(), &self.setup.opponent()?).ok()
    }

    /// Why a counting rule fails in this race.
    fn failing(&self, worked: &WorkedRule) -> Option<String> {
        let chances = self.lesson.as_ref()?.chances?;
        let (said, real) = (worked.win?, chances.win());
        let (said_words, way) = (percent(said, 0), if said > real { "high" } else { "low" });
        Some(match () {
            () if chances.gammon().max(chances.lose_gammon()) >= FAR_OFF => {
                "A count of the race makes too little of the gammons.".into()
            }
            () if (said - real).abs() >= FAR_OFF => {
                format!("The rule gives the doubler {said_words} wins, which is too {way}.")
            }
            () => format!(
                "Its {said_words} wins are about right, but in this race the cube turns at another \
                 chance than usual."
            ),
        })
    }

    fn cube_advice(&self, rule: &CubeRule) -> Option<Advice> {
        let (worked, game, cube) = (self.worked(rule)?, self.setup.game?, self.cube?);
        let (doubles, takes) = worked.advice(&game).map(|advice| (advice.double, advice.take))?;
        let (says, loss) = match self.kind {
            Kind::Take => (if takes { "take" } else { "pass" }, cube.take_loss(takes)),
            _ => (if doubles { "double" } else { "no-double" }, cube.double_loss(doubles)),
        };
        // No rule speaks of beavers.
        let is_right = !self.is_beyond_margin(loss) && self.best != "beaver";
        let says = self.word(says);
        let name = if worked.name == "pocket" { "pocket" } else { &worked.title };
        let sentence = match is_right {
            true => format!("The {name} rule says {says}, which is right."),
            false => {
                let exception = format!("This race is an exception to the {name} rule.");
                [exception].into_iter().chain(self.failing(&worked)).join(" ")
            }
        };
        Some(Advice { name: worked.title, says, is_right, sentence })
    }

    fn play_advice(&self) -> Option<Advice> {
        let plays = legal_plays(self.setup.roller(), self.setup.dice?);
        let afters = plays.iter().map(|play| play.after()).collect_vec();
        let chosen = self.order().choose(&afters, &self.setup.opponent()?);
        let says = chosen.iter().map(|&at| &plays[at]).join(" or ");
        let is_sound = |at: &usize| self.sound.contains(&afters[*at]);
        let is_right = chosen.iter().all(is_sound);
        let is_made = chosen.iter().any(|&at| plays[at].to_string() == self.made);
        let sentence = match () {
            () if is_right => format!("The handbook plays {says}, which is right."),
            () if chosen.iter().any(is_sound) => "The handbook cannot tell the plays apart.".into(),
            () if is_made => {
                "This position is an exception to the handbook, which makes the same mistake."
                    .into()
            }
            () => {
                "This position is an exception to the handbook, which misses the play too.".into()
            }
        };
        Some(Advice { name: "The handbook".into(), says, is_right, sentence })
    }

    /// What the handbook says of a cube or of a wrong play, at the real score; and for money, Keith.
    pub(crate) fn rules(&self) -> Vec<Advice> {
        let is_money = self.setup.game.is_some_and(|game| game.away().is_none());
        match self.kind {
            Kind::Resign => Vec::new(),
            Kind::Play => {
                self.is_mistake().then(|| self.play_advice()).into_iter().flatten().collect()
            }
            Kind::Double | Kind::Take => {
                let keith = CubeRule::named("keith").ok().filter(|_| is_money);
                let rules = [CubeRule::pocket()].into_iter().chain(keith);
                rules.filter_map(|rule| self.cube_advice(rule)).collect()
            }
        }
    }

    pub(super) fn is_avoided(&self) -> bool {
        self.kind == Kind::Resign || self.rules().first().is_some_and(|advice| advice.is_right)
    }

    /// The handbook's rule for decisions like this.
    pub(super) fn rule(&self) -> String {
        let Some(worked) = self.cube.and_then(|_| self.worked(CubeRule::pocket())) else {
            return match self.kind {
                Kind::Play => self.order().steps.iter().map(|step| &step.words).join(" "),
                _ => Theme::Resignation.advice().into(),
            };
        };
        if let Some((line, true)) = &worked.too_good {
            return format!("{line}.");
        }
        let count = worked.lines.iter().map(|line| &line.words).join("; ");
        let steps = worked.steps.iter().map(|step| format!("{} = {}. ", step.name, step.words));
        let test = match self.kind {
            _ if self.setup.game.is_some_and(|game| game.away().is_some()) => {
                "Turn the counts into a chance, and read the handbook's table at the score"
            }
            Kind::Take => &worked.tests[2],
            _ => &worked.tests[usize::from(self.is_redouble())],
        };
        let case = worked.case.iter().map(|case| format!("The pocket rule's case: {case}. "));
        format!(
            "{}Count L for the roller and T for his opponent: {count}. {}{test}.",
            case.format(""),
            steps.format("")
        )
    }
}
