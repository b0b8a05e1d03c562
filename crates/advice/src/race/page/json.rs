//! An evaluation as the document that `--json` prints.

use indexmap::IndexMap;
use pipple_engine::game::{Chances, Phase, Player};
use pipple_formats::XgAnalysis;
use pipple_formulas::features::Rival;
use pipple_formulas::gammon_count::GammonWorking;
use pipple_formulas::rules::{CountLine, CubeAction, WorkedRule, WorkedStep};
use serde::Serialize;

use super::{rules, side};
use crate::{Decision, Evaluation, Mistake, NextRolls, RankedPlay, Side, Why, WinMethod};

#[derive(Serialize)]
pub struct RaceDocument {
    pub verdict: String,
    pub roller: SideDocument,
    pub opponent: Option<SideDocument>,
    pub win: Option<f64>,
    pub win_method: Option<WinMethod>,
    pub gammon_possible: bool,
    pub notes: Vec<String>,
    pub rules: IndexMap<String, RuleDocument>,
    pub game: GameDocument,
    pub chances: Option<ChancesDocument>,
    pub decision: Option<DecisionDocument>,
    pub gammon_count: Option<GammonWorking>,
    pub xgid: String,
    pub gnubg_id: String,
    pub dice: Option<String>,
    pub plays: Vec<PlayDocument>,
    pub unranked_plays: usize,
    #[serde(flatten)]
    pub rolls: Option<NextRolls>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub why: Option<Why>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub xg: Option<XgAnalysis>,
}

#[derive(Serialize)]
pub struct SideDocument {
    pub position: String,
    pub pips: u32,
    pub men: u8,
    pub pipples: f64,
    pub epc: f64,
    pub wastage: f64,
    pub distribution: Vec<f64>,
    pub exact: bool,
    pub standard_error: Option<f64>,
    pub formulas: IndexMap<String, FormulaDocument>,
}

#[derive(Serialize)]
pub struct FormulaDocument {
    pub pipples: f64,
    pub residual: f64,
    pub in_domain: bool,
}

#[derive(Serialize)]
pub struct RuleDocument {
    /// For money.
    #[serde(flatten)]
    pub action: CubeAction,
    pub roller_count: f64,
    pub opponent_count: f64,
    pub win: Option<f64>,
    /// In the game asked about.
    pub loss: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub working: Option<WorkingDocument>,
}

#[derive(Serialize)]
pub struct WorkingDocument {
    pub case: Option<String>,
    pub lines: Vec<CountLine>,
    pub steps: Vec<WorkedStep>,
    pub tests: [String; 3],
}

#[derive(Serialize)]
pub struct GameDocument {
    pub words: String,
    pub away: Option<[u32; 2]>,
    pub phase: Option<Phase>,
    pub cube: u32,
    pub owner: Option<Player>,
    pub jacoby: bool,
    pub beavers: bool,
    pub max_cube: Option<u32>,
    pub met: Option<String>,
}

#[derive(Serialize)]
pub struct ChancesDocument {
    pub win: f64,
    pub gammon: f64,
    pub backgammon: f64,
    pub lose_gammon: f64,
    pub lose_backgammon: f64,
    pub equity: f64,
}

#[derive(Serialize)]
pub struct DecisionDocument {
    #[serde(flatten)]
    pub decision: Decision,
    pub verdict: String,
    pub mistakes: Vec<Mistake>,
    pub match_chances: Option<MatchChances>,
}

#[derive(Serialize)]
pub struct MatchChances {
    pub no_double: f64,
    pub double_take: Option<f64>,
    pub double_pass: Option<f64>,
}

#[derive(Serialize)]
pub struct PlayDocument {
    pub play: String,
    pub position: String,
    pub pipples: f64,
    pub exact: bool,
    pub standard_error: Option<f64>,
    pub win: Option<f64>,
    pub value: Option<f64>,
    pub cost: Option<f64>,
    pub chances: Option<ChancesDocument>,
    pub gammon_count: Option<GammonWorking>,
    pub steps: Vec<(usize, usize)>,
}

fn side(side: &Side) -> SideDocument {
    let formula = |rival: &Rival| {
        let (pipples, in_domain) = (rival.pipples(&side.position), rival.covers(&side.position));
        (
            rival.name.clone(),
            FormulaDocument { pipples, residual: side.pipples - pipples, in_domain },
        )
    };
    SideDocument {
        position: side.position.to_string(),
        pips: side.position.pips(),
        men: side.position.men(),
        pipples: side.pipples,
        epc: side.epc(),
        wastage: side.wastage(),
        distribution: side.distribution.clone(),
        exact: side.is_exact(),
        standard_error: side.standard_error,
        formulas: side::formulas(side).into_iter().map(formula).collect(),
    }
}

fn chances((chances, equity): (Chances, f64)) -> ChancesDocument {
    let Chances { win, won: [gammon, backgammon], lost: [lose_gammon, lose_backgammon] } = chances;
    ChancesDocument { win, gammon, backgammon, lose_gammon, lose_backgammon, equity }
}

impl Evaluation {
    fn game_document(&self) -> GameDocument {
        let game = self.game;
        GameDocument {
            words: game.to_string(),
            away: game.away(),
            phase: game.away().map(|_| game.phase()),
            cube: game.cube,
            owner: game.owner,
            jacoby: game.jacoby,
            beavers: game.beavers,
            max_cube: game.max_cube,
            met: self.stakes.as_ref().map(|(table, _)| table.clone()),
        }
    }

    fn decision_document(&self, decision: Decision) -> DecisionDocument {
        let in_match = |equity: Option<f64>| self.match_chance(equity?);
        DecisionDocument {
            decision,
            verdict: self.cube_verdict().unwrap_or_default(),
            mistakes: self.mistakes(),
            match_chances: self.match_chance(decision.no_double).map(|no_double| MatchChances {
                no_double,
                double_take: in_match(decision.double_take),
                double_pass: in_match(decision.double_pass),
            }),
        }
    }

    fn rule_document(&self, rule: WorkedRule) -> (String, RuleDocument) {
        let (loss, is_shown) = (self.rule_loss(&rule), rules::is_shown(&rule));
        let WorkedRule {
            name,
            action,
            counts: [roller_count, opponent_count],
            win,
            lines,
            steps,
            tests,
            case,
            ..
        } = rule;
        let working = is_shown.then_some(WorkingDocument { case, lines, steps, tests });
        (name, RuleDocument { action, roller_count, opponent_count, win, loss, working })
    }

    fn play_document(&self, play: &RankedPlay) -> PlayDocument {
        PlayDocument {
            play: play.play.clone(),
            position: play.after.position.to_string(),
            pipples: play.after.pipples,
            exact: play.after.is_exact(),
            standard_error: play.after.standard_error,
            win: play.win,
            value: play.value,
            cost: play.cost,
            chances: play.chances.zip(play.cubeless_equity).map(chances),
            gammon_count: self.gammon_count_after(play),
            steps: play.moves.steps().into(),
        }
    }

    /// What [`Answer::json`](pipple_page::Answer::json) serialises.
    #[doc(hidden)]
    pub fn document(&self) -> RaceDocument {
        RaceDocument {
            verdict: self.verdict(),
            roller: side(&self.roller),
            opponent: self.opponent.as_ref().map(side),
            win: self.win,
            win_method: self.win_method,
            gammon_possible: self.is_gammon_possible(),
            notes: self.notes.clone(),
            rules: self.rules().into_iter().map(|rule| self.rule_document(rule)).collect(),
            game: self.game_document(),
            chances: self.chances.zip(self.cubeless_equity).map(chances),
            decision: self.decision.map(|decision| self.decision_document(decision)),
            gammon_count: self.gammon_count(),
            xgid: self.setup.xgid(),
            gnubg_id: self.setup.gnubg_id(),
            dice: self.setup.dice().map(|dice| dice.to_string()),
            plays: self.plays.iter().map(|play| self.play_document(play)).collect(),
            unranked_plays: self.unranked,
            rolls: self.next_rolls.clone(),
            why: self.explanation.clone(),
            xg: self.xg,
        }
    }
}
