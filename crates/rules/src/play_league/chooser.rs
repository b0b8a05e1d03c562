//! An order that remembers what its first step made of each bearoff. The turns of a list reach the
//! same bearoffs again and again, and that step is often a whole formula.

use std::sync::OnceLock;

use itertools::Itertools;
use pipple_engine::board::Position;
use pipple_engine::enumerate::Ranking;
use pipple_formulas::orders::{Order, Phase, keep_least};

pub(super) struct Chooser<'a> {
    order: &'a Order,
    bearoffs: &'a Ranking,
    /// By rank. It is empty where nothing can be remembered.
    firsts: Vec<OnceLock<f64>>,
}

impl<'a> Chooser<'a> {
    pub(super) fn new(order: &'a Order, phase: Phase, bearoffs: &'a Ranking) -> Self {
        let remembers = phase == Phase::BearOff && !order.steps[0].expression.looks_at_opponent();
        let firsts = vec![OnceLock::new(); if remembers { bearoffs.len() } else { 0 }];
        Self { order, bearoffs, firsts }
    }

    /// The same as [`Order::choose`].
    pub(super) fn choose(&self, afters: &[Position], opponent: &Position) -> Vec<usize> {
        if self.firsts.is_empty() {
            return self.order.choose(afters, opponent);
        }
        let first = |after: &Position| {
            let value = || self.order.steps[0].values(&[*after], opponent)[0];
            *self.firsts[self.bearoffs.rank(after)].get_or_init(value)
        };
        let mut left = (0..afters.len()).collect_vec();
        keep_least(&mut left, &afters.iter().map(first).collect_vec());
        if left.len() == 1 {
            return left;
        }
        let tied = left.iter().map(|&play| afters[play]).collect_vec();
        self.order.choose(&tied, opponent).into_iter().map(|at| left[at]).collect()
    }
}
