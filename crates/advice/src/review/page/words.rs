//! A review's sentences.

use pipple_engine::game::{Phase, Player};
use pipple_engine::text::{counted, fixed, percent};

use crate::Method;
use crate::review::{Category, Direction, Graded, Kind, Review, Trend};

pub(crate) fn category(category: Category) -> &'static str {
    ["The cube", "Bearing in", "Bearing off", "Saving gammons", "Resigning"][category as usize]
}

pub(crate) fn trend(trend: &Trend) -> String {
    let [earlier, later] =
        trend.halves.each_ref().map(|half| fixed(half.rate.error_rate.unwrap_or(0.0), 1));
    let direction = match trend.direction {
        Direction::Better => "better",
        Direction::Worse => "worse",
        Direction::Unclear => "unclear",
    };
    format!("{earlier} to {later}, {direction}")
}

impl Review {
    /// The roller of the decision's position, and his opponent.
    fn sides_in(&self, decision: &Graded) -> [&str; 2] {
        let names = &self.matches.games[decision.game].names;
        [&names[decision.roller], &names[decision.roller.other()]]
    }

    pub(super) fn scope(&self) -> String {
        let resignations = match self.resignations() {
            0 => "There was no resignation to check.".into(),
            count => {
                let wrong = self.decisions.iter().filter(|it| it.kind == Kind::Resign).count();
                let checked = counted(count, "resignation was", "resignations were");
                format!(
                    "{checked} checked, with {}.",
                    match wrong {
                        0 => "no mistake".into(),
                        _ => counted(wrong, "mistake", "mistakes"),
                    }
                )
            }
        };
        format!(
            "Of {} in {}, {} reached a race, with {} to grade. {resignations}",
            counted(self.games_done(), "game", "games"),
            counted(self.matches.files, "file", "files"),
            pipple_engine::text::grouped(self.races),
            counted(self.decisions.len(), "decision", "decisions"),
        )
    }

    pub(super) fn caution(&self) -> Option<String> {
        let estimated = self.decisions.iter().filter(|decision| decision.method != Method::Exact);
        let count = estimated.clone().count();
        // A decision that was clearly right may have had only a glance, with a wide margin.
        let widest = estimated.filter(|d| d.loss > 0.0).map(|d| d.margin).fold(0.001, f64::max);
        (count > 0).then(|| {
            format!(
                "Estimated, not solved exactly: {}. A loss within its estimate's error, at most {}, \
                 is added up but is not called a mistake.",
                counted(count, "decision", "decisions"),
                fixed(widest, 3)
            )
        })
    }

    pub(super) fn place(&self, decision: &Graded) -> String {
        let game = &self.matches.games[decision.game];
        format!("{}, game {}, move {}", game.file, game.number, decision.place.row)
    }

    /// Who is who on the board, the score and the cube.
    pub(super) fn situation(&self, decision: &Graded, [x, o]: [&str; 2]) -> String {
        let (names, game) = (self.sides_in(decision), decision.setup.game.unwrap_or_default());
        let [roller, opponent] = names;
        let score = match (game.away(), game.phase()) {
            (None, _) if game.has_jacoby() => "money, with the Jacoby rule".into(),
            (None, _) => "money".into(),
            (Some([mine, his]), phase) => {
                let phase = match phase {
                    Phase::Normal => "",
                    Phase::Crawford => ", Crawford",
                    Phase::PostCrawford => ", post-Crawford",
                };
                format!("{mine}-away {his}-away{phase}")
            }
        };
        let cube = match game.owner() {
            Some(owner) => format!("{} owns the cube on {}", names[owner], game.cube()),
            None if game.is_crawford() => "There is no cube".into(),
            None => "The cube is in the middle".into(),
        };
        let pips = Player::BOTH
            .map(|p| decision.setup.sides().nth(p as usize).map_or(0, |s| s.pips()))
            .map(|pips| counted(pips, "pip", "pips"));
        format!(
            "{roller} ({x}, {}) against {opponent} ({o}, {}), {score}. {cube}.",
            pips[0], pips[1]
        )
    }

    /// What was done, what was right, and the cost.
    pub(super) fn sentence(&self, decision: &Graded) -> String {
        let [name, _] = self.names_in(decision);
        let did = match (decision.kind, decision.setup.dice(), &*decision.made) {
            (Kind::Play, Some(dice), made) => format!("played {dice} as {made}"),
            (Kind::Resign, _, made) => made.replace("resign", "resigned"),
            (.., "no-double") => decision.word("did not double"),
            (.., "double") => decision.word("doubled"),
            (.., "take") => "took".into(),
            (.., "pass") => "passed".into(),
            _ => "beavered".into(),
        };
        let right = match &*decision.best {
            play if decision.kind == Kind::Play => format!("played {play}"),
            "no-double" => "waited".into(),
            "play on" => "played on".into(),
            "take" => "taken".into(),
            best => format!("{best}ed"),
        };
        let cost = match decision.method {
            Method::Exact => format!("{} (exact)", fixed(decision.loss, 3)),
            _ => format!(
                "about {} (estimated, ± {})",
                fixed(decision.loss, 3),
                fixed(decision.margin, 3)
            ),
        };
        match decision.is_mistake() {
            true if decision.made == "no-double" => {
                format!("{name} missed a {}. That cost {cost}.", decision.word("double"))
            }
            true => format!("{name} {did}, but should have {right}. That cost {cost}."),
            false if decision.loss == 0.0 => format!("{name} {did}, which was right."),
            false => format!("{name} {did}, which is too close to call a mistake."),
        }
    }

    /// The doubler's equities, for a decision about the cube.
    pub(super) fn equities(&self, decision: &Graded) -> Option<String> {
        let cube = decision.cube?;
        let [no_double, take, pass] =
            [cube.no_double, cube.double_take?, cube.double_pass?].map(|equity| fixed(equity, 3));
        let doubler = self.sides_in(decision)[Player::Roller];
        let chances = decision.lesson.as_ref().and_then(|lesson| lesson.chances);
        let wins = chances.map(|it| match it.gammon() < 0.005 {
            true => format!("{doubler} wins {}. ", percent(it.win(), 0)),
            false => {
                let [wins, gammons] = [it.win(), it.gammon()].map(|chance| percent(chance, 0));
                format!("{doubler} wins {wins}, with {gammons} gammons. ")
            }
        });
        let double = decision.word("double");
        Some(format!(
            "{}Waiting is worth {no_double} to {doubler}, and a {double} {take} if it is taken or \
             {pass} if it is passed.",
            wins.unwrap_or_default()
        ))
    }

    /// Why a mistake is one.
    pub(super) fn why(&self, decision: &Graded) -> Option<String> {
        let resigned = decision.conceded.map(|conceded| {
            let [given, worth] =
                [conceded, conceded + decision.loss].map(|equity| fixed(equity, 3));
            format!("Resigning was worth {given}, where playing on was worth {worth}.")
        });
        decision.lesson.as_ref()?.why.clone().or(resigned).or_else(|| self.equities(decision))
    }
}
