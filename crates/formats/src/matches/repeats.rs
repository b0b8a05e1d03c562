//! Finds a game that has been read before, whole or in part.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};

use itertools::Itertools;

use super::PlayedGame;

/// Two games that agree for this many turns are one, whatever the players are called.
const BEYOND_CHANCE: usize = 10;

#[derive(Clone, Debug, Default)]
pub(crate) struct Repeats {
    hasher: RandomState,
    games: HashMap<u64, Vec<usize>>,
}

/// Whether `whole` has all that `part` has.
pub(crate) fn covers(whole: &PlayedGame, part: &PlayedGame) -> bool {
    part.turns.len() <= whole.turns.len()
        && part.turns.iter().zip(&whole.turns).all(|(part, whole)| part.begins(whole))
}

impl Repeats {
    /// Another record of the game would share one of these.
    fn keys(&self, game: &PlayedGame) -> impl Iterator<Item = u64> + use<> {
        let key = |turns: usize, players: Option<(u32, Vec<String>)>| {
            let boards = game.turns.get(..turns)?.iter().map(|turn| turn.start().roller());
            let dice = game.turns[0].roll.map(|roll| roll.dice);
            Some(self.hasher.hash_one((boards.collect_vec(), dice, players)))
        };
        let names = game.names.iter().map(|name| name.to_lowercase()).sorted().collect();
        [key(BEYOND_CHANCE, None), key(1, Some((game.number, names)))].into_iter().flatten()
    }

    /// The place of the same game among `games`.
    pub(crate) fn find(&self, games: &[PlayedGame], game: &PlayedGame) -> Option<usize> {
        let alike = self.keys(game).filter_map(|key| self.games.get(&key)).flatten();
        alike.copied().find(|&at| covers(&games[at], game) || covers(game, &games[at]))
    }

    pub(crate) fn add(&mut self, at: usize, game: &PlayedGame) {
        self.keys(game).for_each(|key| self.games.entry(key).or_default().push(at));
    }
}
