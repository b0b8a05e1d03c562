//! The one screen that `review` prints.

use itertools::Itertools;
use pipple_engine::text::grouped;
use pipple_page::Page;

use crate::review::Review;

const LINES: usize = 24;

/// How much of each thing is shown.
#[derive(Clone, Copy)]
struct Room {
    players: usize,
    themes: usize,
    /// The themes whose advice is given.
    lessons: usize,
    notices: usize,
    /// The sentences about the worst mistake.
    sentences: usize,
}

/// From the roomiest to the tightest.
const ROOMS: [Room; 9] = [
    Room { players: 4, themes: 5, lessons: 2, notices: 3, sentences: 9 },
    Room { players: 2, themes: 5, lessons: 1, notices: 3, sentences: 9 },
    Room { players: 2, themes: 3, lessons: 1, notices: 3, sentences: 9 },
    Room { players: 2, themes: 2, lessons: 1, notices: 3, sentences: 9 },
    Room { players: 2, themes: 3, lessons: 1, notices: 2, sentences: 2 },
    Room { players: 2, themes: 3, lessons: 1, notices: 2, sentences: 1 },
    Room { players: 2, themes: 5, lessons: 1, notices: 3, sentences: 0 },
    Room { players: 2, themes: 3, lessons: 1, notices: 2, sentences: 0 },
    Room { players: 2, themes: 2, lessons: 1, notices: 1, sentences: 0 },
];

impl Review {
    pub(super) fn screen(&self) -> Page {
        let (players, themes) = (self.players(), self.themes());
        let left_out = self.matches.left_out.iter().map(|notice| format!("Left out: {notice}"));
        let ungraded = self.ungraded().into_iter().map(|it| format!("Ending not graded: {it}"));
        let notices: Vec<String> = left_out.chain(ungraded).chain(self.matches.notes()).collect();
        let page = |room: Room| {
            let mut page = Page::default();
            let rest =
                [(players.len(), room.players, "players"), (notices.len(), room.notices, "notes")];
            let rest = rest.into_iter().filter(|(all, shown, _)| all > shown);
            let rest: String =
                rest.map(|(all, _, what)| format!(", all {} {what}", grouped(all))).collect();
            page.text(format!(
                "{} Add --out FOLDER for every mistake{rest} and the charts.",
                self.scope()
            ));
            if !players.is_empty() {
                page.table(super::rates_table(&players[..room.players.min(players.len())], ""));
            }
            page.list(notices.iter().take(room.notices).cloned());
            if themes.is_empty() {
                page.text("No mistake was found.");
                return page;
            }
            page.table(super::themes_table(&themes[..room.themes.min(themes.len())], ""));
            for (theme, opening) in themes.iter().take(room.lessons).zip(["Study this", "And then"])
            {
                page.text(format!("{opening}: {}. {}", theme.title.to_lowercase(), theme.advice));
            }
            if let Some(&worst) = self.mistakes().first().filter(|_| room.sentences > 0) {
                let worst = &self.decisions[worst];
                let (place, id) = (self.place(worst), worst.setup.gnubg_id());
                let sentences = self.explanation(worst).into_iter().take(room.sentences).join(" ");
                page.text(format!("The worst mistake is in {place} ({id}). {sentences}"));
            }
            page
        };
        let fits =
            ROOMS.into_iter().map(page).find(|page| page.to_string().lines().count() <= LINES);
        fits.unwrap_or_else(|| page(ROOMS[ROOMS.len() - 1]))
    }
}
