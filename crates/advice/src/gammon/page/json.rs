//! The documents that the `gammon` commands print with `--json`.

use indexmap::IndexMap;
use pipple_engine::game::{Phase, Player};
use pipple_page::claim::Claim;
use pipple_page::documents;

use super::terms::{FIGURES, WARNING, checked_claims, name};
use crate::Decision;
use crate::gammon::plays::Better;
use crate::gammon::{GammonPrices, PlayChoice, PriceTables, Prices, Stakes, TakeDecision};
use crate::race::page::json::Outcomes;

type Figures = IndexMap<String, Option<f64>>;

fn figures(prefix: &str, prices: Prices) -> [(String, Option<f64>); 6] {
    FIGURES.map(|(key, _, value)| (format!("{prefix}{key}"), value(&prices)))
}

documents! {
    /// The keys that say which situation a result is about.
    struct About(stakes: &Stakes) {
        away: Option<[u32; 2]> = stakes.game.away(),
        phase: Option<Phase> = stakes.game.away().map(|_| stakes.game.phase()),
        cube: u32 = stakes.game.cube,
        met: Option<String> = stakes.game.away().map(|_| stakes.table.name().into()),
        efficiency: f64 = stakes.efficiency,
    }

    pub(super) struct PricesDocument(found: &GammonPrices)
    let both = [figures("", found.mine()), figures("opponent_", found.opponent())];
    {
        #[serde(flatten)] about: About = About::new(&found.stakes),
        #[serde(flatten)] figures: Figures = both.into_iter().flatten().collect(),
    }

    pub(super) struct TablesDocument(tables: &PriceTables)
    let cells = tables.grids.iter().flat_map(|grid| grid.cells.iter().map(|it| (grid.cube, *it)));
    {
        met: String = tables.stakes.table.name().into(),
        length: u32 = tables.length,
        efficiency: f64 = tables.stakes.efficiency,
        prices: Vec<AtScore> = cells.map(|(cube, it)| AtScore::new(cube, it.0, it.1)).collect(),
        claims: Vec<Claim> = checked_claims(),
    }

    struct AtScore(cube: u32, away: [u32; 2], prices: Prices) {
        cube: u32 = cube,
        away: [u32; 2] = away,
        #[serde(flatten)] prices: Prices = prices,
    }

    pub(super) struct PlaysDocument(choice: &PlayChoice)
    let whose = |player: Player| ["price", "opponent_price"][player];
    {
        #[serde(flatten)] about: About = About::new(&choice.stakes),
        break_even: Option<f64> = choice.break_even(),
        break_even_of: Option<&'static str> = choice.trade.map(|trade| whose(trade.player)),
        price: f64 = choice.prices[Player::Roller].gammon,
        opponent_price: f64 = choice.prices[Player::Opponent].gammon,
        live_price: f64 = choice.prices[Player::Roller].live_gammon,
        opponent_live_price: f64 = choice.prices[Player::Opponent].live_gammon,
        plays: [Worth; 2] = [0, 1].map(|play| Worth::new(choice, play)),
        better: Option<&'static str> = name(choice.better()),
        live_better: Option<&'static str> = name(choice.live_better()),
        flips: Vec<[u32; 2]> = choice.flips().collect(),
        scores: Vec<Choice> = choice.scores.iter().map(|it| Choice::new(it.0, it.1)).collect(),
        warning: &'static str = WARNING,
    }

    struct Worth(choice: &PlayChoice, play: usize) {
        counts_as: f64 = choice.counts_as(play, false),
        live_counts_as: f64 = choice.counts_as(play, true),
    }

    struct Choice(away: [u32; 2], better: Better) {
        away: [u32; 2] = away,
        better: Option<&'static str> = name(better[0]),
        live_better: Option<&'static str> = name(better[1]),
    }

    pub(super) struct TakeDocument(take: &TakeDecision) {
        #[serde(flatten)] about: About = About::new(&take.stakes),
        take: bool = take.is_take(),
        counts_as: f64 = take.counts_as[0],
        take_point: f64 = take.take_points[0],
        price: f64 = take.prices[Player::Roller].gammon,
        opponent_price: f64 = take.prices[Player::Opponent].gammon,
        live_take: bool = take.is_live_take(),
        live_counts_as: f64 = take.counts_as[1],
        live_take_point: f64 = take.take_points[1],
        live_price: f64 = take.prices[Player::Roller].live_gammon,
        opponent_live_price: f64 = take.prices[Player::Opponent].live_gammon,
        chances: Outcomes = Outcomes::new(take.doubler),
        solved_take: Option<bool> = take.is_solved_take(),
        decision: Option<Decision> = take.race,
    }
}
