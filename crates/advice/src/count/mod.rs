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

use colours::Colours;
pub use page::CountDocument;
pub use reference::Reference;
use survey::METHODS;
pub use survey::{CountSurvey, survey_counts};
pub use tutor::{CountOptions, PipCount, count};
use tutor::{CountStep, Stage};
use work::{Plan, Way};
