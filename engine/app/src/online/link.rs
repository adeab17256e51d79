//! A connection to a server, as a runner's source of the game.

use std::{cell::RefCell, rc::Rc, time::Duration};

use nightjar_core::{Bytes, Files, GameData, Rules, Session};
use nightjar_net::{
    Client, Connection, Match, Picture,
    protocol::{Person, Token},
};

use super::Multiplayer;
use crate::{Remote, StateView};

pub(super) struct Link<R: Rules> {
    pub(super) client: Client<dyn Match<Rules = R>>,
    pub(super) url: String,
    pub(super) socket: Box<dyn Connection>,
    /// The player whom the host has picked to remove, until that is confirmed or cancelled.
    pub(super) removing: Option<Person>,
    /// The player's own project, for the next room that they enter.
    files: Rc<RefCell<Files>>,
    /// That of the last match to end in this room.
    run: Option<Bytes>,
    was_over: bool,
}

impl<R: Rules> Link<R> {
    pub(super) fn new(
        url: &str,
        nickname: &str,
        key: Option<Token>,
        &Multiplayer { transport, enter, .. }: &Multiplayer<R>,
        files: &Files,
    ) -> Self {
        let files = Rc::new(RefCell::new(files.clone()));
        let latest = files.clone();
        let client = Client::with_key(R::Data::NAME, nickname, key, move |seat, map| {
            enter(seat, &latest.borrow(), map)
        });
        Self {
            client,
            url: url.to_owned(),
            socket: (transport.connect)(url),
            removing: None,
            files,
            run: None,
            was_over: false,
        }
    }

    pub(super) fn offer_files(&mut self, files: &Files) {
        self.files.replace(files.clone());
        if let Some(game) = self.client.game_mut() {
            game.offer_files(files);
        }
    }
}

impl<R: Rules> Remote<R> for Link<R> {
    /// The socket's clock is used, since it also says when each message came.
    fn advance(
        &mut self,
        _: Duration,
        input: &mut dyn FnMut(StateView<'_, R>) -> R::Input,
        events: &mut Vec<R::Event>,
    ) {
        let seat = self.client.seat().unwrap_or_default();
        let mut player =
            |state: &R::State, world: &R::World| input(StateView::still(world, state, seat));
        self.client.exchange(&mut *self.socket, &mut player, events);
        let is_over = self.state_view().is_some_and(|view| R::is_over(view.state));
        if !std::mem::replace(&mut self.was_over, is_over) && is_over {
            // The end screen must not offer the match before this one.
            self.run = None;
            if let Some((compared, made)) = self.client.game().and_then(Match::prediction_record) {
                let (all, unexplained) = (made.total(), made.unexplained);
                tracing::info!(
                    "the match has ended: {compared} snapshots, {all} corrections, {unexplained} unexplained"
                );
            }
        }
        self.run = self
            .client
            .game_mut()
            .and_then(|game| game.take_run().map(Bytes::from).or(self.run.take()));
    }

    fn state_view(&self) -> Option<StateView<'_, R>> {
        state_view(&self.client)
    }

    fn session(&self) -> Option<&Session<R>> {
        self.client.game()?.session()
    }

    fn host_files(&self) -> Option<&Files> {
        self.client.game()?.host_files()
    }

    fn received_run(&self) -> Option<&Bytes> {
        self.run.as_ref()
    }
}

/// What a client's player sees, once they are in a match.
pub fn state_view<M: Match + ?Sized>(client: &Client<M>) -> Option<StateView<'_, M::Rules>> {
    let Picture { world, previous, current, blend, partner } = client.game()?.picture()?;
    Some(StateView { world, state: current, previous, blend, seat: client.seat()?, partner })
}
