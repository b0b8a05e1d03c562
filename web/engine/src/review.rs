//! What the Review page shows.

use std::collections::HashMap;

use pipple_advice::Solver;
use pipple_advice::review::{GradedDocument, GradedFile, Review, ReviewSummary};
use pipple_engine::board::Setup;
use pipple_engine::error::{Error, Result, invalid};
use pipple_engine::game::MatchTable;
use pipple_page::Batch;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::draft::Draft;
use crate::moves::Move;

#[derive(Serialize, TS)]
pub struct Findings {
    #[serde(flatten)]
    summary: ReviewSummary,
    everyone: Vec<String>,
    /// The names that these findings are narrowed to.
    chosen: Vec<String>,
    mistakes: Vec<Mistake>,
}

#[derive(Serialize, TS)]
struct Mistake {
    #[serde(flatten)]
    decision: GradedDocument,
    draft: Draft,
    /// The play that was made.
    play: Option<Move>,
}

/// The files and the player that findings are about. With no name, everyone counts.
#[derive(Deserialize, TS)]
pub struct Scope {
    files: Vec<String>,
    players: Vec<String>,
}

/// The files that have been read, by name.
#[derive(Default)]
pub struct Files(HashMap<String, GradedFile>);

fn lost() -> Error {
    invalid!("the review was lost; reload the page")
}

impl Files {
    /// Reads a file with any grades that were kept of it, and says whether they are all that it needs.
    pub fn add(&mut self, name: String, bytes: &[u8], kept: Option<&str>) -> Result<bool> {
        let mut file = GradedFile::read(&name, bytes)?;
        kept.into_iter().for_each(|kept| file.restore(kept));
        Ok(self.0.entry(name).insert_entry(file).get().is_done())
    }

    /// Grades one more game of a file. After the last, it gives the grades to keep.
    pub fn advance(&mut self, name: &str, solver: &Solver) -> Result<Option<String>> {
        let file = self.0.get_mut(name).ok_or_else(lost)?;
        file.advance(solver)?;
        Ok(file.is_done().then(|| file.kept()))
    }

    /// The review of the chosen player, with everyone's names and those of his that were found.
    fn review(&self, scope: &Scope, table: &MatchTable) -> Result<(Review, [Vec<String>; 2])> {
        let files = scope.files.iter().map(|name| self.0.get(name).ok_or_else(lost));
        let whole = Review::of_files(files.collect::<Result<Vec<_>>>()?, table)?;
        let everyone: Vec<String> = whole.players().into_iter().map(|player| player.name).collect();
        // A name goes by the first file's spelling, and that file may be gone.
        let known =
            |name: &String| everyone.iter().find(|it| it.to_lowercase() == name.to_lowercase());
        let chosen: Vec<&str> =
            scope.players.iter().filter_map(known).map(String::as_str).collect();
        let names = chosen.iter().map(|&name| name.into()).collect();
        Ok((whole.only(&chosen)?, [everyone, names]))
    }

    /// What `pipple review` finds, with its mistakes in full.
    pub fn findings(&self, scope: &Scope, table: &MatchTable) -> Result<Findings> {
        let (review, [everyone, chosen]) = self.review(scope, table)?;
        let mistake = |place: usize| {
            let decision = GradedDocument::new(&review, place);
            let setup: Setup = decision.xgid.parse()?;
            Ok(Mistake { draft: setup.into(), play: Move::named(&setup, &decision.made), decision })
        };
        let mistakes = review.mistakes().into_iter().map(mistake).collect::<Result<_>>()?;
        Ok(Findings { summary: ReviewSummary::new(&review), mistakes, everyone, chosen })
    }

    pub fn csv(&self, scope: &Scope, table: &MatchTable) -> Result<String> {
        self.review(scope, table)?.0.csv()
    }
}
