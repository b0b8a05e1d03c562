//! The solved races on which cube rules are scored and fitted.

use itertools::Itertools;
use pipple_advice::{Decision, Method};
use pipple_engine::board::{HOME, Position, Setup};
use pipple_engine::context::Context;
use pipple_engine::enumerate::{Envelope, Ranking};
use pipple_engine::error::{Error, Result, invalid};
use pipple_engine::game::Game;
use pipple_engine::solve::fits_in_memory;
use pipple_engine::text::counted;
use pipple_formats::{PositionList, Row, Tally};
use pipple_formulas::features::Expression;
use pipple_formulas::rules::{Call, CubeAction};
use pipple_lab::domain::{Split, exact_equities, is_held_out, money_equities};
use rustc_hash::FxHashMap;

use super::RuleOptions;

/// A list of up to this many rows is scored whatever the memory budget.
const ALWAYS_SCORED: usize = 100_000;

/// By [`Call`]: the equity that no gives up, and that yes does.
pub(crate) type Costs = [[f64; 2]; 3];

/// Two sides with their money equities.
#[derive(Clone, Copy, Debug)]
pub struct Race {
    /// The roller and his opponent.
    pub sides: [Position; 2],
    pub weight: f64,
    /// Cubeless, owned, centred and unavailable, as the solver gives them.
    pub lanes: [f64; 4],
    pub method: Method,
    /// The number of its game, or else of its position.
    pub game: usize,
    pub fold: usize,
    /// The score and cube that it was played at, if its row says.
    pub played_at: Option<Game>,
}

impl Race {
    pub(crate) fn exact(sides: [Position; 2], lanes: [f64; 4]) -> Self {
        let method = Method::Exact;
        Self { sides, weight: 1.0, lanes, method, game: 0, fold: 0, played_at: None }
    }

    pub(crate) fn win(&self) -> f64 {
        (1.0 + self.lanes[0]) / 2.0
    }

    /// With the cube in the middle, and then with the roller.
    fn decisions(&self) -> [Decision; 2] {
        let [_, owned, centred, unavailable] = self.lanes;
        [centred, owned].map(|kept| Decision::new(kept, 2.0 * unavailable, self.method))
    }

    pub(crate) fn right(&self) -> CubeAction {
        let decisions = self.decisions();
        let take = decisions[0].take_loss(true) == 0.0;
        let [double, redouble] = decisions.map(|it| !take || it.double_loss(false) > 0.0);
        CubeAction::new([double, redouble, take])
    }

    pub(crate) fn costs(&self) -> Costs {
        let [centred, owned] = self.decisions();
        let [no, yes] = [false, true].map(|says| centred.losses(says, says));
        [[no[0], yes[0]], [false, true].map(|says| owned.double_loss(says)), [no[1], yes[1]]]
    }

    pub(crate) fn loss(&self, said: CubeAction) -> f64 {
        let costs = self.costs();
        Call::ALL.map(|call| costs[call][usize::from(said.says(call))]).iter().sum()
    }

    /// Races near the doubling point, to work on a card: the longest first.
    pub(crate) fn examples(options: &RuleOptions, context: &Context) -> Result<Vec<Self>> {
        let long: &[_] = match options.races {
            true => &[
                ("7:1 6:4 5:1 4:3 3:4 2:2", "9:1 8:1 6:5 5:2 3:2 2:3 1:1"),
                ("9:1 8:2 6:4 5:4 4:2 3:2", "11:1 9:2 8:2 6:4 5:3 4:2 3:1"),
            ],
            false => &[("6:1 4:5 1:1", "6:2 5:1 4:2 3:1 2:1")],
        };
        let short = [("3:1 2:2 1:4", "5:2 3:2 2:1 1:1"), ("4:1 3:1", "4:1 2:1")];
        let pairs = long.iter().chain(&short);
        let pairs =
            pairs.map(|(roller, opponent)| Ok::<_, Error>((roller.parse()?, opponent.parse()?)));
        let mut pairs: Vec<(Position, Position)> = pairs.try_collect()?;
        pairs.retain(|pair| options.races || pair.0.men() <= options.men.max(2));
        let solved = pairs.iter().zip(money_equities(&pairs, &context.silent())?);
        let race = |(&pair, (lanes, method)): (&(_, _), _)| Self {
            method,
            ..Self::exact(pair.into(), lanes)
        };
        Ok(solved.map(race).collect())
    }
}

pub(crate) struct Races {
    pub all: Vec<Race>,
    /// The name of each game by its number, if the list names them.
    pub games: FxHashMap<usize, String>,
    pub split: Split,
    pub tally: Tally,
}

fn passes(filter: &Option<Expression>, side: &Position, other: &Position) -> Result<bool> {
    let Some(filter) = filter else { return Ok(true) };
    let undefined = || invalid!("the filter `{filter}` has no value for `{side}`");
    Ok(filter.between(side, other).ok_or_else(undefined)? != 0.0)
}

fn why_unused(row: &Row, options: &RuleOptions, context: &Context) -> Result<Option<String>> {
    let (setup, men) = (row.setup, options.men);
    let Some(opponent) = setup.opponent() else { return Ok(Some("with only one side".into())) };
    Ok(match row.why_no_race() {
        Some(reason) => Some(reason.into()),
        None if !passes(&options.filter, &setup.roller(), &opponent)?
            || !passes(&options.opponent_filter, &opponent, &setup.roller())? =>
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
    pub(crate) fn from_list(
        list: PositionList,
        options: &RuleOptions,
        context: &Context,
    ) -> Result<Self> {
        let rows = list.tally.read as usize;
        // Beside itself, a race has its key, its verdicts and a loss for every rule.
        let bytes = rows as u64 * (size_of::<Race>() as u64 + 400);
        if rows > ALWAYS_SCORED {
            context.check_memory(&format!("scoring {}", counted(rows, "row", "rows")), bytes)?;
        }
        let (split, places) = pipple_lab::domain::games_and_folds(&list);
        let (mut all, mut tally) = (Vec::new(), list.tally.clone());
        let mut names = FxHashMap::default();
        for (row, (game, fold)) in list.rows().zip(places) {
            if let Some(name) = &row.game {
                names.entry(game).or_insert_with(|| name.clone());
            }
            match why_unused(&row, options, context)? {
                Some(reason) => tally.leave_out(&reason, 1),
                None => all.push(Race {
                    weight: row.weight,
                    // A whole family has no sampling error, so it gets no intervals over games.
                    game: if list.is_whole { 0 } else { game },
                    fold,
                    played_at: row.setup.game(),
                    ..Race::exact(row.setup.sides().collect_array().expect("a race"), [0.0; 4])
                }),
            }
        }
        tally.check_any()?;
        let pairs = all.iter().map(|race| race.sides.into()).collect_vec();
        let solved = match options.races {
            true => money_equities(&pairs, context)?,
            false => exact_equities(&pairs, context)?,
        };
        all.iter_mut().zip(solved).for_each(|(race, found)| (race.lanes, race.method) = found);
        Ok(Self { all, games: names, split, tally })
    }

    /// A seeded sample of the pairs with at most `options.men` a side, or all if they are few.
    pub(crate) fn sample(options: &RuleOptions, context: &Context) -> Result<Self> {
        const SIZE: usize = 30_000;
        let (ranking, mut rng) =
            (Ranking::new(Envelope::flat(HOME, options.men)), fastrand::Rng::with_seed(62));
        let sides = ranking.len() as u32 - 1;
        let pairs =
            std::iter::repeat_with(|| [(); 2].map(|()| rng.u32(1..=sides) as usize)).unique();
        let row = |(pair, line): ([usize; 2], usize)| {
            let setup = Setup::from(ranking.unrank(pair[0])).against(ranking.unrank(pair[1]))?;
            Ok(Row::new(line, String::new(), setup))
        };
        let pairs = pairs.take(SIZE.min((sides as usize).pow(2)));
        let rows: Vec<Row> = pairs.zip(1..).map(row).collect::<Result<_>>()?;
        let list = PositionList::of(rows, "a seeded sample of the pairs".into());
        Self::from_list(list, options, context)
    }

    /// The races that a fit may see, or those held out to judge it.
    pub(crate) fn part(&self, held_out: bool) -> Vec<Race> {
        self.all.iter().filter(|race| is_held_out(race.fold) == held_out).copied().collect()
    }
}
