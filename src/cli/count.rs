//! `pipple count`.

use pipple::CountOptions;

use super::flags::Board;
use super::out::Out;
use super::session::{Failure, Session};

const EXAMPLES: &str = "\
Examples:
  pipple count mNvgATCMZ/ABMA
  pipple count mNvgATCMZ/ABMA --reference 13 --keep-colours
  pipple count \"13:2 8:3 6:5\" \"9:1 7:4 5:5\" --out steps.png
  pipple count --batch play --out men-left > men-left.csv";

/// Learn the floating reference point colourless pip count, step by step
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    board: Board,
    /// Count from this whole or half point [default: the one that leaves the fewest men to count]
    #[arg(long, value_name = "POINT", conflicts_with = "batch", allow_negative_numbers = true)]
    reference: Option<String>,
    /// Skip the recolouring
    #[arg(long, alias = "keep-colors", conflicts_with = "batch")]
    keep_colours: bool,
    #[command(flatten)]
    out: Out,
}

impl Args {
    pub(crate) fn run(self, session: &Session) -> Result<(), Failure> {
        let output = self.out.output()?;
        if let Some(source) = &self.board.batch {
            let survey = pipple::survey_counts(source, &session.context)?;
            return session.publish(&survey, output, || session.print_rows(&survey));
        }
        let mut options = CountOptions::default();
        options.reference = self.reference.map(|text| text.parse()).transpose()?;
        options.keep_colours = self.keep_colours;
        session.finish(&pipple::count(&self.board.setup()?, &options)?, output)
    }
}
