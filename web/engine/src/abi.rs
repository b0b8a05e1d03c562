//! The one function that `web/src/engine/worker.ts` calls.

use std::cell::RefCell;
use std::io::stdin;

use pipple_engine::error::Error;

use crate::{Engine, Reply, remedy};

thread_local! {
    static ENGINE: RefCell<Engine> = RefCell::new(Engine::new().expect("the budget is in range"));
}

/// Answers the request on standard input with a line on standard output.
#[unsafe(no_mangle)]
extern "C" fn answer() {
    serde_json::from_reader(stdin().lock())
        .map_err(Error::internal)
        .and_then(|request| ENGINE.with_borrow_mut(|engine| engine.answer(request)))
        .unwrap_or_else(|error| Reply::Error(remedy::explained(&error)))
        .send();
}
