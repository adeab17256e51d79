//! Serving the game's web page from a host, for phones and other browsers on its network.

use std::time::Duration;

use egui::{ProgressBar, Ui};
use nightjar_core::{Files, Job};
use nightjar_net::RunningServer;

use super::widgets::{address_rows, aside};
use crate::{
    Game,
    export::SiteMaker,
    menus::{self, say},
    theme,
    words::online as text,
};

const PROGRESS_EVERY: Duration = Duration::from_millis(200);

/// How far a host is with its page. It serves none until it is asked to, since the page holds all
/// of the game's files, and a room's password does not guard it.
pub(super) enum Page {
    Off,
    Making(Job<Result<Files, String>>),
    Failed(String),
    Served(Vec<String>),
}

impl Page {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        maker: &SiteMaker,
        game: Game,
        server: &dyn RunningServer,
    ) {
        if let Self::Making(job) = self
            && let Some(made) = job.take()
        {
            *self = match made.unwrap_or_else(|panic| Err(format!("it {panic}"))) {
                Ok(site) => {
                    let urls = server.serve_site(site);
                    tracing::info!("serving the page at {}", urls.join(", "));
                    Self::Served(urls)
                }
                Err(cause) => Self::Failed(cause),
            };
        }
        ui.add_space(4.0);
        match self {
            Self::Making(job) => {
                ui.label(aside(ui, say(ui, text::MAKING_PAGE)));
                ui.add(ProgressBar::new(job.fraction()).desired_height(8.0));
                ui.ctx().request_repaint_after(PROGRESS_EVERY);
            }
            Self::Served(urls) => {
                ui.label(aside(ui, say(ui, text::PAGE_IS_SERVED)));
                address_rows(ui, urls);
            }
            Self::Off | Self::Failed(_) => {
                if let Self::Failed(cause) = self {
                    let line = menus::words(ui).fill(text::NO_PAGE, &[("cause", cause)]);
                    ui.label(aside(ui, line).color(theme::ERROR));
                }
                if ui.button(say(ui, text::LET_PHONES_JOIN)).clicked() {
                    let SiteMaker(make) = maker.clone();
                    *self = Self::Making(Job::spawn(
                        move |progress| Some(make(&game, progress)),
                        || {},
                    ));
                    ui.ctx().request_repaint();
                }
                ui.label(aside(ui, say(ui, text::LET_PHONES_JOIN_HELP)));
            }
        }
    }
}
