//! The flags that name a family of positions.

use pipple::{Family, Remedy, Result};

#[derive(clap::Args)]
pub(crate) struct FamilyFlags {
    /// Use every position of a family, such as "1:2-14 7-24:1". Each POINTS:MEN puts so many men on those points in every way, and a / starts the opponent's side
    #[arg(long, value_name = "SPEC", allow_hyphen_values = true)]
    family: Option<String>,
    /// Take a seeded sample of this many positions of the family
    #[arg(long, value_name = "N")]
    pub sample: Option<usize>,
}

impl FamilyFlags {
    /// The family, before any sample is taken.
    pub(crate) fn whole(&self) -> Result<Option<Family>> {
        self.family.as_deref().map(str::parse).transpose()
    }

    pub(crate) fn sampled(&self) -> Result<Option<Family>> {
        match (self.whole()?, self.sample) {
            (Some(family), Some(positions)) => family.with_sample(positions).map(Some),
            (None, Some(_)) => Err(Remedy::Family.mends("only a family can be sampled")),
            (family, None) => Ok(family),
        }
    }
}
