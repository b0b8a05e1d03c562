//! Reads a question as it is typed: an ID, one side, two sides or two pip counts.

use super::setup::Remark;
use super::{HOME, Position, Setup, typical_board};
use crate::error::{Error, Result, invalid, require};
use crate::text::excerpt;

const BETWEEN_SIDES: [char; 6] = ['"', '“', '”', '\'', '/', '\n'];

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// The numbers of `90 100`, `90, 100`, `90-100` or `90 vs 100`.
fn two_numbers(text: &str) -> Option<[&str; 2]> {
    let text = text.trim().trim_matches(BETWEEN_SIDES);
    let between = text.trim_matches(|c: char| c.is_ascii_digit());
    let (first, second) = text.split_once(between)?;
    let joint = between.trim_matches(|c: char| c.is_whitespace() || c == '"').to_lowercase();
    let is_joint = ["", ",", ";", "-", "–", "/", "v", "vs", "vs.", "to"].contains(&&*joint);
    (is_joint && is_number(first) && is_number(second)).then_some([first, second])
}

fn pip_count(word: &str) -> Result<u32> {
    let shown = excerpt(word);
    require!(
        word.len() == 1 || word.len() < HOME - 1 && !word.starts_with('0'),
        "`{shown}` could be a pip count, or the men on each point. Write a pip count without \
         leading zeros (102), a bearoff as six counts with the 6-point first (\"0 0 0 1 0 2\"), \
         or point:count pairs (\"3:1 1:2\")"
    );
    word.parse().map_err(Error::internal)
}

impl Setup {
    /// Reads what `pipple eval` does, from its arguments or from one piece of text.
    ///
    /// That is whatever a `Setup` parses from; or two sides, as two words or parted by quotes, a
    /// slash or a new line; or two pip counts, which stand for [typical boards](typical_board).
    ///
    /// # Errors
    /// It is none of those.
    pub fn from_words(words: &[&str]) -> Result<Self> {
        let text = words.join(" ");
        if text.len() > super::notation::LONGEST {
            return text.parse();
        }
        if let Some(counts) = two_numbers(&text) {
            let [roller, opponent] = counts.map(|word| typical_board(pip_count(word)?));
            let mut setup = Self::from(roller?).against(opponent?)?;
            setup.remark = Some(Remark::Typical);
            return Ok(setup);
        }
        let parts = words.iter().flat_map(|word| word.split(BETWEEN_SIDES)).map(str::trim);
        let mut sides: Vec<String> = parts.filter(|p| !p.is_empty()).map(String::from).collect();
        // Counts may come without quotes.
        let numbers: Vec<&str> = text.split_whitespace().collect();
        if numbers.iter().all(|word| is_number(word)) && [1, numbers.len()].contains(&sides.len()) {
            sides = numbers.chunks(HOME).map(|side| side.join(" ")).collect();
        }
        let is_side = |text: &String| text.parse::<Position>().is_ok();
        match (&sides[..], text.parse::<Self>()) {
            (_, Ok(whole)) if whole.game().is_some() || whole.opponent().is_some() => Ok(whole),
            ([roller, opponent], whole)
                if sides.iter().all(is_side) || whole.is_err() && sides.iter().any(is_side) =>
            {
                roller.parse::<Self>()?.against(opponent.parse()?)
            }
            ([_, _, _, ..], _) if sides.iter().all(is_side) => Err(invalid!(
                "there are more than two sides; put quotes around each, as in \"13:1 8:2\""
            )),
            ([only], Err(_)) => only.parse(),
            (_, whole) => whole,
        }
    }

    /// Whether its boards only stand for two pip counts.
    pub fn is_typical(&self) -> bool {
        self.remark == Some(Remark::Typical)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_sides_and_two_pip_counts_are_read_as_people_type_them() {
        let read = |words: &[&str]| Setup::from_words(words).unwrap();
        let sides: Setup = "ag0AAPEJAAAAAA".parse().unwrap();
        assert_eq!(read(&["1 0 5 0 0 1", "2 1 2 1 1 0"]), sides);
        for text in
            ["1 0 5 0 0 1 2 1 2 1 1 0", "“1 0 5 0 0 1” “2 1 2 1 1 0”", "6:1 4:5 1:1 / 2 1 2 1 1 0"]
        {
            assert_eq!(read(&[text]), sides, "{text}");
        }
        assert_eq!(read(&["6:1\n5:1"]).opponent(), "5:1".parse().ok());
        for text in ["90 100", "90, 100", "90-100", " 90 VS 100\n", "90\t100"] {
            let setup = read(&[text]);
            assert!(setup.is_typical() && setup.game().is_none(), "{text}");
            assert!(setup.sides().map(|side| side.pips()).eq([90, 100]), "{text}");
        }
    }

    #[test]
    fn counts_run_together_are_no_pip_counts() {
        for text in ["000102 000021", "102000 210000", "21 012", "10200-21"] {
            let message = Setup::from_words(&[text]).unwrap_err().to_string();
            assert!(message.contains("pip count, or the men on each point"), "{message}");
        }
    }
}
