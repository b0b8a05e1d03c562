//! The document that `review --json` prints.

use indexmap::IndexMap;
use pipple_formats::XgAnalysis;
use pipple_formats::matches::Notice;
use pipple_page::documents;

use super::{SIGNS, words};
use crate::Method;
use crate::review::{Advice, Category, Kind, PlayerTotals, Review, Theme, ThemeTotals};

documents! {
    pub(super) struct ReviewDocument(review: &Review) {
        #[serde(flatten)] summary: ReviewSummary = ReviewSummary::new(review),
        /// Their places among the decisions, the worst first.
        mistakes: Vec<usize> = review.mistakes(),
        decisions: Vec<GradedDocument> =
            (0..review.decisions.len()).map(|place| GradedDocument::new(review, place)).collect(),
    }

    /// All but the single decisions.
    #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
    pub struct ReviewSummary(review: &Review)
    let notices = |all: &[Notice]| all.iter().map(NoticeDocument::new).collect();
    {
        players: IndexMap<String, PlayerTotals> =
            review.players().into_iter().map(|player| (player.name.clone(), player)).collect(),
        files: usize = review.matches.files,
        games: usize = review.games_done(),
        races: usize = review.races,
        scope: String = review.scope(),
        caution: Option<String> = review.caution(),
        left_out: Vec<NoticeDocument> = notices(&review.matches.left_out),
        ungraded: Vec<NoticeDocument> = notices(&review.ungraded()),
        notes: Vec<NoticeDocument> = notices(&review.matches.notes),
        kinds: IndexMap<Category, &'static str> =
            Category::ALL.map(|kind| (kind, words::category(kind))).into(),
        themes: Vec<ThemeTotals> = review.themes(),
    }

    #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
    struct NoticeDocument(notice: &Notice) {
        #[serde(flatten)] #[cfg_attr(feature = "typescript", ts(skip))]
        notice: Notice = notice.clone(),
        text: String = notice.to_string(),
    }

    /// The decision at one place.
    #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
    pub struct GradedDocument(review: &Review, place: usize)
    let decision = &review.decisions[place];
    let (game, [player, opponent]) =
        (&review.matches.games[decision.game], review.names_in(decision));
    {
        file: String = game.file.to_string(),
        game: u32 = game.number,
        r#move: u32 = decision.place.row,
        player: String = player.into(),
        gnubg_id: String = decision.setup.gnubg_id(),
        kind: Kind = decision.kind,
        pub made: String = decision.made.clone(),
        best: String = decision.best.clone(),
        loss: f64 = decision.loss,
        method: Method = decision.method,
        margin: f64 = decision.margin,
        mistake: bool = decision.is_mistake(),
        category: Category = decision.category,
        dice: Option<String> = decision.setup.dice().map(|dice| dice.to_string()),
        opponent: String = opponent.into(),
        line: u32 = decision.place.line,
        pub xgid: String = decision.setup.xgid(),
        situation: String = review.situation(decision, SIGNS),
        sentence: String = review.sentence(decision),
        equities: Option<String> = review.equities(decision),
        rules: Vec<Advice> = decision.rules(),
        counts: bool = decision.counts,
        redouble: bool = decision.is_redouble(),
        theme: Option<Theme> = decision.lesson.as_ref().map(|lesson| lesson.theme),
        why: Option<String> = review.why(decision),
        #[cfg_attr(feature = "typescript", ts(skip))]
        xg: Option<XgAnalysis> = decision.analysis,
        xg_sentence: Option<String> = decision.analysis.map(|analysis| analysis.to_string()),
    }
}
