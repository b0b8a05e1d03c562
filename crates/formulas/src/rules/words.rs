//! A cube rule in sentences, in general and as worked on one race.

use itertools::Itertools;
use pipple_engine::text::{percent, trimmed};

use super::case::fixed_answer;
use super::{Call, Case, CubeRule, Reckoning, WorkedRule};

impl Reckoning {
    /// The three tests as sentences.
    pub(crate) fn sentences(&self) -> [String; 3] {
        Call::ALL.map(|call| match fixed_answer(&self.tests[call]) {
            Some(true) => format!("Always {call}"),
            Some(false) => format!("Never {call}"),
            None => format!("{} if {}", call.title(), self.tests[call].pretty()),
        })
    }

    /// How to find the chance, and use it at a score.
    pub fn chance_sentence(&self) -> Option<String> {
        let sooner = ["double", "pass"].into_iter().zip(self.sooner).filter(|it| it.1 > 0.0);
        let sooner =
            sooner.map(|(call, points)| format!("the {call} comes {points} points sooner"));
        let sooner = match sooner.collect_vec().join(", and ") {
            none if none.is_empty() => none,
            calls => format!(". In the table, {calls}"),
        };
        let words = &self.chance.as_ref()?.words;
        Some(format!("For match play, the roller's chance in percent is {words}{sooner}"))
    }
}

impl Case {
    fn instructions(&self) -> Vec<String> {
        let count = self.count.iter().map(|line| &line.words).join("; ");
        let colon = if count.is_empty() { "" } else { ": " };
        let count = format!("L is the roller's count and T his opponent's{colon}{count}");
        let looks = self.looks.iter().map(|look| (&look.name, &look.words));
        let steps = looks.chain(self.method.steps.iter().map(|step| (&step.name, &step.words)));
        let steps = steps.map(|(name, words)| format!("{name}: {words}"));
        let count = (!self.count.is_empty() || self.looks.is_empty()).then_some(count);
        let all = count.into_iter().chain(steps).chain(self.method.sentences());
        all.chain(self.method.chance_sentence()).map(|sentence| sentence + ".").collect()
    }
}

impl CubeRule {
    /// The kind of race that a case is for. `None` if the rule has no other.
    pub(crate) fn kind(&self, case: &Case) -> Option<String> {
        let last = || (self.cases.len() > 1).then(|| "any other race".into());
        case.when.as_ref().map(|when| when.words.clone()).or_else(last)
    }

    /// When to play on for a gammon, if the rule says.
    pub fn too_good_sentence(&self) -> Option<String> {
        let line = self.too_good.as_ref()?;
        Some(format!("Play on for a gammon, while one is possible, if {}", line.words))
    }

    /// Each case with its steps, a sentence each, and then any line for being too good. A rule
    /// with one case has no heading for it.
    pub fn instructions(&self) -> Vec<(String, Vec<String>)> {
        let of_case = |(case, number): (&Case, usize)| {
            let heading = self.kind(case).map(|kind| format!("Case {number}: {kind}"));
            (heading.unwrap_or_default(), case.instructions())
        };
        let too_good = self.too_good_sentence().map(|line| ("Too good".into(), vec![line + "."]));
        self.cases.iter().zip(1..).map(of_case).chain(too_good).collect()
    }
}

impl WorkedRule {
    /// The case, and what follows from the two counts, a sentence a step.
    pub fn reasoning(&self) -> Vec<String> {
        let answer = |(test, holds): (&String, bool)| match test.contains(" if ") {
            true => format!("{test}: {}", if holds { "yes" } else { "no" }),
            false => test.clone(),
        };
        let case = self.case.iter().map(|case| format!("The case: {case}"));
        let steps = self.steps.iter();
        let steps = steps.map(|s| format!("{} = {}: {}", s.name, trimmed(s.value, 1), s.words));
        let tests = Call::ALL.map(|call| answer((&self.tests[call], self.action.says(call))));
        let chance = self.win.zip(self.win_words.as_ref());
        let chance = chance
            .map(|(win, words)| format!("The roller wins about {}: {words}", percent(win, 0)));
        let too_good =
            self.too_good.iter().filter(|line| line.1).map(|line| answer((&line.0, true)));
        case.chain(steps).chain(tests).chain(chance).chain(too_good).collect()
    }
}
