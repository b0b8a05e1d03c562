//! The document that `cube-rules --json` prints.

use indexmap::IndexMap;
use pipple_formats::Tally;
use pipple_formulas::features::Ground;
use pipple_formulas::rules::{Case, CubeAction, CubeRule};
use pipple_lab::domain::Split;
use pipple_lab::league::{self, Difference, Interval};
use pipple_page::documents;

use crate::cube_league::league::RuleFit;
use crate::cube_league::search::BearoffNumbers;
use crate::cube_league::{
    AtScore, Band, Blunder, Ledger, PARTS, Part, RuleLeague, Standing, Standings, on_ground,
};

type ByKey<T> = IndexMap<&'static str, Option<T>>;

fn by_band<T>(value: impl Fn(Band) -> Option<T>) -> ByKey<T> {
    Band::ALL.map(|band| (band.name(), value(band))).into()
}

fn rules(all: &Standings) -> IndexMap<String, RuleDocument> {
    all.entries.iter().map(|entry| (entry.name.clone(), RuleDocument::new(all, entry))).collect()
}

documents! {
    pub(super) struct LeagueDocument(league: &RuleLeague)
    let (all, unsure) = (&league.standings, league.standings.unsure_pairs().into_iter());
    {
        men: Option<u8> = (!league.options.races).then_some(league.options.men),
        rows: Tally = league.tally.clone(),
        exact_share: f64 = all.exact_races as f64 / all.races as f64,
        unsure_pairs: Vec<[String; 2]> =
            unsure.map(|both| both.map(|it| it.name.clone())).collect(),
        rules: IndexMap<String, RuleDocument> = rules(all),
        fit: Option<FitDocument> = league.fit.as_ref().map(|fit| FitDocument::new(league, fit)),
        at_score: Option<AtScoreDocument> = league.at_score.as_ref().map(AtScoreDocument::new),
    }

    struct RuleDocument(all: &Standings, entry: &Standing)
    let (rule, ledger) = (&entry.detail.rule, &entry.detail.ledger);
    let gap = |part: Part| entry.versus(all.better_rival(part), part);
    let versus = |part: Part| gap(part).map(|gap| Versus::new(all, entry, part, gap));
    {
        title: String = entry.title.clone(),
        effort: Option<u32> = entry.effort,
        case_efforts: Vec<u32> = rule.cases.iter().map(Case::effort).collect(),
        lines_to_remember: usize = rule.lines_to_remember(),
        is_for_bearoffs: bool = rule.bearoff_men.is_some(),
        #[serde(flatten)] loss: Loss = Loss::new(&entry.score, &entry.bands),
        band_intervals: ByKey<Interval> = by_band(|band| entry.on(Some(band))?.interval()),
        versus: ByKey<Versus> = PARTS.map(|it| (it.map_or("all", Band::name), versus(it))).into(),
        double_loss: Option<f64> = ledger.losses[0].get(),
        redouble_loss: Option<f64> = ledger.losses[1].get(),
        take_loss: Option<f64> = ledger.losses[2].get(),
        wrong: Option<f64> = ledger.wrong.get(),
        win_rmse: Option<f64> = ledger.win_rmse(),
        band_win_rmse: ByKey<f64> = by_band(|band| ledger.band_rmse(band)),
        close_win_rmse: ByKey<f64> = by_band(|band| ledger.close_rmse(band)),
        smooth: Smooth = Smooth::new(ledger),
        few_men: ByKey<f64> = [("loss", ledger.by_ground[Ground::FEW_MEN].get())].into(),
        ground: Option<OwnGround> = Ground::of_rule(&entry.name).map(|at| OwnGround::new(entry, at)),
        worst: Vec<BlunderDocument> = ledger.worst.iter().map(BlunderDocument::new).collect(),
    }

    struct Loss(score: &league::Score, bands: &[Option<league::Score>]) {
        loss: f64 = score.value,
        loss_interval: Option<Interval> = score.interval(),
        bands: ByKey<f64> = by_band(|band| Some(bands[band as usize].as_ref()?.value)),
    }

    struct Versus(all: &Standings, entry: &Standing, part: Part, gap: Difference) {
        rival: String = all.better_rival(part).name.clone(),
        share: Option<f64> = all.share(entry, part),
        #[serde(flatten)] gap: Difference = gap,
    }

    struct Smooth(ledger: &Ledger) {
        loss: Option<f64> = ledger.smooth_loss(),
        close_win_rmse: Option<f64> = ledger.smooth_rmse(),
    }

    struct OwnGround(entry: &Standing, ground: usize) {
        words: String = Ground::all()[ground].words.clone(),
        loss: Option<f64> = entry.loss(on_ground(ground)),
    }

    struct BlunderDocument(blunder: &Blunder) {
        position: String = blunder.race.sides[0].to_string(),
        opponent: String = blunder.race.sides[1].to_string(),
        says: CubeAction = blunder.verdict.action,
        right: CubeAction = blunder.race.right(),
        loss: f64 = blunder.loss,
        mistake: &'static str = blunder.mistake(),
        mistake_loss: f64 = blunder.worst_call().1,
    }

    struct FitDocument(league: &RuleLeague, fit: &RuleFit) {
        rule: Option<BearoffNumbers> = fit.bearoff.clone(),
        terms: Option<usize> = league.rule().cases.iter().map(|case| case.count.len()).max(),
        file: String = league.rule().to_string(),
        is_shipped: bool = league.repeated().is_some(),
        training: Training = Training::new(&fit.training, league.rule().name()),
        held_out: HeldOut = HeldOut::new(fit),
    }

    struct Training(seen: &Standings, rule: &str) {
        races: u64 = seen.races,
        loss: f64 = seen.named(rule).score.value,
    }

    struct HeldOut(fit: &RuleFit) {
        by: Split = fit.split,
        races: u64 = fit.held_out.races,
        rules: IndexMap<String, RuleDocument> = rules(&fit.held_out),
    }

    struct AtScoreDocument(scored: &AtScore)
    let loss = |it: &league::Standing<()>| (it.name.clone(), Loss::new(&it.score, &it.bands));
    let pocket = scored.through_table.iter().find(|it| it.name == CubeRule::pocket().name());
    let pocket = pocket.map(|it| ("pocket_table".into(), loss(it).1));
    {
        game: Option<String> = scored.game.map(|game| game.to_string()),
        races: usize = scored.races,
        gammonish: usize = scored.gammonish,
        rules: IndexMap<String, Loss> = pocket.into_iter().chain(scored.blindly.iter().map(loss)).collect(),
        through_table: IndexMap<String, Loss> = scored.through_table.iter().map(loss).collect(),
    }
}
