//! What a study's split gains, and what its constraints cost.

use crate::domain::Domain;
use crate::fit::{Bounds, Regression, Study};
use crate::idea::{Trial, Verdict};

/// One formula for all the positions, against one for each case. `None` without a split.
pub(crate) fn split_verdict(study: &Study, domain: &Domain) -> Option<Verdict> {
    study.cut.as_ref()?;
    let mut whole = study.clone();
    whole.cut = None;
    Some(Verdict::new(
        [&Trial::new(&whole, domain).ok()?, &Trial::new(study, domain).ok()?],
        domain,
    ))
}

/// The figure that the loss makes least, with every coefficient free. `None` if they all are, or if
/// they would then be collinear.
pub(crate) fn unconstrained_error(study: &Study, domain: &Domain) -> Option<f64> {
    study.terms.iter().flat_map(|term| term.constraints()).next()?;
    let mut free = study.clone();
    for term in &mut free.terms {
        term.bounds = Bounds::FREE;
        term.entries.iter_mut().for_each(Vec::clear);
    }
    Some(Regression::of(&free, domain).ok()?.error())
}
