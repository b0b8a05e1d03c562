//! `pipple eval`.

use std::path::PathBuf;

use pipple::{CubeRule, GameOptions, Precision, Result, Setup, Solver};

use super::flags::Board;
use super::game::GameFlags;
use super::out::Out;
use super::session::{Failure, Session};

const EXAMPLES: &str = "\
Examples:
  pipple eval \"1 0 5 0 0 1\"
  pipple eval \"1 0 5 0 0 1\" \"2 1 2 1 1 0\" --away 3 5 --cube 2
  pipple eval \"13:1 8:2 6:3 4:2\" --dice 42
  pipple eval ag0AAPEJAAAAAA:cAkAAAAAAAAE --out race.png
  pipple eval 90 100 --quick
  pipple eval --batch positions.txt --quick > answers.csv";

/// Answer one race: the cube, the plays, the chances and the effective pips
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("position", |arg| arg.help(POSITION)))]
pub struct Args {
    #[command(flatten)]
    board: Board,
    /// Rank the plays of this roll [default: the ID's dice, if it has any]
    #[arg(long, value_name = "ROLL", conflicts_with = "batch")]
    dice: Option<String>,
    /// Put the other side on roll. The other flags then describe him
    #[arg(long)]
    swap: bool,
    /// Answer at once: exact only where that takes no time, and otherwise a close estimate
    #[arg(long)]
    quick: bool,
    /// Also work the cube rule in this file (repeatable). `cube-rules --print-rule` writes one
    #[arg(long, value_name = "FILE", conflicts_with = "batch")]
    rule: Vec<PathBuf>,
    #[command(flatten)]
    out: Out,
    #[command(flatten)]
    game: GameFlags,
}

const POSITION: &str = "An ID or pasted text (- for stdin), two pip counts, or the roller's men \
    and then perhaps his opponent's. A side is six counts with the 6-point first, or point:count \
    pairs in quotes";

impl Args {
    fn adjust(&self, setup: Setup, solver: &Solver) -> Result<Setup> {
        let setup = if self.swap { setup.swapped()? } else { setup };
        let options = self.game.options();
        if options == GameOptions::default() {
            return Ok(setup);
        }
        let game = setup.game().unwrap_or_default().with(&options)?;
        if options.away.is_some() {
            game.check_in(solver.table())?;
        }
        Ok(setup.with_game(game))
    }

    pub fn run(self, session: &Session) -> Result<(), Failure> {
        let precision = if self.quick { Precision::Quick } else { Precision::Exact };
        let solver = Solver::new(&session.context).with_precision(precision);
        let solver = solver.with_table(self.game.stakes.table()?);
        let output = self.out.output()?;
        if let Some(source) = &self.board.batch {
            if output.is_some() {
                let reason =
                    "--out draws one position; send a batch to a file with `> answers.csv`";
                return Err(pipple::Error::Invalid(reason.into()).into());
            }
            return session.stream(solver.stream(source, |setup| self.adjust(setup, &solver))?);
        }
        let mut setup = self.adjust(self.board.setup()?, &solver)?;
        if let Some(dice) = &self.dice {
            setup = setup.with_dice(dice.parse()?);
        }
        let rules = self.rule.iter().map(CubeRule::open).collect::<Result<Vec<_>>>()?;
        session.finish(&solver.evaluate(&setup)?.with_rules(&rules)?, output)
    }
}
