//! Reads a race's ID on each line, and writes the terms of its margin, for `scripts/margins.py`.

use pipple_engine::board::Setup;
use pipple_engine::game::{MatchTable, Player};
use pipple_engine::solve::Lanes;
use pipple_engine::solve::quick::{Care, Duel, Tables};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (tables, table) = (Tables::new(1 << 28), MatchTable::default());
    for id in std::io::stdin().lines() {
        let setup: Setup = id?.parse()?;
        let [roller, opponent] = setup.both_sides().ok_or("a race has two sides")?;
        let duel = Duel::new(&tables, Player::Roller, [&[roller], &[opponent]], Care::Full);
        let lanes = Lanes::cubeful(&setup.game().unwrap_or_default(), &table);
        println!("{:?}", duel.margin_terms(&lanes));
    }
    Ok(())
}
