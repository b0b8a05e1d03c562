//! Builds the home board's table now, which would otherwise be a third of every quick answer.

#[path = "src/solve/quick/home_table.rs"]
#[allow(dead_code, reason = "only the library reads the table")]
mod home_table;

use std::env::var;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(home_table)");
    // The web page must stay small, and another byte order could not read it. Both build their own.
    let our_order = if cfg!(target_endian = "little") { "little" } else { "big" };
    if var("CARGO_CFG_TARGET_ARCH")? != "wasm32" && var("CARGO_CFG_TARGET_ENDIAN")? == our_order {
        let table = home_table::build(pipple_data::BEAROFF_ORDER);
        std::fs::write(format!("{}/home.bin", var("OUT_DIR")?), bytemuck::cast_slice(&table))?;
        println!("cargo::rustc-cfg=home_table");
    }
    Ok(())
}
