//! What a cube rule decides.

use std::fmt;

use serde::Serialize;

/// One of the three decisions that a cube rule makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Call {
    Double,
    Redouble,
    Take,
}

#[allow(missing_docs)]
impl Call {
    pub const ALL: [Self; 3] = [Self::Double, Self::Redouble, Self::Take];

    pub(crate) fn title(self) -> &'static str {
        ["Double", "Redouble", "Take"][self]
    }
}

impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.title().to_lowercase())
    }
}

pipple_engine::indexes_arrays!(Call, 3);

/// What to do with the cube. It displays as a verdict, such as "Double, take".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CubeAction {
    /// Whether the roller doubles a centred cube.
    pub double: bool,
    /// Whether he doubles a cube that he owns.
    pub redouble: bool,
    /// Whether his opponent takes.
    pub take: bool,
}

impl CubeAction {
    /// From whether to double, to redouble and to take.
    pub fn new([double, redouble, take]: [bool; 3]) -> Self {
        Self { double, redouble, take }
    }

    #[doc(hidden)]
    pub fn says(self, call: Call) -> bool {
        [self.double, self.redouble, self.take][call]
    }
}

impl fmt::Display for CubeAction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let offer = match (self.double, self.redouble) {
            (true, true) => "Double, redouble",
            (true, false) => "Double, no redouble",
            (false, true) => "No double, redouble",
            (false, false) => "No double",
        };
        write!(f, "{offer}, {}", if self.take { "take" } else { "pass" })
    }
}
