//! Remakes `data/bearoff-order.bin` and `data/chooser.bin`, in about five minutes of processor time:
//!
//! ```sh
//! cargo run --release --features training --example train_chooser
//! ```

fn main() -> std::io::Result<()> {
    let order = pipple_engine::solve::quick::bearoff_order();
    std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/data/bearoff-order.bin"), order)?;
    let weights = pipple_engine::solve::quick::train_chooser(|round, error| {
        eprintln!("round {round}: {:.2} pipples from its own targets", 100.0 * error);
    });
    std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/data/chooser.bin"), weights)
}
