//! The floating reference point colourless pip count.
//!
//! Each side has 15 men, those borne off standing on its 0-point. The lead is the opponent's
//! pips minus the roller's, and stays the same when every man is counted from a reference point.

mod colours;
mod page;
mod reference;
mod survey;
mod tutor;
mod work;

pub use colours::Colours;
pub use page::CountDocument;
pub use reference::Reference;
pub use survey::{CountSurvey, METHODS, survey_counts};
pub use tutor::{CountOptions, CountStep, PipCount, Stage, count};
pub use work::{Plan, Way};
