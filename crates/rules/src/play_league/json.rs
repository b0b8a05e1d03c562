//! The document that `play-rules --json` prints.

use indexmap::IndexMap;
use pipple_formats::Tally;
use pipple_formulas::gammon_count::GammonCount;
use pipple_lab::league::{Interval, Origin, Standing};
use pipple_page::documents;

use super::{CountScore, Division, Entry, Exception, KINDS, PlayLeague};

documents! {
    pub(super) struct LeagueDocument(league: &PlayLeague) {
        positions: Tally = league.tally.clone(),
        held_out: bool = league.options.fit,
        phases: IndexMap<&'static str, PhaseDocument> =
            league.divisions.iter().map(|it| (it.phase.key(), PhaseDocument::new(it))).collect(),
        gammon_counts: Counts = Counts::new(league),
    }

    struct PhaseDocument(division: &Division) {
        positions: usize = division.turns,
        exact: usize = division.exact,
        rules: IndexMap<String, OrderDocument> =
            division.standings.iter().map(|it| (it.name.clone(), OrderDocument::new(it))).collect(),
    }

    struct OrderDocument(entry: &Standing<Entry>)
    let Entry { order, wrong, exceptions } = &entry.detail;
    {
        loss: f64 = entry.score.value,
        loss_interval: Option<Interval> = entry.score.interval(),
        wrong: f64 = *wrong,
        effort: Option<u32> = entry.effort,
        published: bool = entry.origin == Origin::Published,
        order: String = order.expressions(),
        sentences: Vec<String> = order.steps.iter().map(|step| step.words.clone()).collect(),
        exceptions: Vec<Kind> = exceptions.iter().take(KINDS).map(Kind::new).collect(),
    }

    /// A kind of exception, with its costliest case.
    struct Kind(kind: &Exception)
    let (miss, [play, best]) = (kind.costliest, kind.costliest.plays());
    {
        best_play: &'static str = kind.words,
        share: f64 = kind.loss,
        roller: String = miss.turn.roller.to_string(),
        opponent: String = miss.turn.opponent.to_string(),
        dice: String = miss.dice.to_string(),
        play: String = play,
        best: String = best,
        loss: f64 = miss.loss,
    }

    struct Counts(league: &PlayLeague) {
        positions: usize = league.doubts.len(),
        counts: IndexMap<String, CountDocument> =
            league.counts.iter().map(|it| (it.name.clone(), CountDocument::new(it))).collect(),
    }

    struct CountDocument(entry: &CountScore)
    let (count, error) = entry.count.clone().unzip();
    {
        rmse: Option<f64> = error.as_ref().map(|error| error.value),
        rmse_interval: Option<Interval> = error.and_then(|error| error.interval()),
        right: f64 = entry.right.value,
        effort: Option<u32> = count.as_ref().map(GammonCount::effort),
        published: bool = entry.origin == Origin::Published,
        count: Option<GammonCount> = count,
    }
}
