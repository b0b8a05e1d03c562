//! The work of each way of counting, that of finding the pairs included.

use serde::Serialize;

use super::tutor::choices;
use super::{Colours, Reference};

// In units of one glance across the board. They are a judgement, and have not been measured on players.
const HORIZONTAL_POINT: u32 = 1;
const MAN_COUNTED: u32 = 2;
const SWAP: u32 = 2;
const FINDING_A_REFERENCE: u32 = 2;
const VERTICAL_POINTS: u32 = 3;

/// A way of cancelling. Among equals, the first is recommended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Way {
    /// Horizontal pairs alone, counting from 0.
    Horizontal,
    /// The best reference after recolouring.
    Full,
    /// The best reference, keeping the colours.
    Floating,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Plan {
    #[serde(rename = "method")]
    pub way: Way,
    pub reference: Reference,
    pub men: u32,
    pub work: u32,
}

impl Way {
    pub(crate) const ALL: [Self; 3] = [Self::Horizontal, Self::Full, Self::Floating];

    /// The men as they stand before any is cancelled.
    pub(crate) fn colours(self, start: Colours) -> Colours {
        if self == Self::Full { start.recoloured() } else { start }
    }

    pub(crate) fn plan(self, start: Colours) -> Plan {
        let colours = self.colours(start);
        let is_plain = self == Self::Horizontal;
        let reference = if is_plain { Reference::OFF } else { choices(colours)[0].reference };
        let [first, second, last] = colours.cancellations(reference);
        let pairs_of_points =
            |gone: Colours| gone.stacks(0).chain(gone.stacks(1)).count() as u32 / 2;
        let men = last.men().iter().sum();
        let work = MAN_COUNTED * men
            + SWAP * start.without(&colours).men()[0]
            + FINDING_A_REFERENCE * u32::from(!is_plain)
            + VERTICAL_POINTS * pairs_of_points(first.without(&second))
            + HORIZONTAL_POINT * pairs_of_points(second.without(&last));
        Plan { way: self, reference, men, work }
    }
}
