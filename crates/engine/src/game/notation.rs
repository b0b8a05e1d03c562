//! A game in words: `money, Jacoby` or `3-away 5-away, to 7, cube 2, roller owns`.

use std::fmt;
use std::str::FromStr;

use super::{Game, GameOptions, Phase, Player, Score};
use crate::error::{Error, Result, invalid, require};
use crate::text::excerpt;

const LONGEST: usize = 300;
const EXAMPLES: &str = "write \"money, Jacoby, beavers\", \"4-away 1-away, post-Crawford\" or \
    \"3-away 5-away, cube 2, opponent owns\"";

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let longer = |score: &Score| score.away.iter().all(|&points| points < score.length);
        let parts = [
            Some(self.away().map_or("money".into(), |[a, b]| format!("{a}-away {b}-away"))),
            self.score.filter(longer).map(|score| format!("to {}", score.length)),
            self.is_crawford().then(|| "Crawford".into()),
            (self.phase() == Phase::PostCrawford).then(|| "post-Crawford".into()),
            self.jacoby.then(|| "Jacoby".into()),
            self.beavers.then(|| "beavers".into()),
            (self.cube > 1 || self.owner.is_some()).then(|| format!("cube {}", self.cube)),
            self.owner.map(|owner| ["roller owns", "opponent owns"][owner].into()),
            (self.cube > 1 && self.owner.is_none()).then(|| "centred".into()),
            self.max_cube.map(|most| format!("limit {most}")),
        ];
        f.write_str(&parts.into_iter().flatten().collect::<Vec<String>>().join(", "))
    }
}

fn parse(text: &str) -> Result<Game> {
    require!(text.len() <= LONGEST, "it is longer than the limit of {LONGEST} characters");
    let text = text.to_lowercase().replace([',', ';', '-'], " ");
    let words: Vec<&str> = text.split_whitespace().collect();
    require!(!words.is_empty(), "{EXAMPLES}");
    let number =
        |word: &str| word.parse::<u32>().map_err(|_| invalid!("`{word}` is no whole number"));
    let (mut options, mut length, mut limit) = (GameOptions::default(), None, None);
    let (mut rest, mut is_centred) = (&words[..], false);
    while !rest.is_empty() {
        let (used, ()) = match *rest {
            ["money", ..] => (1, options.money = true),
            [mine, "away", his, "away", ..] => {
                (4, options.away = Some([number(mine)?, number(his)?]))
            }
            ["to", points, ..] => (2, length = Some(number(points)?)),
            ["crawford", ..] => (1, options.crawford = Some(true)),
            ["post", "crawford", ..] => (2, options.crawford = Some(false)),
            ["jacoby", ..] => (1, options.jacoby = Some(true)),
            ["beavers", ..] => (1, options.beavers = Some(true)),
            ["cube", value, ..] => (2, options.cube = Some(number(value)?)),
            ["roller", "owns", ..] => (2, options.owner = Some(Player::Roller)),
            ["opponent", "owns", ..] => (2, options.owner = Some(Player::Opponent)),
            ["centred", ..] => (1, is_centred = true),
            ["limit", value, ..] => (2, limit = Some(number(value)?)),
            _ => {
                return Err(invalid!("`{}` is not understood; {EXAMPLES}", rest[0]));
            }
        };
        rest = &rest[used..];
    }
    require!(!is_centred || options.owner.is_none(), "a centred cube has no owner");
    require!(length.is_none() || options.away.is_some(), "a match needs its score; {EXAMPLES}");
    let game = Game::MONEY.with(&options)?;
    let game = Game {
        owner: game.owner.filter(|_| !is_centred),
        score: game.score.map(|score| Score { length: length.unwrap_or(score.length), ..score }),
        max_cube: limit,
        ..game
    };
    game.check().map(|()| game)
}

impl FromStr for Game {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        parse(text).map_err(|error| error.at(format!("in the game `{}`", excerpt(text))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_reads_back_from_its_words() {
        for text in [
            "money",
            "money, Jacoby, beavers, cube 2, centred, limit 64",
            "4-away 1-away, to 7, Crawford",
            "4-away 1-away, post-Crawford, cube 2, opponent owns",
            "3-away 5-away, cube 4, roller owns",
        ] {
            assert_eq!(text.to_uppercase().parse::<Game>().unwrap().to_string(), text);
        }
        let game: Game = "3 away 5 away opponent owns".parse().unwrap();
        assert_eq!(game.swapped().to_string(), "5-away 3-away, cube 2, roller owns");
    }

    #[test]
    fn a_game_that_cannot_arise_is_refused() {
        for (text, cause) in [
            ("money, cube 3", "power of two"),
            ("money, Crawford", "1-away"),
            ("4-away 1-away, Crawford, cube 2", "cannot be turned"),
            ("0-away 3-away", "has won"),
            ("3-away 3-away, Jacoby", "money games"),
            ("9-away 3-away, to 7", "match to 7"),
            ("money 3-away 3-away", "not both"),
            ("friendly", "not understood"),
        ] {
            let error = text.parse::<Game>().unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
