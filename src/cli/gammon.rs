//! `pipple gammon`.

use pipple::Result;
use pipple::gammon::{self, Situation};

use super::flags::read_position;
use super::game::{GameFlags, Stakes};
use super::out::Out;
use super::session::{Failure, Session};

const EXAMPLES: &str = "\
Examples:
  pipple gammon price --away 4 2 --cube 2
  pipple gammon table --length 9
  pipple gammon plays \"93 26.7 0.1 0.2 0\" \"85.6 43.4 0.1 0.5 0\"
  pipple gammon take --away 2 4 --wins 65 --gammons 20";

const PRICE_EXAMPLES: &str = "\
Examples:
  pipple gammon price
  pipple gammon price --away 4 1 --cube 2 --post-crawford --met snowie
  pipple gammon price XGID=-CADBCB------------cbab-a-:1:-1:-1:00:2:5:0:9:10";

const TABLE_EXAMPLES: &str = "\
Examples:
  pipple gammon table --met snowie --out prices
  pipple gammon table --length 11 --cube 2 --out two-cube.png";

const PLAYS_EXAMPLES: &str = "\
Examples:
  pipple gammon plays \"0.3 0 0 6.4 0\" \"11 0.8 0 41.4 0.1\" --cube 2
  pipple gammon plays \"93 26.7\" \"85.6 43.4\" --away 6 2 --cube 2";

const TAKE_EXAMPLES: &str = "\
Examples:
  pipple gammon take --wins 72 --gammons 12
  pipple gammon take ag0AAPEJAAAAAA --away 3 5
  pipple gammon take --away 2 4 --wins 65 --gammons 20";

/// Price a gammon, for money or at any match score
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(subcommand)]
    question: Question,
}

#[derive(clap::Subcommand)]
enum Question {
    /// Both players' gammon prices and take points, with the arithmetic
    #[command(after_help = PRICE_EXAMPLES)]
    Price {
        #[command(flatten)]
        score: Score,
    },
    /// The price at every score of a match, on cubes of 1, 2 and 4 or on --cube
    #[command(after_help = TABLE_EXAMPLES)]
    Table {
        /// The length of the match [default: 7]
        #[arg(long, value_name = "N")]
        length: Option<u32>,
        #[command(flatten)]
        model: Model,
        #[command(flatten)]
        stakes: Stakes,
        #[command(flatten)]
        out: Out,
    },
    /// Choose between two plays, here and at other scores
    #[command(after_help = PLAYS_EXAMPLES)]
    Plays {
        /// The first play's percentages: wins, gammons and backgammons, then gammons and backgammons lost
        a: String,
        /// The second play's
        b: String,
        #[command(flatten)]
        score: Score,
        /// The length of the match whose scores are listed [default: 7, or more to hold this score]
        #[arg(long, value_name = "N")]
        length: Option<u32>,
    },
    /// Take or pass, from the doubler's chances. You are the player doubled, and --cube is the value before the double
    #[command(after_help = TAKE_EXAMPLES)]
    Take {
        /// The doubler's wins, his gammons included [default: worked out, if the ID is a race]
        #[arg(long, value_parser = one_word, value_name = "PERCENT", required_unless_present = "id")]
        wins: Option<String>,
        /// His gammons, his backgammons included
        #[arg(long, value_parser = one_word, value_name = "PERCENT", default_value = "0", requires = "wins")]
        gammons: String,
        /// His backgammons
        #[arg(long, value_parser = one_word, value_name = "PERCENT", default_value = "0", requires = "wins")]
        backgammons: String,
        /// Your gammons, your backgammons included
        #[arg(long, value_parser = one_word, value_name = "PERCENT", default_value = "0", requires = "wins")]
        my_gammons: String,
        /// Your backgammons
        #[arg(long, value_parser = one_word, value_name = "PERCENT", default_value = "0", requires = "wins")]
        my_backgammons: String,
        #[command(flatten)]
        score: Score,
    },
}

#[derive(clap::Args)]
struct Model {
    /// The live-cube model's efficiency, from 0 (dead) to 1 (perfect) [default: 0.7]
    #[arg(long, value_name = "X")]
    efficiency: Option<f64>,
}

#[derive(clap::Args)]
struct Score {
    /// An ID or a Match ID that gives the score and the cube, or `-` to paste one on standard input. Flags override it
    id: Option<String>,
    #[command(flatten)]
    model: Model,
    #[command(flatten)]
    game: GameFlags,
}

/// The five chances are read as one list, in which each flag must fill exactly one place.
fn one_word(text: &str) -> Result<String, &'static str> {
    let is_one = text.contains(|c: char| c.is_ascii_digit())
        && !text.contains(|c: char| c.is_whitespace() || "/;".contains(c));
    is_one.then(|| text.into()).ok_or("write one percentage, such as 65")
}

/// A Match ID alone has all that is needed here, so it gets the starting position's men.
fn with_any_board(id: &str) -> String {
    let is_match_id = id.len() == 12 && !id.contains([' ', ':', ',']);
    if is_match_id { format!("4HPwATDgc/ABMA:{id}") } else { id.into() }
}

impl Model {
    fn situation(self, stakes: &Stakes) -> Result<Situation> {
        let mut situation = Situation::default();
        (situation.cube, situation.table) = (stakes.cube, stakes.table()?);
        situation.efficiency = self.efficiency.unwrap_or(situation.efficiency);
        Ok(situation)
    }
}

impl Score {
    fn situation(self) -> Result<Situation> {
        let mut situation = self.model.situation(&self.game.stakes)?;
        situation.id = self.id.map(|id| read_position(&with_any_board(&id))).transpose()?;
        situation.options = self.game.options();
        Ok(situation)
    }
}

impl Args {
    pub(crate) fn run(self, session: &Session) -> Result<(), Failure> {
        match self.question {
            Question::Price { score } => session.print(&gammon::price(&score.situation()?)?),
            Question::Table { length, model, stakes, out } => {
                let output = out.output()?;
                session.finish(&gammon::tables(&model.situation(&stakes)?, length)?, output)
            }
            Question::Plays { a, b, score, length } => session.print(&gammon::plays(
                &score.situation()?,
                [a.parse()?, b.parse()?],
                length,
            )?),
            Question::Take { wins: None, score, .. } => {
                session.print(&gammon::take_in_race(&score.situation()?, &session.context)?)
            }
            Question::Take {
                wins: Some(wins),
                gammons,
                backgammons,
                my_gammons,
                my_backgammons,
                score,
            } => {
                let chances =
                    [wins, gammons, backgammons, my_gammons, my_backgammons].join(" ").parse()?;
                session.print(&gammon::take(&score.situation()?, chances)?)
            }
        }
    }
}
