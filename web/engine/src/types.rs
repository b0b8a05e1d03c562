//! The page's TypeScript types, from the structs of this crate.

use std::collections::BTreeMap;
use std::{env, fs};

use ts_rs::{Config, TS, TypeVisitor};

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../src/engine/types.ts");

#[derive(Default)]
struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let config = Config::new().with_array_tuple_limit(2);
        if T::output_path().is_some() && !self.0.contains_key(&T::ident(&config)) {
            let text = format!("\n{}export {}\n", T::docs().unwrap_or_default(), T::decl(&config));
            self.0.insert(T::ident(&config), text.replace(" \n", "\n"));
            T::visit_dependencies(self);
        }
    }
}

#[test]
fn the_pages_types_are_current() {
    let mut found = Declarations::default();
    found.visit::<crate::Request>();
    found.visit::<crate::Reply>();
    let mut types =
        String::from("// Written from web/engine by `WRITE_TYPES=1 cargo test -p pipple-web`.\n");
    types.extend(found.0.into_values());
    if env::var_os("WRITE_TYPES").is_some() {
        fs::write(PATH, &types).unwrap();
    }
    let stored = fs::read_to_string(PATH).unwrap().replace("\r\n", "\n");
    assert!(stored == types, "types.ts is stale: run this test with WRITE_TYPES=1");
}
