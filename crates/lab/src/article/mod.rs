//! Everything that Seret's article says, worked out afresh.

mod claims;
mod corrections;
mod patterns;
mod sentences;
mod win_check;

pub(crate) use claims::PRINTED;
use corrections::Correction;
use itertools::Itertools;
pub(crate) use patterns::{Grid, Group, NoMiss, Parity, Patterns};
use pipple_engine::board::Position;
use pipple_engine::context::Context;
use pipple_engine::error::{Error, Result};
use pipple_engine::solve::Bearoffs;
use pipple_formulas::features::{Expression, seret};
use pipple_page::claim::Claim;
pub(crate) use sentences::{Corrected, Sentence};
use serde::Serialize;
pub(crate) use win_check::WinCheck;

use crate::compare::{Among, Scored, Scores, StudyTable};
use crate::domain::Domain;
use crate::fit::Network;
use crate::fitted::Fit;

/// The article's limits, and the nearest other ways to read them.
const READINGS: [(&str, &str); 5] = [
    ("as stated", "men >= 7 and tallest <= 7 and pips >= 30 and pips <= 70"),
    ("no limit a point", "men >= 7 and pips >= 30 and pips <= 70"),
    ("no pip limits", "men >= 7 and tallest <= 7"),
    ("no limit on men", "tallest <= 7 and pips >= 30 and pips <= 70"),
    ("every bearoff", "true"),
];

const EXAMPLES: [(&str, &str); 12] = [
    ("A", "1 0 5 0 0 1"),
    ("B1", "0 0 6 6 0 0"),
    ("B2", "0 6 0 0 6 0"),
    ("B3", "6 0 0 0 0 6"),
    ("C", "4 2 5 0 1 1"),
    ("D1", "0 0 1 3 4 5"),
    ("D2", "0 0 1 3 4 6"),
    ("D3", "0 0 1 3 4 7"),
    ("E1", "0 4 0 4 0 6"),
    ("E2 as printed", "1 3 0 4 0 5"),
    ("E2 as described", "1 3 0 4 0 6"),
    ("F", "4 3 1 0 0 3"),
];

/// The article's formula on one reading of its domain.
#[derive(Clone, Serialize)]
pub(crate) struct Reading {
    pub reading: &'static str,
    pub filter: &'static str,
    pub scores: Scores,
    /// The least and the greatest exact value.
    pub range: (f64, f64),
}

/// One of the article's lettered positions.
pub(crate) struct Example {
    pub name: &'static str,
    pub position: Position,
    pub pipples: f64,
    pub formula: f64,
    pub in_domain: bool,
    pub distribution: Vec<f64>,
}

impl Example {
    pub(crate) fn residual(&self) -> f64 {
        self.pipples - self.formula
    }
}

/// The article's network, trained and scored.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct NetworkScore {
    pub parameters: usize,
    pub trained_on: usize,
    pub scores: Scores,
}

impl NetworkScore {
    /// Trains under some weights, and scores on what `among` chooses, which must be something.
    pub(crate) fn new(domain: &Domain, training: &[f64], among: Among) -> Self {
        let network = Network::train(domain, training);
        let scores = Scored::new(domain, network.predict(domain)).among(domain, among);
        let scores = scores.expect("something is chosen");
        Self { parameters: Network::PARAMETERS, trained_on: network.trained_on, scores }
    }
}

impl Fit {
    pub(crate) fn seret(&self) -> &Scored {
        self.serets().expect("the article's study is of the rolls")
    }
}

/// Seret's article "Count Your Pipples", rebuilt and checked.
pub struct Reproduction {
    pub(crate) fit: Fit,
    /// Of the rounded formula.
    pub(crate) patterns: Patterns,
    pub(crate) readings: Vec<Reading>,
    pub(crate) examples: Vec<Example>,
    /// On all positions with 7 or more men, since the no-miss ones lie mostly outside the domain.
    pub(crate) wide_parity: Parity,
    pub(crate) corrections: [Correction; 2],
    pub(crate) win_check: WinCheck,
    pub(crate) network: NetworkScore,
    pub(crate) claims: Vec<Claim>,
}

impl Reproduction {
    pub(crate) fn check(
        fit: Fit,
        bearoffs: &Bearoffs,
        every: &Domain,
        context: &Context,
    ) -> Result<Self> {
        context.stage("Checking the article's claims", 0);
        let everywhere = every.score(seret())?;
        let reading = |(reading, filter): (&'static str, &'static str)| {
            let weights = every.weights_where(&filter.parse()?)?;
            let inside = every.pipples().iter().zip(&weights).filter(|(_, w)| **w > 0.0);
            let range = inside.map(|(exact, _)| *exact).minmax().into_option();
            let (scores, range) = everywhere
                .weighted(&weights)
                .zip(range)
                .ok_or(Error::EmptyDomain { filter: filter.into() })?;
            Ok(Reading { reading, filter, scores, range })
        };
        let example = |(name, text): (&'static str, &str)| {
            let position: Position = text.parse()?;
            let rank = bearoffs.rank(&position);
            Ok(Example {
                name,
                position,
                pipples: bearoffs.pipples(rank),
                formula: seret().pipples(&position),
                in_domain: fit.domain.positions().contains(&position),
                distribution: bearoffs.table.of(rank).to_vec(),
            })
        };
        let wide = every.filtered(&"men >= 7".parse::<Expression>()?)?;
        let on_wide = wide.score(seret())?;
        let rounded = [(None, "rounded_residual", &on_wide)];
        let (network, win_check) = rayon::join(
            || NetworkScore::new(&fit.domain, fit.domain.weights(), &|_| true),
            || WinCheck::new(bearoffs, PRINTED.win_error, context),
        );
        let patterns = Patterns::new(&fit.table());
        let mut article = Self {
            readings: READINGS.into_iter().map(reading).collect::<Result<_>>()?,
            examples: EXAMPLES.into_iter().map(example).collect::<Result<_>>()?,
            patterns,
            wide_parity: Parity::new(&StudyTable::new(&wide, &rounded, [])),
            corrections: [
                Correction::fit("the domain", &fit.domain, fit.seret())?,
                Correction::fit("7 or more men", &wide, &on_wide)?,
            ],
            win_check,
            network,
            claims: Vec::new(),
            fit,
        };
        article.claims = claims::claims(&article, every);
        Ok(article)
    }

    /// The article's study, fitted.
    pub fn fit(&self) -> &Fit {
        &self.fit
    }

    pub(crate) fn example(&self, name: &str) -> &Example {
        self.examples
            .iter()
            .find(|example| example.name == name)
            .expect("one of the article's letters")
    }
}
