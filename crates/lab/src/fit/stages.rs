//! A study's first two stages. The others are [`Domain::filtered`], `Model::fit` and `Fit::score`.

use super::Study;
use crate::domain::{Domain, Sample};
use pipple_engine::context::Context;
use pipple_engine::error::Result;
use pipple_engine::solve::Bearoffs;
use pipple_formats::PositionList;

impl Study {
    /// Its positions: those of `list` if one is given, and otherwise its own.
    #[doc(hidden)]
    pub fn enumerate(&self, list: Option<PositionList>, context: &Context) -> Result<Sample> {
        context.stage("Enumerating the positions", 0);
        let own = || self.source().map(|source| PositionList::read(&source, context));
        match list.map(Ok).or_else(own) {
            Some(list) => Sample::from_list(list?, self.reach()),
            None => Sample::every(self.reach(), context),
        }
    }

    /// The positions with their values, before the filter.
    #[doc(hidden)]
    pub fn solve(&self, sample: Sample, bearoffs: &Bearoffs, context: &Context) -> Result<Domain> {
        let values = sample.solve(bearoffs, context)?;
        Domain::new(sample, &values, self.unit)
    }
}
