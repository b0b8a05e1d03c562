//! One case of a cube rule: what to count, what to work out from the counts, and three tests.

use pipple_engine::board::Position;
use pipple_engine::error::{Result, require};
use pipple_engine::text::{excerpt, trimmed};

use super::{Call, CubeAction};
use crate::features::{
    Arithmetic, Expression, Feature, check_name, efforts, same_name, variables, wording,
};

/// L, T, and the names of the looks and the steps.
const MOST_NAMES: usize = 10;

/// How a rule decides one kind of race.
#[derive(Clone, Debug)]
pub struct Case {
    /// The test for its kind. The last case has none, and takes every other race.
    pub when: Option<Look>,
    pub count: Vec<Adjustment>,
    pub looks: Vec<Look>,
    pub method: Reckoning,
}

/// Something that is read from both sides of the board.
#[derive(Clone, Debug)]
pub struct Look {
    pub name: String,
    pub at: Expression,
    pub words: String,
}

/// One line of each side's count.
#[derive(Clone, Debug)]
pub struct Adjustment {
    pub add: Expression,
    pub times: f64,
    /// Whether a side counts only what it has more of than the other.
    pub extra: bool,
    pub words: String,
}

/// What a rule does with L, the roller's count, and T, his opponent's.
#[derive(Clone, Debug)]
pub struct Reckoning {
    pub steps: Vec<NamedValue>,
    /// By [`Call`].
    pub tests: [Arithmetic; 3],
    /// The roller's winning chance in percent.
    pub chance: Option<NamedValue>,
    /// At a score the double, and the pass, come so many points before the card's table, which is
    /// for long races.
    pub sooner: [f64; 2],
}

/// A number worked out from L, T, the looks and the steps before it.
#[derive(Clone, Debug)]
pub struct NamedValue {
    pub name: String,
    /// Its name's place among all the names. A step called L or T replaces that count.
    pub slot: usize,
    pub value: Arithmetic,
    pub words: String,
}

/// What a rule concludes, without the words.
#[derive(Clone, Copy, Debug)]
pub struct Verdict {
    pub counts: [f64; 2],
    pub action: CubeAction,
    pub win: Option<f64>,
    /// [`Reckoning::sooner`], as fractions.
    pub sooner: [f64; 2],
}

/// A side as one case sees it, before it looks at the other side.
#[derive(Clone, Debug, PartialEq)]
pub struct Counted {
    own: f64,
    /// The amounts that are compared with the other side's, each with its multiplier.
    compared: Vec<(f64, f64)>,
}

impl Counted {
    fn against(&self, other: &Self) -> f64 {
        let pairs = self.compared.iter().zip(&other.compared);
        self.own + pairs.map(|(mine, his)| mine.1 * excess(mine.0, his.0)).sum::<f64>()
    }

    /// L and T, with this side on roll.
    pub fn sums(&self, other: &Self) -> [f64; 2] {
        [self.against(other), other.against(self)]
    }

    /// Equal for sides that the count cannot tell apart.
    pub fn key(&self) -> Vec<u64> {
        self.compared.iter().map(|pair| pair.0).chain([self.own]).map(f64::to_bits).collect()
    }
}

/// Keeps an undefined amount undefined.
pub(super) fn excess(mine: f64, his: f64) -> f64 {
    if mine <= his { 0.0 } else { mine - his }
}

fn check_for_players(expression: &Expression) -> Result<()> {
    require!(expression.is_for_players(), "`{expression}` needs the solver, so no rule can use it");
    Ok(())
}

impl Look {
    /// Without `words`, its expression stands for them.
    pub fn new(name: &str, at: &str, words: Option<String>) -> Result<Self> {
        check_name(name)?;
        let at = at.parse().and_then(|at| check_for_players(&at).map(|()| at));
        let at = at.map_err(|error| error.at(format!("in `{name}`")))?;
        Ok(Self { name: name.into(), words: words.unwrap_or_else(|| at.to_string()), at })
    }

    pub(super) fn holds(&self, roller: &Position, opponent: &Position) -> Option<bool> {
        self.at.between(roller, opponent).map(|value| value != 0.0)
    }
}

impl Adjustment {
    /// Without `words`, it takes those of the vocabulary.
    pub fn new(add: Expression, times: f64, extra: bool, words: Option<String>) -> Result<Self> {
        require!(times.is_finite(), "`times` is a number, not {times}");
        check_for_players(&add)?;
        require!(
            !add.looks_at_opponent(),
            "each side is counted alone, so `{add}` cannot be in a count. A rule file compares \
             the sides with `extra` or a `[[look]]`"
        );
        let words = words.unwrap_or_else(|| {
            let what = wording(&Feature::unnamed(add.clone()));
            let what = if extra { format!("{what}, beyond the other side's") } else { what };
            match times {
                _ if add.is_one() => format!("a constant of {}", trimmed(times, 6)),
                1.0 => what,
                _ => format!("{} × {what}", trimmed(times, 6)),
            }
        });
        Ok(Self { add, times, extra, words })
    }
}

impl Reckoning {
    /// Each step is a name, its arithmetic and its words. The chance is the last two of those.
    pub fn new(
        looks: &[Look],
        steps: &[[&str; 3]],
        tests: [&str; 3],
        chance: Option<[&str; 2]>,
    ) -> Result<Self> {
        let most = MOST_NAMES - 2;
        require!(looks.len() + steps.len() <= most, "a case has at most {most} steps and looks");
        for name in looks.iter().map(|look| &*look.name).chain(steps.iter().map(|step| step[0])) {
            require!(
                name.chars().all(char::is_alphanumeric) && name.starts_with(char::is_alphabetic),
                "the name of a step or a look is one word, unlike `{}`",
                excerpt(name)
            );
        }
        let mut names = vec!["L", "T"];
        for Look { name, .. } in looks {
            let is_new = !names.iter().any(|known| same_name(known, name));
            require!(is_new, "a look needs a name of its own, unlike `{name}`");
            names.push(name);
        }
        let step = |name: &str, slot, value: Arithmetic, words: &str| {
            let words = if words.is_empty() { value.pretty() } else { words.into() };
            NamedValue { name: name.into(), slot, value, words }
        };
        let mut read = Vec::new();
        for &[name, text, words] in steps {
            let value = Arithmetic::new(text, &names).map_err(|e| e.at(format!("in `{name}`")))?;
            let slot = names.iter().position(|known| same_name(known, name));
            let slot = slot.unwrap_or(names.len());
            names.extend((slot == names.len()).then_some(name));
            read.push(step(name, slot, value, words));
        }
        let [double, redouble, take] = Call::ALL.map(|call| {
            let test = Arithmetic::new(tests[call], &names);
            let test = test.map_err(|error| error.at(format!("in `{call}`")))?;
            require!(
                test.is_test() || fixed_answer(&test).is_some(),
                "`{call}` is a test, such as `T - L >= 4` or `true`, unlike `{test}`"
            );
            Ok(test)
        });
        let chance = chance.map(|[text, words]| {
            let value = Arithmetic::new(text, &names).map_err(|error| error.at("in the chance"));
            value.map(|value| step("chance", 0, value, words))
        });
        let (tests, chance) = ([double?, redouble?, take?], chance.transpose()?);
        Ok(Self { steps: read, tests, chance, sooner: [0.0; 2] })
    }

    /// `known` is L, T and the looks. `None` if some number is undefined. `note` hears each step.
    pub(super) fn follow(
        &self,
        known: impl IntoIterator<Item = f64>,
        mut note: impl FnMut(f64),
    ) -> Option<Verdict> {
        let finite = |value: f64| value.is_finite().then_some(value);
        let mut values = [0.0; MOST_NAMES];
        for (slot, value) in values.iter_mut().zip(known) {
            *slot = finite(value)?;
        }
        for step in &self.steps {
            // So that 1.1 × 50 is 55, as it is for a player.
            values[step.slot] = finite((step.value.at(&values) * 1e9).round() / 1e9)?;
            note(values[step.slot]);
        }
        let [double, redouble, take] =
            Call::ALL.map(|call| finite(self.tests[call].at(&values)).map(|holds| holds != 0.0));
        let win = match &self.chance {
            Some(chance) => Some((finite(chance.value.at(&values))? / 100.0).clamp(0.0, 1.0)),
            None => None,
        };
        let action = CubeAction { double: double?, redouble: redouble?, take: take? };
        let sooner = self.sooner.map(|points| points / 100.0);
        Some(Verdict { counts: [values[0], values[1]], action, win, sooner })
    }

    /// For a case without looks.
    pub fn judge(&self, sums: [f64; 2]) -> Option<Verdict> {
        self.follow(sums, |_| {})
    }

    pub fn effort(&self) -> u32 {
        let steps: u32 = self.steps.iter().map(|step| step.value.effort()).sum();
        steps + self.tests.iter().map(Arithmetic::effort).max().unwrap_or(0)
    }
}

/// The answer of a test that is written `true` or `false`.
pub(super) fn fixed_answer(test: &Arithmetic) -> Option<bool> {
    test.to_string().to_lowercase().parse().ok()
}

impl Case {
    /// The only case of a rule with one count.
    pub fn only(count: Vec<Adjustment>, method: Reckoning) -> Self {
        Self { when: None, count, looks: Vec::new(), method }
    }

    pub fn counted(&self, side: &Position) -> Counted {
        let lines = |extra: bool| {
            let chosen = self.count.iter().filter(move |line| line.extra == extra);
            chosen.map(|line| (line.add.value(&variables(side)), line.times))
        };
        let own = lines(false).map(|(amount, times)| times * amount).sum();
        Counted { own, compared: lines(true).collect() }
    }

    /// L and T.
    pub fn sums(&self, [roller, opponent]: &[Position; 2]) -> [f64; 2] {
        self.counted(roller).sums(&self.counted(opponent))
    }

    pub(super) fn looked(&self, sides: &[Position; 2]) -> impl Iterator<Item = f64> {
        self.looks.iter().map(|look| look.at.between(&sides[0], &sides[1]).unwrap_or(f64::NAN))
    }

    /// `None` if some number is undefined.
    pub fn judge(&self, sums: [f64; 2], sides: &[Position; 2]) -> Option<Verdict> {
        self.method.follow(sums.into_iter().chain(self.looked(sides)), |_| {})
    }

    /// All but those that only the chance needs.
    pub(super) fn looks_for_money(&self) -> impl Iterator<Item = &Look> {
        let steps = self.method.steps.iter().map(|step| &step.value);
        let for_money = steps.chain(&self.method.tests);
        // L and T have the first two places.
        let is_used = move |slot| for_money.clone().any(|value| value.uses(slot));
        self.looks.iter().zip(2..).filter(move |it| is_used(it.1)).map(|it| it.0)
    }

    /// The small mental steps in one decision, both counts included.
    pub fn effort(&self) -> u32 {
        let counted = self.count.iter().map(|line| &line.add);
        let looks = efforts(counted.chain(self.looks_for_money().map(|look| &look.at)));
        let looks: u32 = looks[self.count.len()..].iter().sum();
        count_effort(&self.count) + looks + self.method.effort()
    }
}

/// The effort of both sides' counts.
pub fn count_effort<'a>(lines: impl IntoIterator<Item = &'a Adjustment> + Clone) -> u32 {
    let readings = efforts(lines.clone().into_iter().map(|line| &line.add));
    let of_line = |(index, (line, reading)): (usize, (&Adjustment, u32))| {
        let scaling = match line.times.abs() {
            1.0 => 0,
            size => u32::from(!line.add.is_one()) + u32::from(size.fract() != 0.0),
        };
        let working = scaling + u32::from(index > 0);
        2 * reading + if line.extra { 1 + working } else { 2 * working }
    };
    lines.into_iter().zip(readings).enumerate().map(of_line).sum()
}
