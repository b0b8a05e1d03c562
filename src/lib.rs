//! Solves backgammon races exactly, and finds formulas that players can use to estimate them.
//!
//! Values are in *pipples*, hundredths of a roll. Bearoffs are written with the 6-point first.
//!
//! # One position
//!
//! ```
//! use pipple::{Context, Setup, evaluate};
//!
//! let setup: Setup = "ag0AAPEJAAAAAA".parse()?;
//! let race = evaluate(&setup, &Context::default())?;
//! assert_eq!(format!("{:.1}", race.roller.pipples), "447.8");
//! assert_eq!(format!("{:.4}", race.cubeless_equity.unwrap()), "0.3302");
//! # Ok::<(), pipple::Error>(())
//! ```
//!
//! See also [`evaluate_list`], [`count`], [`gammon`], [`tables`], [`score_rules`] and [`Export`].
//!
//! # A formula of your own
//!
//! ```
//! use pipple::{Context, Study, fit};
//!
//! let study = Study::article().with_feature("ace=max(p1 - 2, 0)".parse()?)?;
//! let fitted = fit(&study, &Context::default())?;
//! assert_eq!(format!("{:.2}", fitted.coefficient("ace").unwrap()), "2.95");
//! assert!(fitted.scores().rmse < 5.69);
//! # Ok::<(), pipple::Error>(())
//! ```
//!
//! See also [`reproduce`], [`compare`] and [`discover`].
//!
//! # Showing a result
//!
//! Every result is an [`Answer`], with the JSON and the text that the command line prints.
//! A [`Report`] can also be published as HTML, Markdown, PNG and CSV.
//!
//! ```
//! use pipple::{Answer, Context, Output, Study, compare, publish};
//!
//! let folder = tempfile::tempdir()?;
//! let (output, context) = (Output::new(folder.path())?, Context::default());
//! let league = compare(&Study::article(), &[], &context)?;
//! assert_eq!(league.json()["domain"]["positions"], 38_409);
//! publish(&league, &output, &context)?;
//! assert!(folder.path().join("league.png").exists());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
#![doc = include_str!("examples.md")]

mod cache;
mod export;
mod files;
mod frame;
mod gnubg;
mod pipeline;

/// Runs the manual's example as a test.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
mod manual {}

pub use export::{Export, Exported, TableOptions};
pub use files::{Kept, Output, abandon_writes};
pub use frame::frame;
pub use gnubg::{Gnubg, stop_gnubg};
pub use pipeline::{
    compare, compare_studies, cube_rule, discover, fit, publish, reproduce, score_rules,
};
pub use pipple_advice::count::{
    CountOptions, CountSurvey, PipCount, Reference, count, survey_counts,
};
pub use pipple_advice::review::{Review, review};
pub use pipple_advice::{
    Action, Contact, ContactPlay, CubeWhy, Deciding, Decision, Evaluation, EvaluationStream,
    Evaluations, Method, Mistake, NearbyRace, NextRoll, NextRolls, Outlook, Precision, RankedPlay,
    RollSet, ScoreCell, ScoreGrid, Side, Solver, Why, WinMethod, evaluate, evaluate_list, gammon,
    tables, typical_board,
};
pub use pipple_charts::FigureOptions;
pub use pipple_engine::board::{Dice, Play, Position, Setup};
pub use pipple_engine::context::{Context, Progress};
pub use pipple_engine::error::{Error, Remedy, Result};
pub use pipple_engine::game::{Chances, Game, GameOptions, MatchTable, Player};
pub use pipple_engine::judge::{Credit, Plies};
pub use pipple_formats::matches::Matches;
pub use pipple_formats::{Family, SavedPosition, Source, XgAnalysis};
pub use pipple_formulas::closeout::{CloseoutLine, CloseoutWorking};
pub use pipple_formulas::features::{Expression, Feature, Link, Target, Unit};
pub use pipple_formulas::gammon_count::{GammonCount, GammonLine, GammonWorking};
pub use pipple_formulas::language_reference;
pub use pipple_formulas::orders::{Order, Phase};
pub use pipple_formulas::rules::{
    CountLine, CubeAction, CubeRule, RuleAdvice, TurningPoints, WorkedRule, WorkedStep,
    turning_points,
};
pub use pipple_lab::article::Reproduction;
pub use pipple_lab::compare::{League, Scores};
pub use pipple_lab::fit::{Constraint, Loss, Study};
pub use pipple_lab::fitted::{Fit, FittedCase};
pub use pipple_lab::league::Interval;
pub use pipple_lab::search::{Discovery, SearchOptions, Suggestion};
pub use pipple_page::{Answer, Batch, Page, Report};
pub use pipple_rules::{
    Handbook, PlayLeague, PlayOptions, RuleLeague, RuleOptions, handbook, score_plays,
};
pub use polars::prelude::DataFrame;
