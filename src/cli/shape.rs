//! The flags that shape a formula in both `fit` and `discover`.

use pipple::{Constraint, Loss, Result, Study};

#[derive(clap::Args)]
pub(crate) struct Shape {
    /// Hold a coefficient at a value, as in "pips=1" (repeatable)
    #[arg(long, value_name = "NAME=VALUE", allow_hyphen_values = true)]
    fix: Vec<String>,
    /// Keep a coefficient within bounds, either of which may be empty, as in "z=0.." (repeatable)
    #[arg(long, value_name = "NAME=LOW..HIGH", allow_hyphen_values = true)]
    bound: Vec<String>,
    /// The error to make least: the mean `squared`, the mean `absolute`, or the `worst` [default: squared]
    #[arg(long, value_name = "LOSS")]
    loss: Option<Loss>,
    /// Round every coefficient to a multiple of this
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub step: Option<f64>,
}

impl Shape {
    pub(crate) fn constraints(&self) -> Result<Vec<Constraint>> {
        let fixed = self.fix.iter().map(|text| Constraint::fixed(text));
        fixed.chain(self.bound.iter().map(|text| Constraint::bounded(text))).collect()
    }

    pub(crate) fn with_loss(&self, study: Study) -> Study {
        self.loss.into_iter().fold(study, Study::with_loss)
    }
}
