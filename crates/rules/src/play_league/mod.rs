//! A league of rules of thumb for plays, and of gammon counts, with the searches for new ones.

mod chooser;
mod count_search;
mod counts;
mod json;
mod ledger;
mod page;
mod search;
mod turns;

use chooser::Chooser;
pub(crate) use counts::{CountScore, Doubt};
use itertools::Itertools;
use ledger::Ledger;
pub(crate) use ledger::{Exception, FINER_POINTS, Miss};
use pipple_engine::context::Context;
use pipple_engine::error::{Result, require};
use pipple_engine::text::counted;
use pipple_formats::{PositionList, Source, Tally};
use pipple_formulas::features::{Rival, rivals, same_name};
use pipple_formulas::orders::{Order, Phase, Step};
use pipple_formulas::rules::CubeRule;
use pipple_lab::domain::Split;
use pipple_lab::league::{Origin, Scorer, Standing};
use rayon::prelude::*;
use search::Case;
use turns::{Choice, Gammon, Judge, Turn};

/// A search sees at most about this many turns of a phase, evenly spread, which bounds its memory.
const MOST_FITTED_TURNS: [usize; 3] = [9000, 1500, 1500];
/// The kinds of exception that are listed for each rule.
const KINDS: usize = 3;
/// The turns that are scored between two looks at the progress.
const AT_ONCE: usize = 512;

/// What a league of plays is run on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlayOptions {
    /// Each of its races counts with all 21 rolls.
    pub positions: Source,
    /// The user's own orders, which are scored in every phase.
    pub orders: Vec<Order>,
    /// The phases to score. The gammon count goes with saving the gammon.
    pub phases: Vec<Phase>,
    /// Whether to search for orders and a gammon count on seven games in ten, and score the others.
    pub fit: bool,
}

impl Default for PlayOptions {
    fn default() -> Self {
        let phases = Phase::ALL.into();
        Self { positions: Source::SelfPlay, orders: Vec::new(), phases, fit: false }
    }
}

pub(crate) struct Entry {
    pub order: Order,
    /// The share of choices that it plays wrongly.
    pub wrong: f64,
    pub exceptions: Vec<Exception>,
}

/// The league of one phase.
pub(crate) struct Division {
    pub phase: Phase,
    pub turns: usize,
    /// The turns whose values are exact.
    pub exact: usize,
    /// Best first. It is empty if no roll has a choice.
    pub standings: Vec<Standing<Entry>>,
}

impl Division {
    pub(crate) fn best(&self, origin: Origin) -> Option<&Standing<Entry>> {
        self.standings.iter().find(|entry| entry.origin == origin)
    }
}

/// Rules of thumb for plays, scored by what they lose. See [`score_plays`].
pub struct PlayLeague {
    options: PlayOptions,
    pub(crate) tally: Tally,
    split: Split,
    pub(crate) divisions: Vec<Division>,
    pub(crate) doubts: Vec<Doubt>,
    pub(crate) counts: Vec<CountScore>,
}

/// The shipped orders, then each shipped formula that can tell the plays of the phase apart.
fn shipped(phase: Phase) -> Vec<(Origin, Order)> {
    let origin = |order: &Order| if order.is_ours() { Origin::Ours } else { Origin::Published };
    let outside = "7:1".parse().expect("a position");
    let chooses = |rival: &&Rival| match phase {
        Phase::BearOff => true,
        Phase::BearIn => rival.reaches(&outside),
        Phase::SaveGammon => false,
    };
    let chooser = |rival: &Rival| {
        let expression = rival.expression(rival.unit).parse().expect("a shipped formula");
        let title = rival.title.trim_end_matches(" + constant");
        let step = Step { expression, words: format!("Leave the least by this formula: {title}.") };
        let origin = if rival.command.is_none() { Origin::Published } else { Origin::Yardstick };
        let about = format!("A formula used as a chooser: {}.", rival.author);
        (origin, Order::new(&rival.name, &format!("{title} (formula)"), &about, vec![step]))
    };
    let orders = Order::shipped(phase).map(|order| (origin(order), order.clone()));
    orders.chain(rivals().iter().filter(chooses).map(chooser)).collect()
}

/// One turn's choices in each of its phases, and the roller's gammon if that is in doubt.
#[derive(Default)]
struct Solved {
    /// With whether the values are exact.
    phases: Vec<(Phase, Vec<Choice>, bool)>,
    doubt: Option<Doubt>,
    is_too_far: bool,
}

/// `wanted` are the phases whose choices are needed.
fn solve(judge: &Judge, turn: &Turn, wanted: &[Phase], has_count: bool) -> Solved {
    let Turn { roller, opponent, weight, game, .. } = *turn;
    let (mut solved, mut is_saving) = (Solved::default(), false);
    let may_bear_in = wanted.contains(&Phase::BearIn) && !roller.is_home();
    match (has_count || may_bear_in).then(|| judge.gammon(turn)) {
        None | Some(Gammon::Settled) => {}
        Some(Gammon::TooFar) => solved.is_too_far = true,
        Some(Gammon::InDoubt(risk)) => {
            let (loser, winner, chance) = (roller, opponent, risk.chance);
            solved.doubt = Some(Doubt { loser, winner, is_on_roll: true, chance, weight, game });
            is_saving = true;
            if wanted.contains(&Phase::SaveGammon) {
                solved.phases.push((Phase::SaveGammon, risk.choices(roller), false));
            }
        }
    }
    let phase = if roller.is_home() { Phase::BearOff } else { Phase::BearIn };
    if wanted.contains(&phase) && (roller.is_home() || !is_saving && !solved.is_too_far) {
        let (choices, is_exact) = judge.racing(roller);
        solved.phases.push((phase, choices, is_exact));
    }
    solved
}

/// Adds the gammons that the turns' rollers may win to `doubts`, which has those that they may lose.
fn add_won_gammons(
    judge: &Judge,
    turns: &[&Turn],
    doubts: &mut [Option<Doubt>],
    context: &Context,
) {
    context.stage("Valuing the gammons", turns.len() as u64);
    let each = doubts.par_iter_mut().zip(turns).with_max_len(8);
    each.filter(|_| !context.is_cancelled()).for_each(|(doubt, turn)| {
        let Turn { roller: winner, opponent: loser, weight, game, .. } = **turn;
        if let Some(chance) = judge.opponents_gammon(turn) {
            *doubt = Some(Doubt { loser, winner, is_on_roll: false, chance, weight, game });
        }
        context.advance(1);
    });
}

/// The best order of each length for each phase, and the races to fit a count on.
fn fit(
    judge: &Judge,
    turns: &[Turn],
    phases: &[Phase],
    context: &Context,
) -> ([Vec<Order>; 3], Vec<Doubt>) {
    context.stage("Valuing the plays to fit on", turns.len() as u64);
    let sentences = Phase::ALL.map(|phase| Step::known(phase).collect_vec());
    let home = turns.iter().filter(|turn| turn.roller.is_home()).count();
    // About a third of the turns with a man outside are for saving a gammon.
    let sizes = [home, (turns.len() - home) * 2 / 3, (turns.len() - home) / 3];
    let strides =
        Phase::ALL.map(|it| sizes[it as usize].div_ceil(MOST_FITTED_TURNS[it as usize]).max(1));
    let of_turn = |(index, turn): (usize, &Turn)| {
        let wanted =
            phases.iter().copied().filter(|&it| index % strides[it as usize] == 0).collect_vec();
        let solved = solve(judge, turn, &wanted, phases.contains(&Phase::SaveGammon));
        let cases = solved.phases.iter().flat_map(|(phase, choices, _)| {
            choices
                .iter()
                .map(|choice| (*phase, Case::new(turn, choice, &sentences[*phase as usize])))
        });
        context.advance(1);
        (cases.collect_vec(), solved.doubt)
    };
    let running = turns.par_iter().enumerate().filter(|_| !context.is_cancelled());
    let (cases, mut doubts): (Vec<_>, Vec<_>) = running.map(of_turn).unzip();
    if phases.contains(&Phase::SaveGammon) {
        add_won_gammons(judge, &turns.iter().collect_vec(), &mut doubts, context);
    }
    let mut cases = cases.into_iter().flatten().into_group_map();
    let orders = Phase::ALL.map(|phase| {
        let Some(cases) = cases.remove(&phase) else { return Vec::new() };
        let found = search::search(&cases, &sentences[phase as usize]);
        let longest = found.len();
        let order = |steps: Vec<Step>| {
            let (name, title) = match steps.len() {
                length if length == longest => ("fitted".into(), "Fitted".into()),
                length => (
                    format!("fitted_{length}"),
                    format!("Fitted, {}", counted(length, "sentence", "sentences")),
                ),
            };
            Order::new(&name, &title, "The best of its length that this run found.", steps)
        };
        found.into_iter().rev().map(order).collect()
    });
    (orders, doubts.into_iter().flatten().collect())
}

fn check_names(orders: &[Order]) -> Result<()> {
    let mut names = Phase::ALL.into_iter().flat_map(shipped).map(|it| it.1.name).collect_vec();
    names.extend((1..search::MOST_SENTENCES).map(|length| format!("fitted_{length}")));
    names.push("fitted".into());
    for Order { name, .. } in orders {
        let is_taken = names.iter().any(|known| same_name(known, name));
        require!(!is_taken, "the league already has an order named `{name}`: choose another name");
        names.push(name.clone());
    }
    Ok(())
}

fn division(
    phase: Phase,
    sizes: [usize; 2],
    entrants: Vec<(Origin, Order)>,
    ledgers: &[Ledger],
) -> Division {
    let scorer = Scorer::new(ledgers[0].rows.iter().map(|row| row.0));
    let standing = |((origin, order), ledger): ((Origin, Order), &Ledger)| {
        Some(Standing {
            name: order.name.clone(),
            title: order.title.clone(),
            origin,
            effort: Some(order.effort()),
            score: scorer.mean(ledger.rows.iter().copied())?,
            bands: Vec::new(),
            detail: Entry {
                order,
                wrong: ledger.wrong / ledger.weight(),
                exceptions: ledger.exceptions(),
            },
        })
    };
    let mut standings = entrants.into_iter().zip(ledgers).filter_map(standing).collect_vec();
    standings.sort_by(|a, b| a.score.value.total_cmp(&b.score.value));
    Division { phase, turns: sizes[0], exact: sizes[1], standings }
}

/// Scores rules of thumb for bearing off, bearing in and saving the gammon, and the gammon count.
///
/// # Errors
/// A list that cannot be read or has no race, an order's name that is taken, or too few games to fit.
pub fn score_plays(options: &PlayOptions, context: &Context) -> Result<PlayLeague> {
    check_names(&options.orders)?;
    let (all, split, mut tally) = turns::turns(&PositionList::read(&options.positions, context)?)?;
    let (judge, phases) = (Judge::new(&all, context), &options.phases);
    let has_count = phases.contains(&Phase::SaveGammon);
    let (turns, unseen): (Vec<Turn>, Vec<Turn>) =
        all.into_iter().partition(|it| it.is_held_out || !options.fit);

    let (mut fitted, mut fitted_counts) = Default::default();
    if options.fit {
        require!(
            !turns.is_empty() && !unseen.is_empty(),
            "a fit needs more {}: some to search on, and others to judge by",
            split.noun()
        );
        let doubts;
        (fitted, doubts) = fit(&judge, &unseen, phases, context);
        fitted_counts = count_search::search(&doubts, CubeRule::named("isight")?.effort());
    }
    let entrants = Phase::ALL.map(|phase| {
        let own = options.orders.iter().map(|order| (Origin::Own, order.clone()));
        let fitted: &[Vec<Order>; 3] = &fitted;
        let found = fitted[phase as usize].iter().map(|order| (Origin::Fitted, order.clone()));
        shipped(phase).into_iter().chain(own).chain(found).collect_vec()
    });

    // Turns that differ only by an opponent who does not matter are scored once.
    let steps = options.orders.iter().flat_map(|order| &order.steps);
    let sees_opponent = steps.clone().any(|step| step.expression.looks_at_opponent());
    let key = |turn: &Turn| {
        let has_gammon = turn.roller.men().max(turn.opponent.men()) == pipple_engine::board::MEN;
        (turn.roller, (sees_opponent || has_gammon).then_some(turn.opponent))
    };
    let sorted =
        turns.into_iter().sorted_by_cached_key(|it| (key(it), it.game, it.opponent)).collect_vec();
    let alike = sorted.chunk_by(|a, b| key(a) == key(b)).collect_vec();

    context.stage("Scoring the plays", alike.len() as u64);
    let mut ledgers = entrants.each_ref().map(|orders| vec![Ledger::default(); orders.len()]);
    let choosers = Phase::ALL.map(|phase| {
        let orders = entrants[phase as usize].iter();
        orders.map(|(_, order)| Chooser::new(order, phase, judge.bearoffs())).collect_vec()
    });
    let (mut sizes, mut doubts) = ([[0; 2]; 3], Vec::new());
    for batch in alike.chunks(AT_ONCE).take_while(|_| !context.is_cancelled()) {
        let score = |turns: &&[Turn]| {
            let Solved { phases, doubt, is_too_far } = solve(&judge, &turns[0], phases, has_count);
            let of_phase = |(phase, choices, is_exact): (Phase, Vec<Choice>, bool)| {
                let ledger = |order: &Chooser| Ledger::of(order, &turns[0], &choices);
                (
                    phase as usize,
                    choosers[phase as usize].iter().map(ledger).collect_vec(),
                    is_exact,
                )
            };
            (phases.into_iter().map(of_phase).collect_vec(), doubt, is_too_far)
        };
        let scored: Vec<_> = batch.par_iter().with_max_len(8).map(score).collect();
        for (turns, (phases, doubt, is_too_far)) in batch.iter().zip(scored) {
            let too_far = u64::from(is_too_far) * turns.len() as u64;
            tally.leave_out("with too many men far back to value the gammon", too_far);
            doubts.push(doubt.filter(|_| has_count));
            for turn in *turns {
                for (phase, ones, is_exact) in &phases {
                    sizes[*phase] =
                        [sizes[*phase][0] + 1, sizes[*phase][1] + usize::from(*is_exact)];
                    ledgers[*phase].iter_mut().zip(ones).for_each(|(all, one)| all.add(one, turn));
                }
            }
        }
        context.advance(batch.len() as u64);
    }
    if has_count {
        add_won_gammons(&judge, &alike.iter().map(|it| &it[0]).collect_vec(), &mut doubts, context);
    }
    let of_each = |(doubt, turns): (Option<Doubt>, &[Turn])| {
        let of_turn = |&Turn { weight, game, .. }: &Turn| Some(Doubt { weight, game, ..doubt? });
        turns.iter().filter_map(of_turn).collect_vec()
    };
    let doubts = doubts.into_iter().zip(alike).flat_map(of_each).collect_vec();
    let each = Phase::ALL.into_iter().zip(entrants).filter(|(phase, _)| phases.contains(phase));
    let divisions =
        each.map(|(it, orders)| division(it, sizes[it as usize], orders, &ledgers[it as usize]));
    Ok(PlayLeague {
        options: options.clone(),
        tally,
        split,
        divisions: divisions.collect(),
        counts: counts::score(&doubts, fitted_counts),
        doubts,
    })
}
