//! One side's future, turn by turn, as a thinned chain of real positions.

use rustc_hash::FxHashMap;

use super::chooser::Style;
use super::place::Place;
use super::tables::{Spot, Tables};
use super::thinning::{Link, Point, thin};
use crate::board::{Position, ROLLS};
use crate::solve::lanes::{Block, Roll, add_times, keep_better};

/// How much a difference in the standard deviation of the rolls counts, beside one in their mean.
const SPREAD: f32 = 2.0;
/// Outside, wastage stands in for the standard deviation.
const WASTAGE: f32 = 0.7;
/// The part of a roll's chance that a play other than the usual one is taken to have.
const RIVAL: f32 = 0.3;
/// Within this many rolls of a man off, a play may decide which rolls save the gammon next turn.
const NEARLY_SAVED: f32 = 3.2;
/// No position is so unlikely that its weight becomes zero.
const LEAST_WEIGHT: f32 = 1e-20;

/// What a chain is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Aim {
    /// The fewest rolls. The chain ends at home, where the exact table takes over.
    Rolls,
    /// Winning, with a choice between plays that suit a leader and a trailer.
    Win,
    /// The same, with plays that save a gammon too.
    WinOrSave,
    /// Those plays, in a race that is as good as lost.
    Save,
}

impl Aim {
    fn saves(self) -> bool {
        matches!(self, Self::WinOrSave | Self::Save)
    }
}

#[derive(Clone, Copy)]
pub struct Node {
    pub place: Place,
    /// How much it matters: its chance, with something for being reached by an unusual play.
    pub weight: f32,
}

/// Where one node's rolls lead, among the nodes of the next turn.
#[derive(Default)]
pub struct Moves {
    /// The rolls with one play, as nodes and their chances.
    pub forced: Vec<(u32, f64)>,
    /// The others, as a chance and plays. The first is the play for the fewest rolls.
    pub open: Vec<(f64, Vec<Link>)>,
}

impl Moves {
    /// The nodes and their chances under the plays for the fewest rolls.
    pub fn usual(&self) -> impl Iterator<Item = (usize, f64)> {
        let open = self
            .open
            .iter()
            .flat_map(|(chance, plays)| plays[0].parts().map(|(to, share)| (to, chance * share)));
        self.forced.iter().map(|&(to, chance)| (to as usize, chance)).chain(open)
    }
}

impl Roll for Moves {
    #[inline(always)]
    fn mean<'a, const N: usize, const FOLLOWS: bool>(
        &self,
        reached: impl Fn(usize) -> &'a [Block; N],
    ) -> [Block; N] {
        let mut sum = [Block::default(); N];
        for &(to, chance) in &self.forced {
            add_times(&mut sum, chance, reached(to as usize));
        }
        for (chance, plays) in &self.open {
            let mut best = [Block([f64::NEG_INFINITY; _]); N];
            for play in plays {
                let mut mixed = [Block::default(); N];
                for (to, share) in play.parts() {
                    add_times(&mut mixed, share, reached(to));
                }
                keep_better::<N, FOLLOWS>(&mut best, &mixed);
            }
            add_times(&mut sum, *chance, &best);
        }
        sum
    }
}

pub struct Chain<'a> {
    tables: &'a Tables,
    pub aim: Aim,
    /// By turn. The first node of each is the empty board.
    pub nodes: Vec<Vec<Node>>,
    /// By turn and node, for every turn but the last.
    pub moves: Vec<Vec<Moves>>,
}

/// The distinct positions that one turn can reach.
#[derive(Default)]
struct Pool {
    index: FxHashMap<Place, u32>,
    spots: Vec<(Spot, f32)>,
}

impl Pool {
    fn add(&mut self, spot: Spot, weight: f32) -> u32 {
        let index = *self.index.entry(spot.place).or_insert_with(|| {
            self.spots.push((spot, LEAST_WEIGHT));
            self.spots.len() as u32 - 1
        });
        self.spots[index as usize].1 += weight;
        index
    }
}

/// One node's plays as indices into a pool: the usual one of each roll, and the others by roll.
type Reached = ([u32; ROLLS.len()], Vec<(u8, u32)>);

impl<'a> Chain<'a> {
    /// Start `i` becomes node `i + 1`. Of several, those nearest the best get the most care.
    pub fn new(tables: &'a Tables, aim: Aim, starts: &[Position]) -> Self {
        let spots: Vec<Spot> = starts.iter().map(|start| tables.spot(start)).collect();
        let nearness = |rolls: &dyn Fn(&Spot) -> f32| {
            let least = spots.iter().map(rolls).fold(f32::INFINITY, f32::min);
            let behind = spots.iter().map(|spot| (rolls(spot) - least) / 0.03);
            behind.map(|behind| 1.0 / (1.0 + behind * behind) + 0.003).collect::<Vec<f32>>()
        };
        let mut weights = nearness(&|spot| spot.rolls);
        if aim.saves() {
            let saving = nearness(&|spot| tables.first_off(spot.place));
            weights.iter_mut().zip(saving).for_each(|(weight, saving)| *weight += saving);
        }
        let total: f32 = weights.iter().sum();
        let node =
            |(spot, weight): (&Spot, f32)| Node { place: spot.place, weight: weight / total };
        let off = Node { place: Place::OFF, weight: 0.0 };
        let first = [off].into_iter().chain(spots.iter().zip(weights).map(node)).collect();
        Self { tables, aim, nodes: vec![first], moves: Vec::new() }
    }

    fn is_end(&self, place: Place) -> bool {
        place == Place::OFF || (self.aim == Aim::Rolls && place.rank().is_some())
    }

    /// The weight of the last turn's nodes that still have to roll.
    pub fn unfinished(&self) -> f32 {
        let last = self.nodes[self.nodes.len() - 1].iter();
        last.filter(|node| !self.is_end(node.place)).map(|node| node.weight).sum()
    }

    /// Adds a turn.
    pub fn grow(&mut self, tolerance: f32) {
        let mut pool = Pool::default();
        pool.index.reserve(8 * self.nodes[self.nodes.len() - 1].len());
        pool.add(self.tables.spot_at_home(0), 0.0);
        let last = self.nodes[self.nodes.len() - 1].iter();
        let reached: Vec<Option<Reached>> = last
            .map(|node| (!self.is_end(node.place)).then(|| self.reach(node, &mut pool)))
            .collect();
        let points: Vec<Point> =
            pool.spots.iter().map(|&(spot, weight)| self.point(spot, weight)).collect();
        let (kept, links) = thin(&points, tolerance);

        let node = |&index: &u32| Node { place: pool.spots[index as usize].0.place, weight: 0.0 };
        let mut nodes: Vec<Node> = kept.iter().map(node).collect();
        for (link, point) in links.iter().zip(&points) {
            for (to, share) in link.parts() {
                nodes[to].weight += point.weight * share as f32;
            }
        }
        let mut chances = vec![0.0; nodes.len()];
        let moves = reached.iter().map(|reached| {
            reached.as_ref().map_or(Moves::default(), |reached| join(reached, &links, &mut chances))
        });
        self.moves.push(moves.collect());
        self.nodes.push(nodes);
    }

    fn reach(&self, node: &Node, pool: &mut Pool) -> Reached {
        let (tables, place) = (self.tables, node.place);
        let usual = tables.fan(place, Style::Win);
        let mut others: Vec<(u8, Spot)> = Vec::new();
        if let (Some(rank), Aim::Win | Aim::WinOrSave) = (place.rank(), self.aim) {
            let rivals = tables.home.rivals(rank).iter();
            others.extend(rivals.map(|&(roll, rank)| (roll, tables.spot_at_home(rank))));
        }
        let risks = if self.aim.saves() { place.times_lost(&tables.home) - 1 } else { 0 };
        let is_nearly_home = || place.rank().is_none() && tables.first_off(place) < NEARLY_SAVED;
        let styles = match risks {
            0 => &[][..],
            1 if is_nearly_home() => &[Style::SaveGammon, Style::SaveNextRoll],
            1 => &[Style::SaveGammon],
            _ => &[Style::SaveGammon, Style::SaveBackgammon],
        };
        for &style in styles {
            for (spot, roll) in tables.fan(place, style).into_iter().zip(0..) {
                let is_known = spot.place == usual[usize::from(roll)].place
                    || others.iter().any(|other| (other.0, other.1.place) == (roll, spot.place));
                others.extend((!is_known).then_some((roll, spot)));
            }
        }
        others.sort_by_key(|other| other.0);

        // The plays of one roll share its chance, so that the weights of a turn never grow.
        let rival = match self.aim {
            Aim::Save => 1.0 / RIVAL,
            Aim::WinOrSave => 1.0,
            Aim::Rolls | Aim::Win => RIVAL,
        };
        let mut parts = [1.0; ROLLS.len()];
        others.iter().for_each(|other| parts[usize::from(other.0)] += rival);
        let weight = |roll: usize| node.weight * ROLLS[roll].ways() as f32 / (36.0 * parts[roll]);
        let usual = std::array::from_fn(|roll| pool.add(usual[roll], weight(roll)));
        let add = |(roll, spot): (u8, Spot)| (roll, pool.add(spot, rival * weight(roll.into())));
        (usual, others.into_iter().map(add).collect())
    }

    fn point(&self, Spot { place, rolls }: Spot, weight: f32) -> Point {
        if self.is_end(place) {
            return Point { kind: 0, weight, at: [0.0; 3] };
        }
        let times = place.times_lost(&self.tables.home);
        let spread = match place.rank() {
            Some(rank) => SPREAD * self.tables.home.spreads[rank],
            None => WASTAGE * (rolls - place.pips() as f32 * 6.0 / 49.0),
        };
        let first_off = || if times > 1 { self.tables.first_off(place) } else { 0.0 };
        let at = match self.aim {
            Aim::Rolls | Aim::Win => [rolls, spread, 0.0],
            Aim::WinOrSave => [rolls, spread, first_off()],
            Aim::Save if times == 1 => [0.2 * rolls, 0.2 * spread, 0.0],
            Aim::Save if times == 2 => [first_off(), 0.1 * rolls, 0.0],
            Aim::Save => [first_off(), 0.1 * rolls, 0.2 * place.outside().highest() as f32],
        };
        Point { kind: 2 * times + u8::from(place.rank().is_some()), weight, at }
    }

    /// By turn: the chance of each node, from the first start and under the usual plays.
    pub fn chances(&self) -> Vec<Vec<f64>> {
        let mut turns: Vec<Vec<f64>> = self.nodes.iter().map(|n| vec![0.0; n.len()]).collect();
        turns[0][1] = 1.0;
        for (turn, moves) in self.moves.iter().enumerate() {
            for (from, moves) in moves.iter().enumerate() {
                let chance = turns[turn][from];
                moves.usual().for_each(|(to, share)| turns[turn + 1][to] += chance * share);
            }
        }
        turns
    }
}

/// One node's moves. `chances` is room to add them up in, and is left all zero.
fn join((usual, others): &Reached, links: &[Link], chances: &mut [f64]) -> Moves {
    let mut moves = Moves { forced: Vec::with_capacity(2 * ROLLS.len()), open: Vec::new() };
    let mut others = others.chunk_by(|a, b| a.0 == b.0).peekable();
    for (roll, (dice, &to)) in ROLLS.iter().zip(usual).enumerate() {
        let (chance, link) = (dice.ways() / 36.0, links[to as usize]);
        if let Some(others) = others.next_if(|others| usize::from(others[0].0) == roll) {
            let others = others.iter().map(|&(_, to)| links[to as usize]);
            moves.open.push((chance, [link].into_iter().chain(others).collect()));
            continue;
        }
        for (to, share) in link.parts().into_iter().filter(|part| part.1 > 0.0) {
            moves.forced.extend((chances[to] == 0.0).then_some((to as u32, 0.0)));
            chances[to] += chance * share;
        }
    }
    for (to, chance) in &mut moves.forced {
        *chance = std::mem::take(&mut chances[*to as usize]);
    }
    moves
}
