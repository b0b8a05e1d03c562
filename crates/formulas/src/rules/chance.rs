//! A formula for the winning chance, as a cube rule.

use pipple_engine::error::Result;

use super::{Case, CubeRule, Look, Reckoning};
use crate::features::{Link, Piece, Piecewise, check_name};

/// Johansen's thresholds for money, which the published chances get too.
const TESTS: [&str; 3] = ["p >= 69", "p >= 72", "p <= 78"];

impl CubeRule {
    /// Each case of the formula is a case of the rule.
    #[doc(hidden)]
    pub fn of_chance(name: &str, formula: &Piecewise, link: Link) -> Result<Self> {
        check_name(name)?;
        let case = |Piece { when, formula }: &Piece| {
            let words = format!("the roller's chance in percent, 100 × {}", link.written(formula));
            let looks =
                vec![Look::new("p", &format!("100 * ({})", link.written(formula)), Some(words))?];
            let method = Reckoning::new(&looks, &[], TESTS, Some(["p", "p percent"]))?;
            let when =
                when.as_ref().map(|it| Look::new("when", &it.to_string(), Some(it.clause())));
            Ok(Case { when: when.transpose()?, count: Vec::new(), looks, method })
        };
        let mut cases = formula.pieces.iter().map(case).collect::<Result<Vec<_>>>()?;
        let last = Case { when: None, ..cases.pop().expect("a formula has a case") };
        let about = "This is a study's rounded formula for the winning chance, with Johansen's thresholds. \
            A score on the positions that it was fitted to flatters it slightly, and it is untested on \
            races unlike them.";
        let title = Some(format!("Study {name}"))
            .filter(|it| check_name(it).is_ok())
            .unwrap_or(name.into());
        let mut rule = Self::of_one_case(name, &title, about, last);
        rule.cases.splice(..0, cases);
        Ok(rule.unlike_the_shipped())
    }
}
