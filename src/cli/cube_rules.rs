//! `pipple cube-rules`.

use std::path::PathBuf;

use pipple::{CubeRule, Result, RuleOptions, Source};

use super::cache::Cache;
use super::out::Out;
use super::session::{Failure, Session};
use super::study::{parse_all, with_language};

const EXAMPLES: &str = "\
Examples:
  pipple cube-rules --races --out league
  pipple cube-rules --races --positions my-matches/ --at-score
  pipple cube-rules --races --formula \"mine=pips + men + 2*over(1, 1, 1)\"
  pipple cube-rules --print-rule keith > mine.toml
  pipple cube-rules --races --rule mine.toml --where \"pips > 60\"
  pipple cube-rules --races --max-effort 70 --print-rule > found.toml
  pipple cube-rules --all-pairs --men 6";

/// Score cube rules by the equity that they lose, or fit a new one
#[derive(clap::Args)]
#[command(after_help = with_language(EXAMPLES))]
pub(crate) struct Args {
    /// Use the races in this list, match file or folder, or the built-in self-play games with `play`
    #[arg(long, value_name = "FILE", default_value = "play")]
    positions: Source,
    /// Use every race, wherever its men are [default: bearoffs only]
    #[arg(long, conflicts_with_all = ["all_pairs", "men"])]
    races: bool,
    /// Use every pair of bearoffs, weighted alike
    #[arg(long, conflicts_with = "positions")]
    all_pairs: bool,
    /// The most men a side in a bearoff
    #[arg(long, value_name = "N", default_value_t = RuleOptions::default().men)]
    men: u8,
    /// Keep only races whose roller passes this filter
    #[arg(long = "where", value_name = "EXPR", allow_hyphen_values = true)]
    filter: Option<String>,
    /// Keep only races whose opponent passes this filter
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    opponent_where: Option<String>,
    /// Also score the rule in this file (repeatable)
    #[arg(long, value_name = "FILE")]
    rule: Vec<PathBuf>,
    /// Fit thresholds for this count, and score the rule that they make (repeatable)
    #[arg(long, value_name = "NAME=EXPR", allow_hyphen_values = true)]
    formula: Vec<String>,
    /// Fit a new rule on seven games in ten, and judge it on the others
    #[arg(long)]
    fit: bool,
    /// Search for a rule of at most this many mental steps [default with --races --fit: 1.25 times Isight's]
    #[arg(long, value_name = "N")]
    max_effort: Option<u32>,
    /// The most adjustments to the pips in a search
    #[arg(long, value_name = "N", default_value_t = RuleOptions::default().adjustments)]
    adjustments: usize,
    /// Also score the rules at each race's own match score
    #[arg(long)]
    at_score: bool,
    /// Print a rule file: of the shipped rule with this name, or else of the rule just fitted
    #[arg(long, value_name = "NAME")]
    print_rule: Option<Option<String>>,
    #[command(flatten)]
    cache: Cache,
    #[command(flatten)]
    out: Out,
}

impl Args {
    fn options(&self) -> Result<RuleOptions> {
        let mut options = RuleOptions::default();
        options.positions = (!self.all_pairs).then(|| self.positions.clone());
        (options.men, options.races, options.at_score) = (self.men, self.races, self.at_score);
        options.filter = self.filter.as_deref().map(str::parse).transpose()?;
        options.opponent_filter = self.opponent_where.as_deref().map(str::parse).transpose()?;
        options.rules = self.rule.iter().map(CubeRule::open).collect::<Result<_>>()?;
        (options.formulas, options.fit) = (parse_all(&self.formula)?, self.fit);
        (options.max_effort, options.adjustments) = (self.max_effort, self.adjustments);
        Ok(options)
    }

    pub(crate) fn run(self, session: &Session) -> Result<(), Failure> {
        let print = |rule: &CubeRule| session.print_file("rule", &rule.to_string());
        let (options, output) = (self.options()?, self.out.output()?);
        let named = self.print_rule.clone().flatten().map(|name| CubeRule::named(&name));
        let named = named.transpose()?;
        if let (Some(rule), None) = (named, &output) {
            return print(rule);
        }
        let league = pipple::score_rules(&options, &self.cache.context(session))?;
        match self.print_rule {
            Some(_) => session.publish(&league, output, || print(named.unwrap_or(league.rule()))),
            None => session.finish(&league, output),
        }
    }
}
