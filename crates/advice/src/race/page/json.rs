//! An evaluation as JSON.

use serde_json::{Map, Value, json};

use crate::race::page::rules;
use crate::{Decision, Evaluation, RankedPlay, Side};
use pipple_engine::game::Chances;
use pipple_formulas::features::Rival;
use pipple_page::merged;

fn side(side: &Side) -> Value {
    let formula = |rival: &Rival| {
        let pipples = rival.pipples(&side.position);
        let in_domain = rival.covers(&side.position);
        let about = json!({ "pipples": pipples, "residual": side.pipples - pipples, "in_domain": in_domain });
        (rival.name.clone(), about)
    };
    json!({
        "position": side.position.to_string(),
        "pips": side.position.pips(),
        "men": side.position.men(),
        "pipples": side.pipples,
        "epc": side.epc(),
        "wastage": side.wastage(),
        "distribution": side.distribution,
        "exact": side.is_exact(),
        "standard_error": side.standard_error,
        "formulas": super::side::formulas(side).into_iter().map(formula).collect::<Map<_, _>>(),
    })
}

fn chances((chances, equity): (Chances, f64)) -> Value {
    json!({
        "win": chances.win(),
        "gammon": chances.gammon(),
        "backgammon": chances.backgammon(),
        "lose_gammon": chances.lose_gammon(),
        "lose_backgammon": chances.lose_backgammon(),
        "equity": equity,
    })
}

fn game(race: &Evaluation) -> Value {
    let game = race.game;
    json!({
        "words": game.to_string(),
        "away": game.away(),
        "phase": game.away().map(|_| game.phase()),
        "cube": game.cube(),
        "owner": game.owner(),
        "jacoby": game.has_jacoby(),
        "beavers": game.has_beavers(),
        "max_cube": game.max_cube,
        "met": race.stakes.as_ref().map(|(table, _)| table),
    })
}

fn decision(race: &Evaluation, decision: Decision) -> Value {
    let in_match = |equity: Option<f64>| race.match_chance(equity?);
    let match_chances = race.swing().map(|_| {
        json!({
            "no_double": in_match(Some(decision.no_double)),
            "double_take": in_match(decision.double_take),
            "double_pass": in_match(decision.double_pass),
        })
    });
    let rest = json!({
        "verdict": race.cube_verdict(),
        "margin": race.margin(),
        "mistakes": race.mistakes(),
        "match_chances": match_chances,
    });
    merged(json!(decision), rest)
}

fn play(play: &RankedPlay) -> Value {
    json!({
        "play": play.play,
        "position": play.after.position.to_string(),
        "pipples": play.after.pipples,
        "exact": play.after.is_exact(),
        "standard_error": play.after.standard_error,
        "win": play.win,
        "value": play.value,
        "cost": play.cost,
        "chances": play.chances.zip(play.cubeless_equity).map(chances),
        "steps": play.moves.steps(),
    })
}

pub fn evaluation(race: &Evaluation) -> Value {
    json!({
        "verdict": race.verdict(),
        "roller": side(&race.roller),
        "opponent": race.opponent.as_ref().map(side),
        "win": race.win,
        "win_method": race.win_method,
        "gammon_possible": race.is_gammon_possible(),
        "notes": race.notes,
        "rules": rules::json(race),
        "game": game(race),
        "chances": race.chances.zip(race.cubeless_equity).map(chances),
        "decision": race.decision.map(|found| decision(race, found)),
        "xgid": race.setup.xgid(),
        "gnubg_id": race.setup.gnubg_id(),
        "dice": race.setup.dice().map(|dice| dice.to_string()),
        "plays": race.plays.iter().map(play).collect::<Vec<_>>(),
    })
}
