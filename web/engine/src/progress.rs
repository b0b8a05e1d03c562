//! News of a long job, for the page's progress bar.

use std::sync::{Mutex, MutexGuard};

use pipple_engine::context::Progress;
use serde::Serialize;
use ts_rs::TS;

use crate::Reply;

#[derive(Clone, Default, Serialize, TS)]
pub struct Stage {
    name: String,
    done: f64,
    /// Zero if it is not known.
    all: f64,
}

/// It has a stage only while the page wants news, which would only slow a quick answer down.
#[derive(Default)]
pub struct Reporter(Mutex<Option<Stage>>);

impl Reporter {
    fn lock(&self) -> MutexGuard<'_, Option<Stage>> {
        self.0.lock().expect("a panic ends the engine")
    }

    pub fn watch(&self, is_watched: bool) {
        *self.lock() = is_watched.then(Stage::default);
    }
}

impl Progress for Reporter {
    fn stage(&self, name: &str, steps: u64) {
        let Some(stage) = &mut *self.lock() else { return };
        *stage = Stage { name: name.into(), done: 0.0, all: steps as f64 };
        Reply::Progress(stage.clone()).send();
    }

    /// Only each whole percent is news.
    fn advance(&self, steps: u64) {
        let Some(stage) = &mut *self.lock() else { return };
        let percent = |stage: &Stage| (100.0 * stage.done / stage.all) as u32;
        let before = percent(stage);
        stage.done += steps as f64;
        if percent(stage) > before {
            Reply::Progress(stage.clone()).send();
        }
    }
}
