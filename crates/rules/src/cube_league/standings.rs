//! Every entrant's score on the same races, and how sure it is.

use itertools::{Itertools, izip};
use pipple_advice::Method;
use pipple_engine::board::Position;
use pipple_engine::context::Context;
use pipple_engine::enumerate::Envelope;
use pipple_engine::error::Result;
use pipple_engine::solve::Sweep;
use pipple_formulas::features::Ground;
use pipple_formulas::rules::{Case, Counted, CubeRule, Verdict};
use pipple_lab::league::{self, Origin, Score, Scorer};
use rayon::prelude::*;

use super::{Band, Entrant, Ledger, Race, Truth};

/// The rules that ours are measured against.
pub(crate) const RIVALS: [&str; 2] = ["keith", "isight"];

/// One band of the races, or with `None` all of them.
pub(crate) type Part = Option<Band>;
pub(crate) const PARTS: [Part; 4] =
    [None, Some(Band::Short), Some(Band::Home), Some(Band::Outside)];

/// Its scores on the bands are followed by those on the grounds.
pub(crate) type Standing = league::Standing<Record>;

/// The place of a [`Ground`]'s score among a standing's.
pub(crate) fn on_ground(ground: usize) -> Option<usize> {
    Some(Band::ALL.len() + ground)
}

/// What the league keeps of one rule, beside its scores.
pub(crate) struct Record {
    pub rule: CubeRule,
    pub ledger: Ledger,
    /// On each race of a list.
    pub losses: Vec<f64>,
    /// Its loss if every estimated equity of a taken double were too high by its margin, or too low.
    shifted: [f64; 2],
}

pub(crate) struct Standings {
    pub races: u64,
    pub exact_races: u64,
    pub entries: Vec<Standing>,
}

/// A score on all the races, and one on each band, from a loss on each race.
pub(crate) fn scores(
    scorer: &Scorer,
    races: &[Race],
    losses: &[f64],
) -> (Score, Vec<Option<Score>>) {
    let on = |part: Part| {
        let rows = races.iter().zip(losses);
        let rows = rows.filter(|(race, _)| part.is_none_or(|part| part == Band::of(&race.sides)));
        scorer.mean(rows.map(|(race, &loss)| (race.game, loss, race.weight)))
    };
    (on(None).expect("there are races"), Band::ALL.map(Some).map(on).into())
}

fn shifted_loss(races: &[Race], verdicts: &[Verdict], sign: f64) -> f64 {
    let loss = |(&(mut race), verdict): (&Race, &Verdict)| {
        race.lanes[3] += sign * race.method.margin() / 2.0;
        race.weight * race.loss(verdict.action)
    };
    let weight: f64 = races.iter().map(|race| race.weight).sum();
    races.iter().zip(verdicts).map(loss).sum::<f64>() / weight
}

impl Entrant {
    pub(super) fn standing<T>(
        &self,
        scores: (Score, Vec<Option<Score>>),
        detail: T,
    ) -> league::Standing<T> {
        let (Self { rule, origin }, (score, bands)) = (self, scores);
        let effort = (*origin != Origin::Yardstick).then(|| rule.effort());
        let (name, title) = (rule.name().into(), rule.title().into());
        league::Standing { name, title, origin: *origin, effort, score, bands, detail }
    }
}

fn standing(
    entrant: &Entrant,
    (races, truths): (&[Race], &[Truth]),
    scorer: &Scorer,
    context: &Context,
) -> Result<Standing> {
    let (verdicts, mut ledger) = (entrant.verdicts(races, context)?, Ledger::default());
    let enter = |(race, truth, &verdict)| ledger.add(race, truth, verdict);
    let losses = izip!(races, truths, &verdicts).map(enter).collect_vec();
    let shifted = [-1.0, 1.0].map(|sign| shifted_loss(races, &verdicts, sign));
    let mut scores = scores(scorer, races, &losses);
    scores.1.extend((0..Ground::COUNT).map(|ground| {
        let rows = izip!(races, truths, &losses).filter(|row| row.1.grounds[ground]);
        scorer.mean(rows.map(|(race, _, &loss)| (race.game, loss, race.weight)))
    }));
    Ok(entrant.standing(scores, Record { rule: entrant.rule.clone(), ledger, losses, shifted }))
}

/// The sides as one case sees them: each different count once, and which one each side has.
struct Classes {
    counts: Vec<Counted>,
    of_side: Vec<usize>,
}

impl Classes {
    fn new(case: &Case, sides: &[Position]) -> Self {
        let mut known = indexmap::IndexMap::new();
        let mut class = |side| {
            let counted = case.counted(side);
            known.insert_full(counted.key(), counted).0
        };
        let of_side = sides.iter().map(&mut class).collect();
        Self { counts: known.into_values().collect(), of_side }
    }
}

impl Standings {
    pub(crate) fn of(entrants: &[Entrant], races: &[Race], context: &Context) -> Result<Self> {
        let scorer = Scorer::new(races.iter().map(|race| race.game));
        let truth = |race: &Race| Truth::new(race, race.sides.each_ref().map(Ground::passed_by));
        let truths: Vec<Truth> = races.par_iter().map(truth).collect();
        let standing = |entrant: &Entrant| standing(entrant, (races, &truths), &scorer, context);
        let entries = context.side_by_side(entrants, standing);
        let exact_races = races.iter().filter(|race| race.method == Method::Exact).count() as u64;
        let entries = entries.into_iter().collect::<Result<_>>()?;
        Ok(Self { races: races.len() as u64, exact_races, entries })
    }

    /// The pairs are scored as they are solved, since they would not fit in memory.
    pub(crate) fn of_all_pairs(
        entrants: &[Entrant],
        envelope: Envelope,
        context: &Context,
    ) -> Result<Self> {
        let sweep = Sweep::new(envelope, envelope);
        // The first position has no men.
        let sides: Vec<Position> = sweep.rows.positions().skip(1).collect();
        let passed = sides.iter().map(Ground::passed_by).collect_vec();
        let of_cases = |it: &Entrant| {
            it.rule.cases.iter().map(|case| Classes::new(case, &sides)).collect_vec()
        };
        let classes = entrants.iter().map(of_cases).collect_vec();
        let score = |roller: usize, races: &[(Race, Truth)], entrant: usize| {
            let (rule, classes) = (&entrants[entrant].rule, &classes[entrant]);
            // By case and then the opponent's class.
            let mut known = classes.iter().map(|it| vec![None; it.counts.len()]).collect_vec();
            let mut ledger = Ledger::default();
            for (opponent, (race, truth)) in races.iter().enumerate() {
                let place = rule.choose(&race.sides)?;
                let (case, Classes { counts, of_side }) = (&rule.cases[place], &classes[place]);
                let verdict = &mut known[place][of_side[opponent]];
                if verdict.is_none() || !case.looks.is_empty() {
                    let sums = counts[of_side[roller]].sums(&counts[of_side[opponent]]);
                    *verdict = case.judge(sums, &race.sides);
                }
                ledger.add(race, truth, verdict.ok_or_else(|| rule.undefined(&race.sides))?);
            }
            Ok(ledger)
        };
        let mut totals = Ok(vec![Ledger::default(); entrants.len()]);
        context.stage("Solving and scoring every pair", sweep.pairs());
        sweep.run(context, |rows| {
            let Ok(sums) = &mut totals else { return };
            let of_row = |(row, &rank): (usize, &u32)| {
                let roller = rank as usize - 1;
                let race = |(&opponent, column): (&Position, usize)| {
                    let race = Race::exact([sides[roller], opponent], rows.on_roll(row, column));
                    (race, Truth::new(&race, [passed[roller], passed[column - 1]]))
                };
                let races = sides.iter().zip(1..).map(race).collect_vec();
                (0..entrants.len()).map(|entrant| score(roller, &races, entrant)).collect()
            };
            let found: Vec<Result<Vec<Ledger>>> =
                rows.ranks.par_iter().enumerate().map(of_row).collect();
            for ledgers in found {
                match ledgers {
                    Ok(ledgers) => {
                        sums.iter_mut().zip(&ledgers).for_each(|(sum, one)| sum.merge(one))
                    }
                    Err(error) => return totals = Err(error),
                }
            }
        });
        let entry = |(entrant, ledger): (&Entrant, Ledger)| {
            let bands = ledger.by_band.iter().chain(&ledger.by_ground);
            let bands = bands.map(|part| part.get().map(Score::from)).collect();
            let (loss, rule) = (ledger.loss(), entrant.rule.clone());
            entrant.standing(
                (loss.into(), bands),
                Record { rule, ledger, losses: Vec::new(), shifted: [loss; 2] },
            )
        };
        let races = (sides.len() as u64).pow(2);
        Ok(Self {
            races,
            exact_races: races,
            entries: entrants.iter().zip(totals?).map(entry).collect(),
        })
    }

    /// The entry of a rule that is known to take part.
    pub(crate) fn named(&self, name: &str) -> &Standing {
        self.entries.iter().find(|entry| entry.name == name).expect("the rule takes part")
    }

    /// Whichever of Keith and Isight loses less on a part of the races.
    pub(crate) fn better_rival(&self, part: Part) -> &Standing {
        let [keith, isight] = RIVALS.map(|name| self.named(name));
        if isight.loss(part) < keith.loss(part) { isight } else { keith }
    }

    /// An entry's loss as a share of the better rival's. `None` where he loses nothing.
    pub(crate) fn share(&self, entry: &Standing, part: Part) -> Option<f64> {
        Some(entry.loss(part)? / self.better_rival(part).loss(part).filter(|&loss| loss > 0.0)?)
    }

    /// The pairs of entries that change places when the estimates are shifted by their margin.
    pub(crate) fn unsure_pairs(&self) -> Vec<[&Standing; 2]> {
        let swaps = |[a, b]: &[&Standing; 2]| {
            (0..2).any(|way| a.detail.shifted[way] > b.detail.shifted[way] + 1e-12)
        };
        league::ranked(&self.entries).into_iter().array_combinations().filter(swaps).collect()
    }
}
