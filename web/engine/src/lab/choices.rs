//! What the Lab's lists offer.

use pipple_engine::error::{Result, invalid};
use pipple_formulas::features::Target;
use pipple_formulas::language_reference;
use pipple_formulas::orders::Phase;
use pipple_lab::fit::Study;
use serde::Serialize;
use ts_rs::TS;

use crate::sections::{Section, sections};

macro_rules! report {
    ($folder:literal) => {
        || include_str!(concat!("../../../../reports/", $folder, "/study.toml")).parse().ok()
    };
}

type MakeStudy = fn() -> Option<Study>;

/// The studies that ship, each with its name in the list.
const STARTS: [(&str, MakeStudy); 9] = [
    ("Seret's article", || Some(Study::article())),
    ("Our eight terms for his bearoffs", report!("formulas")),
    ("Bearoffs from play", report!("formulas-from-play")),
    ("Races with men outside", report!("race-formulas")),
    ("The spread of the rolls", report!("spread")),
    ("The winning chance", report!("win")),
    ("The first man off", report!("first-off")),
    ("Closeouts: the win", || Study::of_closeouts(&Target::Win)),
    ("Closeouts: the gammon", || Study::of_closeouts(&Target::Gammon)),
];

pub fn start(name: &str) -> Result<Study> {
    let found = STARTS.iter().find(|start| start.0 == name).and_then(|(_, make)| make());
    found.ok_or_else(|| invalid!("there is no such study"))
}

#[derive(Serialize, TS)]
pub struct Language {
    reference: Vec<Section>,
    starts: Vec<&'static str>,
    targets: Vec<TargetChoice>,
    /// Each key with its title.
    phases: Vec<(&'static str, &'static str)>,
}

#[derive(Serialize, TS)]
struct TargetChoice {
    name: String,
    words: String,
    is_in_rolls: bool,
    is_chance: bool,
    /// Whether it can be fitted on every position of a board, and not only on those from play.
    may_be_every: bool,
}

pub fn language() -> Language {
    let choice = |target: Target| TargetChoice {
        name: target.to_string(),
        words: target.words().into(),
        is_in_rolls: target.is_in_rolls(),
        is_chance: target.is_chance(),
        may_be_every: target.is_for_whole_boards(),
    };
    Language {
        reference: sections(&language_reference()),
        starts: STARTS.map(|(name, _)| name).into(),
        targets: Target::ALL.map(choice).into(),
        phases: Phase::ALL.map(|phase| (phase.key(), phase.title())).into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lab::StudyDraft;

    #[test]
    fn every_study_comes_through_the_fields_unchanged() {
        let shaped = r#"
            version = 4
            title = "Mine"
            family = "1-6:9-15"
            sample = 400
            words = "nine men or more"
            unit = "pips"
            loss = "absolute"
            split_at = "pips"
            example = "2 2 2 2 2 2"
            feature = [
                { name = "pips", fix = 8.166666666666666 },
                { name = "z", bound = "-0.5..", words = "Seret's Z", step = 0.25 },
                { name = "p1", table = true, entry = [{ value = 0, fix = 0 }, { value = 2, bound = "5.." }] },
            ]"#;
        for study in STARTS.iter().map(|(name, _)| start(name)).chain([shaped.parse()]) {
            let study = study.unwrap();
            let draft = StudyDraft::of(&study).unwrap();
            assert!(draft.faults().is_empty());
            assert_eq!(draft.study().unwrap().to_string(), study.to_string());
        }
    }
}
