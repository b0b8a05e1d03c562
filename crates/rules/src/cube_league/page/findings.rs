//! What a league of cube rules shows, in sentences. The published rules' own ground comes first.

use itertools::Itertools;
use pipple_engine::text::{counted, fixed, percent};
use pipple_formats::Source;
use pipple_formulas::features::Ground;
use pipple_lab::league::Origin;
use pipple_lab::league::words::{TIED, span};

use super::tables::loss_words;
use crate::cube_league::{Band, Blunder, Part, RIVALS, RuleLeague, Standing, on_ground};

fn band_words(part: Part) -> &'static str {
    match part {
        Some(Band::Outside) => "With a man outside",
        Some(Band::Home) => "In bearoffs of over 20 pips",
        Some(Band::Short) => "In short bearoffs, where counts of pips do worst",
        None => "Over all the races",
    }
}

fn tied() -> String {
    format!("; the two {TIED}")
}

/// The share of the races that are short bearoffs.
fn short_share(entry: &Standing) -> f64 {
    let weights = entry.detail.ledger.by_band.map(|band| band.weight);
    weights[Band::Short] / weights.iter().sum::<f64>()
}

/// How much of a rule's gain over a rival is made in short bearoffs. `None` unless it clearly gains,
/// some of it there, and there are other races too.
pub(crate) fn gain_when_short(entry: &Standing, rival: &Standing) -> Option<f64> {
    let (gain, share) = (rival.score.value - entry.score.value, short_share(entry));
    let short = -entry.versus(rival, Some(Band::Short))?.difference * share;
    let is_clear = gain > 0.0 && !entry.score.minus(&rival.score).is_tie();
    (is_clear && short > 0.0 && share < 1.0).then(|| (short / gain).min(1.0))
}

impl RuleLeague {
    fn in_part(&self, entry: &Standing, part: Part) -> Option<String> {
        let (standings, title) = (self.judged(), &*entry.title);
        let rival = standings.better_rival(part);
        let (gap, own, theirs) = (entry.versus(rival, part)?, entry.loss(part)?, rival.loss(part)?);
        let (ground, rival) = (band_words(part), &rival.title);
        let size = span(gap.size().interval, loss_words).map_or(String::new(), |range| {
            format!(" The 95% interval of the difference is {range}.")
        });
        let verdict = match standings.share(entry, part) {
            _ if own == theirs => {
                return Some(format!(
                    "{ground}, {title} gains nothing on {rival}: both give up {own:.4} a race."
                ));
            }
            _ if gap.is_tie() => format!("{TIED} from {rival}"),
            Some(share) => format!("loses {} as much as {rival}", percent(share, 0)),
            None => format!("loses more than {rival}"),
        };
        Some(format!("{ground}, {title} {verdict}: {own:.4} a race against {theirs:.4}.{size}"))
    }

    /// How good the report's rule is and where it gains, for a card.
    pub fn how_good(&self) -> String {
        let (standings, ours) = (self.judged(), self.ours());
        let (rival, on) = (&standings.better_rival(None).title, self.judged_on());
        let is_tied = ours.score.minus(&standings.better_rival(None).score).is_tie();
        let compared = match standings.share(ours, None) {
            _ if is_tied => format!("it {TIED} from {rival}"),
            Some(share) => format!("it loses {} as much as {rival}", percent(share, 0)),
            None => format!("it gives up {:.4} a race", ours.score.value),
        };
        let long = standings.better_rival(Some(Band::Outside));
        let long = ours.versus(long, Some(Band::Outside)).map(|gap| {
            let than = match gap.difference {
                0.0 => "is just as good as",
                _ if gap.is_tie() => &format!("{TIED} from"),
                ..0.0 => "is better than",
                _ => "is worse than",
            };
            format!("; with a man outside it {than} {}", long.title)
        });
        let source = self.options.positions.as_ref().filter(|it| **it == Source::SelfPlay);
        let source = source.map_or("", |_| " of self-play");
        let gain = self.source_of_gain(ours);
        let gain = gain.map_or(String::new(), |gain| format!(" {gain}"));
        format!("Measured for money {on}{source}, {compared}{}.{gain}", long.unwrap_or_default())
    }

    /// The races on which the report's rule loses most, worst first.
    pub fn costliest(&self) -> &[Blunder] {
        &self.ours().detail.ledger.worst
    }

    /// The share of a rule's gain over the better rival that it makes in short races.
    fn source_of_gain(&self, entry: &Standing) -> Option<String> {
        let gain = gain_when_short(entry, self.judged().better_rival(None))?;
        let part = if gain < 1.0 { percent(gain, 0) } else { "All".into() };
        Some(format!(
            "{part} of its gain is made in short bearoffs, which are {} of the races.",
            percent(short_share(entry), 0)
        ))
    }

    fn effort(&self, entry: &Standing) -> String {
        let [keith, isight] = RIVALS.map(|name| self.standings.named(name).detail.rule.effort());
        let (title, effort) = (&*entry.title, entry.detail.rule.effort());
        let most = if entry.detail.rule.cases.len() > 1 { "at most " } else { "" };
        let lines = RIVALS.map(|name| self.standings.named(name).detail.rule.lines_to_remember());
        let steps = format!(
            "{title} takes {most}{effort} mental steps, Keith {keith} and Isight {isight}."
        );
        // A whole formula in one look would pass for one line.
        if entry.detail.rule.cases.iter().all(|case| case.count.is_empty()) {
            return steps;
        }
        format!(
            "{steps} It has {} lines to remember, Keith {} and Isight {}.",
            entry.detail.rule.lines_to_remember(),
            lines[0],
            lines[1]
        )
    }

    fn exactness(&self) -> Option<String> {
        let standings = self.judged();
        let shown = self.ranked(standings);
        let is_shown = |entry: &&Standing| shown.iter().any(|other| std::ptr::eq(*other, *entry));
        let swaps = standings.unsure_pairs().into_iter().filter(|pair| pair.iter().all(is_shown));
        let swaps = swaps.map(|pair| pair.map(|entry| &*entry.title).join(" and ")).join("; ");
        let effect = if swaps.is_empty() {
            "changes no rule's place".into()
        } else {
            format!("could change the order of these pairs alone: {swaps}")
        };
        (standings.exact_races < standings.races).then(|| {
            format!(
                "{} of the races have exact equities, and the rest the quick method's. Moving all \
                 of those up or down by their margin of error {effect}.",
                percent(standings.exact_races as f64 / standings.races as f64, 0)
            )
        })
    }

    fn published(&self) -> impl Iterator<Item = &Standing> {
        self.judged().entries.iter().filter(|entry| entry.origin == Origin::Published)
    }

    /// Where a published rule that takes more work beats ours.
    fn with_more_effort(&self) -> Option<String> {
        let ours = self.ours();
        let beats = |band: Band| {
            let harder = self.published().filter(|entry| entry.effort > ours.effort);
            let losses = harder.filter_map(|entry| Some((entry, entry.loss(Some(band))?)));
            let (best, loss) = losses.min_by(|a, b| a.1.total_cmp(&b.1))?;
            let (gap, own) = (best.versus(ours, Some(band))?, ours.loss(Some(band))?);
            let words = format!("{loss:.4} in the {} band, against {own:.4}", band.name());
            (gap.difference < 0.0 && !gap.is_tie()).then_some(((&best.title, best.effort?), words))
        };
        let better = Band::ALL.into_iter().filter_map(beats).chunk_by(|found| found.0);
        let better = better.into_iter().map(|((title, effort), bands)| {
            let bands = bands.map(|found| found.1).join(" and ");
            format!("{title}, at {effort} steps, gives up {bands}")
        });
        let better = better.collect_vec().join("; ");
        (!better.is_empty()).then(|| format!("In some races more work does better: {better}."))
    }

    /// The best published rule by some measure, with its figure and then ours. It leaves out
    /// those that are harder than both ours and Isight.
    pub(super) fn best_published(
        &self,
        measure: impl Fn(&Standing) -> Option<f64>,
    ) -> Option<(&Standing, f64, f64)> {
        let isight = self.standings.named("isight").detail.rule.effort();
        let published =
            self.published().filter(|entry| entry.effort <= self.ours().effort.max(Some(isight)));
        let figures = published.filter_map(|entry| Some((entry, measure(entry)?)));
        let (best, theirs) = figures.min_by(|a, b| a.1.total_cmp(&b.1))?;
        Some((best, theirs, measure(self.ours())?))
    }

    /// The best of the published rules that were made for a ground, beside ours there.
    fn on_own_ground(&self, ground: usize) -> Option<String> {
        let (ours, part) = (self.ours(), on_ground(ground));
        let made_for =
            self.published().filter(|entry| Ground::of_rule(&entry.name) == Some(ground));
        let losses = made_for.filter_map(|entry| Some((entry, entry.loss(part)?))).collect_vec();
        let &(best, theirs) = losses.iter().min_by(|a, b| a.1.total_cmp(&b.1))?;
        let (title, own) = (&ours.title, ours.loss(part)?);
        let which = if losses.len() > 1 { "the best rule that was" } else { "which was" };
        let tie = if best.versus(ours, part)?.is_tie() { tied() } else { String::new() };
        let chance = self.best_published(|entry| entry.detail.ledger.smooth_rmse());
        let chance = chance.filter(|_| ground == Ground::SMOOTH).map(|(best, theirs, own)| {
            let best = &best.title;
            let [theirs, own] = [theirs, own].map(|rmse| fixed(100.0 * rmse, 1));
            format!(" The best published chance there, {best}'s, is typically off by {theirs} points, and {title}'s by {own}.")
        });
        Some(format!(
            "Where {}, {}, {which} made for such races, gives up {theirs:.4} a race and {title} {own:.4}{tie}.{}",
            Ground::all()[ground].words,
            best.title,
            chance.unwrap_or_default()
        ))
    }

    fn on_own_grounds(&self) -> impl Iterator<Item = String> {
        (0..Ground::COUNT).filter_map(|ground| self.on_own_ground(ground))
    }

    fn among_races(&self) -> Vec<String> {
        let ours = self.ours();
        let parts = [Some(Band::Outside), Some(Band::Home), Some(Band::Short), None];
        let parts = parts.into_iter().filter_map(|part| self.in_part(ours, part));
        let after = self
            .source_of_gain(ours)
            .into_iter()
            .chain([self.effort(ours)])
            .chain(self.with_more_effort());
        self.on_own_grounds().chain(parts).chain(after).collect()
    }

    fn among_bearoffs(&self) -> Vec<String> {
        let ours = self.ours();
        let against_best = |part: Part| {
            let (best, theirs, own) = self.best_published(|entry| entry.loss(part))?;
            let verdict = match ours.versus(best, part)?.is_tie() {
                true => tied(),
                false if theirs > 0.0 => format!(", or {} as much", percent(own / theirs, 0)),
                false => String::new(),
            };
            Some(format!(
                "the best published rule, {}, gives up {theirs:.4} a race and {} {own:.4}{verdict}.",
                best.title, ours.title
            ))
        };
        let long = against_best(Some(Band::Home));
        let long = long.map(|words| format!("{}, {words}", band_words(Some(Band::Home))));
        let all = against_best(None);
        let scope = format!(
            "These figures hold with both sides home and at most {} a side. --races scores every race.",
            counted(self.options.men, "man", "men")
        );
        let all = all.map(|words| {
            format!("With the short races too, where counts of pips do worst, {words}")
        });
        let against_best = [long, all, self.source_of_gain(ours)].into_iter().flatten();
        self.on_own_grounds().chain(against_best).chain([self.effort(ours), scope]).collect()
    }

    fn provenance(&self) -> Option<String> {
        let Some(fit) = &self.fit else {
            let words = if self.options.races {
                "Pocket's cases were chosen partly on these games, so its figures here may flatter it a \
                 little. Its numbers, and Expert, were fitted on other games."
            } else {
                "Pipple was fitted on seven in ten of these games. With --fit, it is judged on \
                 the others alone."
            };
            return (self.options.positions == Some(Source::SelfPlay)).then(|| words.into());
        };
        let repeat =
            self.repeated().map(|rule| format!(" It ships under the name {}.", rule.name()));
        Some(format!(
            "These figures are measured {}. The rule was fitted on {}, where it gives up {:.4}.{}",
            self.judged_on(),
            counted(fit.training.races, "other race", "other races"),
            fit.training.named(self.rule().name()).score.value,
            repeat.unwrap_or_default()
        ))
    }

    pub(super) fn findings(&self) -> Vec<String> {
        let main = if self.options.races { self.among_races() } else { self.among_bearoffs() };
        let main = self.at_score_finding().into_iter().chain(main);
        main.chain(self.provenance()).chain(self.exactness()).collect()
    }
}
