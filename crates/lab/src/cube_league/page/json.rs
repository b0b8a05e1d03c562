//! A league of cube rules as JSON.

use itertools::Itertools;
use serde_json::{Map, Value, json};

use crate::cube_league::{AtScore, Band, PARTS, RuleLeague, Standing, Standings};
use crate::scorer::Difference;

fn by_band(value: impl Fn(Band) -> Value) -> Map<String, Value> {
    Band::ALL.into_iter().map(|band| (band.name().into(), value(band))).collect()
}

fn entry(standings: &Standings, entry: &Standing) -> (String, Value) {
    let (rule, ledger) = (entry.rule(), &entry.detail.ledger);
    let worst = ledger.worst.iter().map(|blunder| {
        json!({
            "position": blunder.race.sides[0].to_string(),
            "opponent": blunder.race.sides[1].to_string(),
            "says": blunder.verdict.action,
            "right": blunder.race.right(),
            "loss": blunder.loss,
        })
    });
    let versus = PARTS.into_iter().map(|part| {
        let rival = standings.better_rival(part);
        let about = entry.versus(rival, part).map(|Difference { difference, interval }| {
            json!({
                "rival": rival.rule().name(),
                "share": standings.share(entry, part),
                "difference": difference,
                "interval": interval,
            })
        });
        (part.map_or("all", Band::name).into(), json!(about))
    });
    let scores = json!({
        "title": rule.title(),
        "effort": entry.effort,
        "case_efforts": rule.cases.iter().map(|case| case.effort()).collect_vec(),
        "lines_to_remember": rule.lines_to_remember(),
        "is_for_bearoffs": rule.bearoff_men.is_some(),
        "loss": entry.score.value,
        "loss_interval": entry.interval(None),
        "bands": by_band(|band| json!(entry.loss(Some(band)))),
        "band_intervals": by_band(|band| json!(entry.interval(Some(band)))),
        "versus": versus.collect::<Map<_, _>>(),
        "double_loss": ledger.losses[0].get(),
        "redouble_loss": ledger.losses[1].get(),
        "take_loss": ledger.losses[2].get(),
        "wrong": ledger.wrong.get(),
        "win_rmse": ledger.win_rmse(),
        "band_win_rmse": by_band(|band| json!(ledger.band_rmse(band))),
        "close_win_rmse": by_band(|band| json!(ledger.close_rmse(band))),
        "smooth": { "loss": ledger.smooth_loss(), "close_win_rmse": ledger.smooth_rmse() },
        "few_men": { "loss": ledger.few_men.get() },
        "worst": worst.collect_vec(),
    });
    (rule.name().into(), scores)
}

fn rules(standings: &Standings) -> Map<String, Value> {
    standings.entries.iter().map(|one| entry(standings, one)).collect()
}

fn at_score(scored: &AtScore) -> Value {
    let entries = scored.entries.iter().map(|entry| {
        let bands = by_band(|band| json!(entry.on(Some(band)).map(|score| score.value)));
        let about = json!({ "loss": entry.score.value, "loss_interval": entry.score.interval(), "bands": bands });
        (entry.name.clone(), about)
    });
    json!({ "races": scored.races, "gammonish": scored.gammonish, "rules": entries.collect::<Map<_, _>>() })
}

pub fn league(league: &RuleLeague) -> Value {
    let (rule, standings) = (league.rule(), &league.standings);
    let fit = league.fit.as_ref().map(|fit| {
        let loss = fit.training.named(rule.name()).score.value;
        json!({
            "rule": fit.bearoff,
            "terms": rule.cases.iter().map(|case| case.count.len()).max(),
            "file": rule.to_string(),
            "is_shipped": league.repeated().is_some(),
            "training": { "races": fit.training.races, "loss": loss },
            "held_out": { "by": fit.split, "races": fit.held_out.races, "rules": rules(&fit.held_out) },
        })
    });
    let unsure = standings.unsure_pairs().into_iter().map(|pair| pair.map(|e| e.rule().name()));
    json!({
        "men": (!league.options.races).then_some(league.options.men),
        "rows": league.tally,
        "exact_share": standings.exact_races as f64 / standings.races as f64,
        "unsure_pairs": unsure.collect_vec(),
        "rules": rules(standings),
        "fit": fit,
        "at_score": league.at_score.as_ref().map(at_score),
    })
}
