//! The control to try after each kind of refusal.

use pipple_engine::error::{Error, Remedy};

/// An error's text, and then what to do on the page.
pub fn explained(error: &Error) -> String {
    let advice = match error.remedy() {
        Some(Remedy::AnotherGame) => "; change the score or the cube",
        Some(Remedy::LongerTable) => {
            "; choose a longer table under “Match equities”, or play for money"
        }
        Some(Remedy::AsMatch) => "; add it on the Review page",
        Some(Remedy::AsList) => "; choose it under “Positions” in the Lab",
        Some(Remedy::AsPosition) => "; open it on the Position page",
        Some(Remedy::FileOfPositions) => ". Choose your CSV under “Positions”",
        Some(Remedy::BothSides) => ". Choose “The built-in games” under “Positions”",
        Some(Remedy::MenOutside) => ". Tick “Men outside too”",
        Some(Remedy::MoreTerms(_)) => "; raise “Most terms”",
        Some(Remedy::Sample) => ". Give a number under “Sample”, such as 5000",
        Some(Remedy::FinerStep) => "; widen them, or round to a finer step",
        Some(Remedy::Threshold) => ", or tick “At the best threshold”",
        Some(Remedy::KeepContact) => {
            " To keep contact, estimate “a column of my file” and tick “Contact too”"
        }
        Some(Remedy::ContactValues | Remedy::ContactTarget) => {
            ". Choose “a column of my file” under “Estimate”, or untick “Contact too”"
        }
        _ => "",
    };
    format!("{error}{advice}")
}
