//! `pipple table`.

use std::ops::RangeInclusive;

use pipple::{Batch, Game, Precision, Report, Result, Solver, tables};

use super::game::GameFlags;
use super::out::Out;
use super::session::{Failure, Session};

const EXAMPLES: &str = "\
Examples:
  pipple table takes --pips 60-70
  pipple table rolls --away 3 5 --out rolls.png";

const TAKES_EXAMPLES: &str = "\
Examples:
  pipple table takes --pips 60-70 --out takes.png
  pipple table takes --pips 50-55 --away 4 6 --cube 2 --csv > takes.csv";

const ROLLS_EXAMPLES: &str = "\
Examples:
  pipple table rolls
  pipple table rolls --away 3 5 --out rolls.svg";

/// Make a reference table for the cube in races, for money or at any score
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(subcommand)]
    table: Table,
}

#[derive(clap::Subcommand)]
enum Table {
    /// The doubling point, the redoubling point and the last take for each pip count
    #[command(after_help = TAKES_EXAMPLES)]
    Takes {
        /// The roller's pip counts
        #[arg(long, value_name = "FROM-TO", default_value = "20-120", value_parser = range)]
        pips: RangeInclusive<u32>,
        #[command(flatten)]
        shared: Shared,
    },
    /// The wins and the cube for n rolls against m
    #[command(after_help = ROLLS_EXAMPLES)]
    Rolls(Shared),
}

#[derive(clap::Args)]
struct Shared {
    /// Print the table as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    #[command(flatten)]
    out: Out,
    #[command(flatten)]
    game: GameFlags,
}

fn range(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (from, to) = text.split_once(['-', '–']).unwrap_or((text, text));
    let count = |text: &str| text.trim().parse().or(Err("write two pip counts, such as 20-120"));
    Ok(count(from)?..=count(to)?)
}

impl Shared {
    fn run<T: Report + Batch>(
        &self,
        session: &Session,
        make: impl FnOnce(&Solver, Game) -> Result<T>,
    ) -> Result<(), Failure> {
        let output = self.out.output()?;
        let solver = Solver::new(&session.context).with_precision(Precision::Prompt);
        let solver = solver.with_table(self.game.stakes.table()?);
        let table = make(&solver, Game::MONEY.with(&self.game.options())?)?;
        session.publish(&table, output, || match self.csv {
            true => session.print_file("csv", &table.csv()?),
            false => session.print(&table),
        })
    }
}

impl Args {
    pub(crate) fn run(self, session: &Session) -> Result<(), Failure> {
        match self.table {
            Table::Takes { pips, shared } => {
                shared.run(session, |solver, game| tables::takes(solver, game, pips))
            }
            Table::Rolls(shared) => shared.run(session, tables::rolls),
        }
    }
}
