//! The solved races on which cube rules are scored and fitted.

use itertools::Itertools;

use super::RuleOptions;
use super::equities::money_equities;
use crate::domain::{Split, is_held_out};
use pipple_advice::Method;
use pipple_engine::board::{HOME, Position, Setup};
use pipple_engine::context::Context;
use pipple_engine::enumerate::{Envelope, Ranking};
use pipple_engine::error::{Error, Result};
use pipple_engine::game::Game;
use pipple_engine::solve::{Equities, fits_in_memory, solve_pairs};
use pipple_engine::text::counted;
use pipple_formats::{PositionList, Row, Tally};
use pipple_formulas::features::Expression;

/// Two sides with their money equities.
#[derive(Clone, Copy, Debug)]
pub struct Race {
    /// The roller and his opponent.
    pub sides: [Position; 2],
    pub weight: f64,
    pub equities: Equities,
    pub method: Method,
    /// The number of its game, or else of its position.
    pub game: usize,
    /// Whether no fit may see it.
    pub is_held_out: bool,
    /// The score and cube that it was played at, if its row says.
    pub played_at: Option<Game>,
}

impl Race {
    pub fn exact(sides: [Position; 2], equities: Equities) -> Self {
        let method = Method::Exact;
        Self { sides, weight: 1.0, equities, method, game: 0, is_held_out: false, played_at: None }
    }

    /// Races near the doubling point, to work on a card: a bearoff with at most `men` a side, a
    /// long race and a short one.
    pub fn examples(men: u8, context: &Context) -> Result<[Self; 3]> {
        let first =
            |points: [usize; 7]| Position::new(points.into_iter().take(men.into()).counts());
        let bearoff = (first([6, 4, 4, 1, 4, 4, 4])?, first([6, 4, 5, 2, 4, 3, 6])?);
        let [long, short] = [
            ("9:1 8:1 6:4 5:3 4:2 3:2 2:2", "12:1 8:2 6:4 5:3 4:2 1:3"),
            ("4:2 3:1 1:1", "3:1 2:1 1:3"),
        ]
        .map(|(roller, opponent)| Ok::<_, Error>((roller.parse()?, opponent.parse()?)));
        let (long, short) = (long?, short?);
        let exact = solve_pairs(&[bearoff, short], &context.silent());
        let (equities, method) = money_equities(&[long], context)?[0];
        Ok([
            Self::exact(bearoff.into(), exact[0]),
            Self { method, ..Self::exact(long.into(), equities) },
            Self::exact(short.into(), exact[1]),
        ])
    }
}

pub struct Races {
    pub all: Vec<Race>,
    pub split: Split,
    pub tally: Tally,
}

fn passes(filter: &Option<Expression>, side: &Position) -> Result<bool> {
    let Some(filter) = filter else { return Ok(true) };
    let undefined = || Error::Invalid(format!("the filter `{filter}` has no value for `{side}`"));
    Ok(filter.in_race(side).ok_or_else(undefined)? != 0.0)
}

fn why_unused(row: &Row, options: &RuleOptions, context: &Context) -> Result<Option<String>> {
    let (setup, men) = (row.setup, options.men);
    let Some(opponent) = setup.opponent() else { return Ok(Some("with only one side".into())) };
    Ok(match row.why_no_race() {
        Some(reason) => Some(reason.into()),
        None if !passes(&options.filter, &setup.roller())?
            || !passes(&options.opponent_filter, &opponent)? =>
        {
            Some("outside the filter".into())
        }
        None if options.races => None,
        None if !setup.sides().all(|side| side.is_home()) => Some("not both home".into()),
        None if setup.sides().any(|side| side.men() > men) => {
            Some(format!("with more than {} on a side", counted(men, "man", "men")))
        }
        None if !fits_in_memory(&(setup.roller(), opponent), context) => {
            Some("too large for --memory".into())
        }
        None => None,
    })
}

impl Races {
    /// The rows that the options ask for.
    pub fn from_list(list: PositionList, options: &RuleOptions, context: &Context) -> Result<Self> {
        let ((split, folds), (_, games)) =
            (crate::domain::folds(&list), crate::domain::games(&list));
        let (mut all, mut tally) = (Vec::new(), list.tally);
        for ((row, fold), game) in list.rows.into_iter().zip(folds).zip(games) {
            match why_unused(&row, options, context)? {
                Some(reason) => tally.leave_out(&reason, 1),
                None => all.push(Race {
                    weight: row.weight,
                    game,
                    is_held_out: is_held_out(fold),
                    played_at: row.setup.game(),
                    ..Race::exact(
                        row.setup.sides().collect_array().expect("a race"),
                        Equities::LOST,
                    )
                }),
            }
        }
        tally.check_any()?;
        let pairs = all.iter().map(|race| race.sides.into()).collect_vec();
        let solved = match options.races {
            true => money_equities(&pairs, context)?,
            false => solve_pairs(&pairs, context).into_iter().map(|e| (e, Method::Exact)).collect(),
        };
        all.iter_mut().zip(solved).for_each(|(race, found)| (race.equities, race.method) = found);
        Ok(Self { all, split, tally })
    }

    /// A seeded sample of the pairs with at most `options.men` a side, or all if they are few.
    pub fn sample(options: &RuleOptions, context: &Context) -> Result<Self> {
        const SIZE: usize = 30_000;
        let (ranking, mut rng) =
            (Ranking::new(Envelope::flat(HOME, options.men)), fastrand::Rng::with_seed(62));
        let sides = ranking.len() as u32 - 1;
        let pairs =
            std::iter::repeat_with(|| [(); 2].map(|()| rng.u32(1..=sides) as usize)).unique();
        let row = |(pair, line): ([usize; 2], usize)| {
            let setup = Setup::from(ranking.unrank(pair[0])).against(ranking.unrank(pair[1]))?;
            Ok(Row { line, text: String::new(), setup, weight: 1.0, game: None })
        };
        let pairs = pairs.take(SIZE.min((sides as usize).pow(2)));
        let rows: Vec<Row> = pairs.zip(1..).map(row).collect::<Result<_>>()?;
        let tally =
            Tally::new("a seeded sample of the pairs".into(), rows.len() as u64, Vec::new());
        Self::from_list(PositionList { rows, tally }, options, context)
    }

    /// The races that a fit may see, or those held out to judge it.
    pub fn part(&self, held_out: bool) -> Vec<Race> {
        self.all.iter().filter(|race| race.is_held_out == held_out).copied().collect()
    }
}
