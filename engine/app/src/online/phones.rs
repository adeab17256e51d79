//! Serving the game's web page from a host, for phones and other browsers on its network.

use std::time::Duration;

use egui::{ProgressBar, Ui};
use nightjar_core::{Files, Job};
use nightjar_net::RunningServer;

use super::pages::{address_rows, aside};
use crate::{Game, export::SiteMaker, theme};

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
                ui.label(aside(
                    ui,
                    "Making the page. Building its player takes minutes, once.".into(),
                ));
                ui.add(ProgressBar::new(job.fraction()).desired_height(8.0));
                ui.ctx().request_repaint_after(PROGRESS_EVERY);
            }
            Self::Served(urls) => {
                ui.label(aside(ui, "In a browser, with nothing to install:".into()));
                address_rows(ui, urls);
            }
            Self::Off | Self::Failed(_) => {
                if let Self::Failed(cause) = self {
                    ui.label(aside(ui, format!("There is no page: {cause}")).color(theme::ERROR));
                }
                if ui.button("Let phones join").clicked() {
                    let SiteMaker(make) = maker.clone();
                    *self = Self::Making(Job::spawn(
                        move |progress| Some(make(&game, progress)),
                        || {},
                    ));
                    ui.ctx().request_repaint();
                }
                let about = "Serves the game as a web page, with all its saved maps, to anyone who can connect.";
                ui.label(aside(ui, about.into()));
            }
        }
    }
}
