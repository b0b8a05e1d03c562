//! Men, dice, plays, notations and IDs.

mod caption;
#[allow(missing_docs)]
mod contact;
mod dice;
mod drawing;
mod gnubg_id;
mod notation;
mod ogid;
mod paste;
mod plays;
mod position;
mod setup;
mod snowie;
mod typical;
mod words;
mod xgid;

pub use contact::Table;
pub use dice::{Dice, ROLLS};
pub use plays::{Play, for_each_play, legal_plays, movable, points_in};
pub use position::{BAR, HOME, MEN, Men, Position, any_position};
pub use setup::Setup;
pub use snowie::table as snowie_table;
pub use typical::{MOST_PIPS, typical_board};
pub use xgid::sides as xgid_sides;
