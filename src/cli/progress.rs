//! Progress on stderr, when that is a terminal.

use std::sync::OnceLock;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use pipple::Progress;

/// One line that shows the current stage.
#[derive(Default)]
pub(crate) struct Bar(OnceLock<ProgressBar>);

impl Bar {
    pub(crate) fn clear(&self) {
        if let Some(bar) = self.0.get() {
            bar.finish_and_clear();
        }
    }

    /// Runs `print` with the line out of its way.
    pub(crate) fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        match self.0.get() {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }
}

impl Progress for Bar {
    fn stage(&self, name: &str, steps: u64) {
        let bar = self.0.get_or_init(|| {
            let bar = ProgressBar::no_length();
            bar.enable_steady_tick(Duration::from_millis(120));
            bar
        });
        let template = match steps {
            0 => "{spinner} {msg} {elapsed}",
            _ => "{spinner} {msg} [{bar:24}] {percent}% {elapsed}",
        };
        bar.set_style(
            ProgressStyle::with_template(template).expect("a valid template").progress_chars("=> "),
        );
        bar.set_message(name.to_string());
        bar.update(|state| {
            state.set_len(steps);
            state.set_pos(0);
        });
    }

    fn advance(&self, steps: u64) {
        if let Some(bar) = self.0.get() {
            bar.inc(steps);
        }
    }
}
