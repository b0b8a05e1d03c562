//! Where a formula goes wrong: its residuals grouped in the ways that the article discusses.

use itertools::Itertools;
use pipple_engine::board::{Position, points_in};
use pipple_engine::text::listed;

use crate::compare::{Scores, StudyTable};

/// A group of positions, with a label for each way in which it was chosen.
pub(crate) type Group<const N: usize = 1> = ([String; N], Scores);

const S_BAND: f64 = 5.0;
const Z_BAND: f64 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum NoMiss {
    /// Every man on the two lowest points, as in the article.
    Totally,
    /// Any other position with at most 2.25 pips a man. The article gives no definition.
    Nearly,
    Not,
}

impl NoMiss {
    fn of(position: &Position) -> Self {
        match position.highest() {
            ..=2 => Self::Totally,
            _ if 4 * position.pips() <= 9 * u32::from(position.men()) => Self::Nearly,
            _ => Self::Not,
        }
    }

    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::Totally => "totally no-miss",
            Self::Nearly => "nearly no-miss",
            Self::Not => "the rest",
        }
    }
}

/// Scores by class and by whether the number of men is odd.
pub(crate) struct Parity(Vec<((NoMiss, bool), Scores)>);

impl Parity {
    pub(crate) fn new(table: &StudyTable) -> Self {
        let key =
            |p: &Position| p.is_home().then(|| [NoMiss::of(p) as u32, u32::from(p.men() % 2)]);
        let class = |([class, odd], scores): ([u32; 2], Scores)| {
            (([NoMiss::Totally, NoMiss::Nearly, NoMiss::Not][class as usize], odd == 1), scores)
        };
        Self(table.by(|row| key(&table.domain.positions()[row])).into_iter().map(class).collect())
    }

    pub(crate) fn get(&self, class: NoMiss, odd: bool) -> Option<Scores> {
        self.0.iter().find(|(key, _)| *key == (class, odd)).map(|(_, scores)| *scores)
    }

    pub(crate) fn groups(&self) -> Vec<Group<2>> {
        let labels =
            |(class, odd): (NoMiss, bool)| [class.label(), if odd { "odd" } else { "even" }];
        self.0.iter().map(|&(key, scores)| (labels(key).map(String::from), scores)).collect()
    }
}

/// Scores on a grid of two banded counts. Each cell is a column, a row and its scores.
pub(crate) struct Grid {
    pub columns: Vec<String>,
    pub rows: Vec<String>,
    pub cells: Vec<((usize, usize), Scores)>,
}

impl Grid {
    pub(crate) fn new(cells: Vec<([u32; 2], Scores)>, labels: [&dyn Fn(u32) -> String; 2]) -> Self {
        let columns = cells.iter().map(|cell| cell.0[0]).sorted().dedup().collect_vec();
        let rows = cells.iter().map(|cell| cell.0[1]).sorted().dedup().collect_vec();
        let place = |[x, y]: [u32; 2]| {
            (columns.partition_point(|&c| c < x), rows.partition_point(|&r| r < y))
        };
        Self {
            cells: cells.iter().map(|&(key, scores)| (place(key), scores)).collect(),
            columns: columns.iter().copied().map(labels[0]).collect(),
            rows: rows.iter().copied().map(labels[1]).collect(),
        }
    }

    /// Only the cells with this many positions or more.
    pub(crate) fn at_least(&self, positions: usize) -> Self {
        let kept = self.cells.iter().filter(|(_, scores)| scores.positions >= positions);
        let cells = kept.map(|&((x, y), scores)| ([x as u32, y as u32], scores)).collect();
        Self::new(
            cells,
            [&|x| self.columns[x as usize].clone(), &|y| self.rows[y as usize].clone()],
        )
    }

    pub(crate) fn groups(&self) -> Vec<Group<2>> {
        let labels = |(x, y): (usize, usize)| [self.columns[x].clone(), self.rows[y].clone()];
        self.cells.iter().map(|&(place, scores)| (labels(place), scores)).collect()
    }
}

/// The article's groups have bearoffs only.
pub(crate) struct Patterns {
    pub parity: Parity,
    pub by_gaps: Vec<Group>,
    pub by_highest: Vec<Group>,
    /// By highest point and gaps together.
    pub by_shape: Vec<Group<2>>,
    pub by_persistence: Vec<Group>,
    /// The positions whose gaps no roll fills.
    pub persistent: Option<Scores>,
    pub gapless: Option<Scores>,
    /// The positions with a Z of [`Self::HIGH_Z`] or more.
    pub high_z: Option<Scores>,
    pub by_s_and_z: Grid,
    /// How the mean residual changes when S and Z are both above their medians, beyond what
    /// each does alone. A formula that charges twice for one shape makes it negative.
    pub s_with_z: Option<f64>,
}

fn gap_words(gaps: u32) -> String {
    if gaps == 0 {
        "none".into()
    } else {
        listed(points_in(gaps).sorted().map(|point| point.to_string()))
    }
}

fn median(values: &[f64]) -> f64 {
    *values.to_vec().select_nth_unstable_by(values.len() / 2, f64::total_cmp).1
}

impl Patterns {
    pub(crate) const HIGH_Z: f64 = 9.0;

    pub(crate) fn new(table: &StudyTable) -> Self {
        const PERSISTENCE: [&str; 6] =
            ["no gaps", "under 25%", "25% to 49%", "50% to 74%", "75% to 99%", "100%"];
        let at = table.domain.positions();
        let [s, z, persistence] = ["s", "z", "persistence"].map(|name| table.domain.column(name));
        let labelled = |key: &dyn Fn(usize) -> Option<u32>, label: &dyn Fn(u32) -> String| {
            let groups = table.by(|row| Some([key(row)?]));
            groups.into_iter().map(|([key], scores)| ([label(key)], scores)).collect_vec()
        };
        let those = |is_chosen: &dyn Fn(usize) -> bool| {
            table.by(|row| is_chosen(row).then_some([1])).pop().map(|group| group.1)
        };
        let home = |row: usize| Some(&at[row]).filter(|position| position.is_home());
        let band = |row: usize| {
            Some(if home(row)?.gaps() == 0 { 0 } else { 1 + (4.0 * persistence[row]) as u32 })
        };
        let by_shape = table.by(|row| home(row).map(|p| [p.highest() as u32, p.gaps()]));
        let (middle_s, middle_z) = (median(s), median(z));
        let quarters = table
            .by(|row| home(row).map(|_| [s[row] > middle_s, z[row] > middle_z].map(u32::from)));
        Self {
            parity: Parity::new(table),
            by_gaps: labelled(&|row| home(row).map(Position::gaps), &gap_words),
            by_highest: labelled(&|row| Some(at[row].highest() as u32), &|point| {
                format!("{point}-point")
            }),
            by_shape: by_shape
                .into_iter()
                .map(|([top, gaps], scores)| ([format!("{top}-point"), gap_words(gaps)], scores))
                .collect(),
            by_persistence: labelled(&band, &|band| PERSISTENCE[band as usize].into()),
            persistent: those(&|row| persistence[row] == 1.0),
            gapless: those(&|row| at[row].gaps() == 0),
            high_z: those(&|row| z[row] >= Self::HIGH_Z),
            by_s_and_z: Grid::new(
                table.by(|row| {
                    home(row).map(|_| [(s[row] / S_BAND) as u32, (z[row] / Z_BAND) as u32])
                }),
                [&|i| band_words(i, S_BAND, 0.5), &|i| band_words(i, Z_BAND, 1.0)],
            ),
            s_with_z: match quarters[..] {
                [neither, only_z, only_s, both] => {
                    Some(both.1.mean - only_s.1.mean - only_z.1.mean + neither.1.mean)
                }
                _ => None,
            },
        }
    }
}

fn band_words(index: u32, width: f64, grain: f64) -> String {
    let start = f64::from(index) * width;
    format!("{start}–{}", start + width - grain)
}
