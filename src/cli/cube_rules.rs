//! `pipple cube-rules`.

use std::path::PathBuf;

use pipple::{Context, CubeRule, GameOptions, Result, RuleOptions, Source};

use super::cache::Cache;
use super::family::FamilyFlags;
use super::game::GameFlags;
use super::out::Out;
use super::own_files::rules_in;
use super::session::{Failure, Session};
use super::study::{parse_all, with_language};

const EXAMPLES: &str = "\
Examples:
  pipple cube-rules --races --out league
  pipple cube-rules --races --positions my-matches/ --at-score
  pipple cube-rules --races --formula \"mine=pips + men + 2*over(1, 1, 1)\"
  pipple cube-rules --print-rule keith > mine.toml
  pipple cube-rules --races --rule mine.toml --where \"pips > 60\"
  pipple cube-rules --races --max-effort 70 --adjustments 2 --print-rule
  pipple cube-rules --family \"1-6:3 / 1-6:3\" --away 3 5 --cube 2
  pipple cube-rules --all-pairs --men 6";

/// Score cube rules by the equity that they lose, or fit a new one
#[derive(clap::Args)]
#[command(after_help = with_language(EXAMPLES))]
pub(crate) struct Args {
    /// Use the races in this list, match file or folder, or the built-in self-play games with `play`
    #[arg(long, value_name = "FILE", default_value = "play", conflicts_with = "family")]
    positions: Source,
    #[command(flatten)]
    family: FamilyFlags,
    /// Use every race, wherever its men are [default: bearoffs only, or all of a --family]
    #[arg(long, conflicts_with_all = ["all_pairs", "men"])]
    races: bool,
    /// Use every pair of bearoffs, weighted alike
    #[arg(long, conflicts_with_all = ["positions", "family"])]
    all_pairs: bool,
    /// The most men a side in a bearoff
    #[arg(long, value_name = "N", default_value_t = RuleOptions::default().men, conflicts_with = "family")]
    men: u8,
    /// Keep only races whose roller passes this filter
    #[arg(long = "where", value_name = "EXPR", allow_hyphen_values = true)]
    filter: Option<String>,
    /// Keep only races whose opponent passes this filter
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    opponent_where: Option<String>,
    /// Also score the rule in this file, or the chance that this study of `win` gives (repeatable)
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
    /// Also score the rules at each race's own match score, or at the one that --away gives
    #[arg(long)]
    at_score: bool,
    /// Print a rule file: of the shipped rule with this name, or else of the rule just fitted
    #[arg(long, value_name = "NAME")]
    print_rule: Option<Option<String>>,
    #[command(flatten)]
    cache: Cache,
    #[command(flatten)]
    out: Out,
    #[command(flatten)]
    game: GameFlags,
}

impl Args {
    fn options(&self, context: &Context) -> Result<RuleOptions> {
        let mut options = RuleOptions::default();
        let family = self.family.sampled()?.map(Source::Family);
        options.races = self.races || family.is_some();
        options.positions = family.or((!self.all_pairs).then(|| self.positions.clone()));
        options.game = Some(self.game.options()).filter(|game| *game != GameOptions::default());
        options.table = self.game.stakes.table()?;
        (options.men, options.at_score) = (self.men, self.at_score);
        options.filter = self.filter.as_deref().map(str::parse).transpose()?;
        options.opponent_filter = self.opponent_where.as_deref().map(str::parse).transpose()?;
        options.rules = rules_in(&self.rule, context)?;
        (options.formulas, options.fit) = (parse_all(&self.formula)?, self.fit);
        (options.max_effort, options.adjustments) = (self.max_effort, self.adjustments);
        Ok(options)
    }

    pub(crate) fn run(self, session: &Session) -> Result<(), Failure> {
        let print = |rule: &CubeRule| session.print_file("rule", &rule.to_string());
        let (output, context) = (self.out.output()?, self.cache.context(session));
        let options = self.options(&context)?;
        let named = self.print_rule.clone().flatten().map(|name| CubeRule::named(&name));
        let named = named.transpose()?;
        if let (Some(rule), None) = (named, &output) {
            return print(rule);
        }
        let league = pipple::score_rules(&options, &context)?;
        match self.print_rule {
            Some(_) => session.publish(&league, output, || print(named.unwrap_or(league.rule()))),
            None => session.finish(&league, output),
        }
    }
}
