//! What a cube rule decides.

use std::fmt;
use std::ops::{Index, IndexMut};

use serde::Serialize;

/// One of the three decisions that a cube rule makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Call {
    Double,
    Redouble,
    Take,
}

impl Call {
    pub const ALL: [Self; 3] = [Self::Double, Self::Redouble, Self::Take];

    pub fn title(self) -> &'static str {
        ["Double", "Redouble", "Take"][self]
    }
}

impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.title().to_lowercase())
    }
}

impl<T> Index<Call> for [T; 3] {
    type Output = T;

    fn index(&self, call: Call) -> &T {
        &self[call as usize]
    }
}

impl<T> IndexMut<Call> for [T; 3] {
    fn index_mut(&mut self, call: Call) -> &mut T {
        &mut self[call as usize]
    }
}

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
    #[doc(hidden)]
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
