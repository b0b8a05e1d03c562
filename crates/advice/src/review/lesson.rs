//! What there is to learn from each mistake, and from all those of one theme.

use itertools::Itertools;
use pipple_engine::board::legal_plays;
use pipple_engine::error::Result;
use pipple_engine::game::Game;
use pipple_engine::text::counted;
use pipple_formulas::orders::{Order, Phase};
use pipple_formulas::rules::{CubeRule, WorkedRule};
use serde::Serialize;

use super::{Category, Graded, Kind, Review, Theme};
use crate::race::{Asked, Wanted};
use crate::{Action, Decision, Solver};

const RESIGNING: &str =
    "Play on until no roll can win, and give up no more than can still be lost.";

#[derive(Clone, Debug)]
pub(crate) struct Lesson {
    pub theme: Theme,
    /// For a play, what `eval --why` says of it beside the best.
    pub why: Option<String>,
}

/// What a rule of the handbook would have done.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Advice {
    pub name: String,
    pub says: String,
    /// Whether that is no mistake.
    pub is_right: bool,
}

/// The mistakes of one theme.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct ThemeTotals {
    pub theme: Theme,
    pub mistakes: usize,
    pub loss: f64,
    pub title: &'static str,
    /// The handbook's rule, as it applies to the worst of them.
    pub rule: String,
    /// The mistakes in place of which the rule does what is right, and their loss.
    pub avoided: usize,
    pub avoided_loss: f64,
    /// The same in words.
    pub sentence: String,
    /// The place of the worst among the decisions.
    pub worst: usize,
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

    fn cube_advice(&self, rule: &CubeRule) -> Option<Advice> {
        let (worked, game, cube) = (self.worked(rule)?, self.setup.game?, self.cube?);
        let (doubles, takes) = worked.advice(&game).map(|advice| (advice.double, advice.take))?;
        let (says, loss) = match self.kind {
            Kind::Take => (if takes { "take" } else { "pass" }, cube.take_loss(takes)),
            _ => (if doubles { "double" } else { "no-double" }, cube.double_loss(doubles)),
        };
        // No rule speaks of beavers.
        let is_right = !self.is_beyond_margin(loss) && self.best != "beaver";
        Some(Advice { name: worked.title, says: self.word(says), is_right })
    }

    fn play_advice(&self) -> Option<Advice> {
        let plays = legal_plays(self.setup.roller(), self.setup.dice?);
        let afters = plays.iter().map(|play| play.after()).collect_vec();
        let chosen = self.order().choose(&afters, &self.setup.opponent()?);
        Some(Advice {
            name: "The handbook".into(),
            says: chosen.iter().map(|&at| &plays[at]).join(" or "),
            is_right: chosen.iter().all(|&at| self.sound.contains(&afters[at])),
        })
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

    fn is_avoided(&self) -> bool {
        self.kind == Kind::Resign || self.rules().first().is_some_and(|advice| advice.is_right)
    }

    /// The handbook's rule for decisions like this.
    fn rule(&self) -> String {
        let Some(worked) = self.cube.and_then(|_| self.worked(CubeRule::pocket())) else {
            return match self.kind {
                Kind::Play => self.order().steps.iter().map(|step| &step.words).join(" "),
                _ => RESIGNING.into(),
            };
        };
        if let Some((line, true)) = &worked.too_good {
            return format!("{line}.");
        }
        let count = worked.lines.iter().map(|line| &line.words).join("; ");
        let steps = worked.steps.iter().map(|step| format!("{} = {}. ", step.name, step.words));
        let test = match self.kind {
            _ if self.setup.game.is_some_and(|game| game.away().is_some()) => {
                "Turn the counts into a chance, and read the card's table at the score"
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

    fn cube_theme(&self, cube: &Decision) -> Theme {
        match (&*self.made, &*self.best) {
            ("no-double", _) => Theme::LateDouble,
            ("double", _) if cube.action == Action::TooGood => Theme::TooGood,
            ("double", _) => Theme::EarlyDouble,
            ("pass", _) => Theme::WrongPass,
            (_, "pass") => Theme::WrongTake,
            _ => Theme::WrongBeaver,
        }
    }

    /// Whether the same action on the same cube would have been right for money.
    fn suits_money(&self, solver: &Solver) -> Result<bool> {
        let Some(game) = self.setup.game.filter(|game| game.away().is_some()) else {
            return Ok(false);
        };
        let money =
            self.setup.with_game(Game { cube: game.cube, owner: game.owner, ..Game::MONEY });
        let asked =
            Asked { setup: money, wanted: Wanted::CubeAndPlays, needs_care: true, after: None };
        let found = solver.briefs(&[asked])?.pop().and_then(|brief| brief.decision);
        Ok(found.is_some_and(|cube| match self.kind {
            Kind::Take => cube.take_loss(self.made != "pass") == 0.0,
            _ => cube.double_loss(self.made == "double") == 0.0,
        }))
    }

    /// Gives a mistake its lesson.
    pub(super) fn explain(&mut self, solver: &Solver) -> Result<()> {
        let (theme, why) = match (&self.plays, &self.cube) {
            _ if !self.is_mistake() => return Ok(()),
            (Some([best, made]), _) => {
                let why = solver.reason(
                    &self.setup,
                    [best, made],
                    self.category == Category::SavingGammons,
                )?;
                let is_faster = why.plays[1].pipples <= why.plays[0].pipples;
                let theme =
                    Theme::of_play(&self.setup.roller(), [&best.after(), &made.after()], is_faster);
                (theme, Some(why.sentence))
            }
            (_, Some(_)) if self.suits_money(solver)? => (Theme::ScoreMisjudged, None),
            (_, Some(cube)) => (self.cube_theme(cube), None),
            _ => (Theme::Resignation, None),
        };
        self.lesson = Some(Lesson { theme, why });
        Ok(())
    }
}

impl Review {
    /// The themes of the mistakes, the costliest first.
    pub(crate) fn themes(&self) -> Vec<ThemeTotals> {
        let theme = |at: usize| Some((self.decisions[at].lesson.as_ref()?.theme, at));
        let groups = self.mistakes().into_iter().filter_map(theme).into_group_map();
        let totals = |(theme, places): (Theme, Vec<usize>)| {
            let all = places.iter().map(|&at| &self.decisions[at]).collect_vec();
            let avoided = all.iter().copied().filter(|mistake| mistake.is_avoided()).collect_vec();
            let loss = |mistakes: &[&Graded]| mistakes.iter().fold(0.0, |sum, it| sum + it.loss);
            let share = match (avoided.len(), all.len()) {
                (0, 1) => "not have avoided this mistake".into(),
                (1, 1) => "have avoided this mistake".into(),
                (0, all) => format!("have avoided none of these {all} mistakes"),
                (some, all) if some == all => format!("have avoided these {all} mistakes"),
                (some, all) => {
                    format!("have avoided {some} of these {}", counted(all, "mistake", "mistakes"))
                }
            };
            ThemeTotals {
                theme,
                mistakes: all.len(),
                loss: loss(&all),
                title: theme.title(),
                rule: all[0].rule(),
                avoided: avoided.len(),
                avoided_loss: loss(&avoided),
                sentence: format!("The handbook would {share}."),
                worst: places[0],
            }
        };
        let themes = groups.into_iter().map(totals);
        themes.sorted_by(|a, b| b.loss.total_cmp(&a.loss).then(a.theme.cmp(&b.theme))).collect()
    }
}
