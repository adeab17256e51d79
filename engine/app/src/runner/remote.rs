//! Where a runner's game comes from when it is not the local session.

use std::{any::Any, time::Duration};

use nightjar_core::{Bytes, Files, Rules, Seat, Session, run::RunError};

use crate::{GameRunner, View};

/// A game as one player sees it between two ticks.
pub struct StateView<'a, R: Rules> {
    /// The map being played.
    pub world: &'a R::World,
    /// The game after the latest tick.
    pub state: &'a R::State,
    /// The game one tick before that.
    pub previous: &'a R::State,
    /// How far to draw things from `previous` to `state`, from 0 to 1.
    pub blend: f32,
    /// Who sees it.
    pub seat: Seat,
    /// The other player's name, in a game for two.
    pub partner: Option<&'a str>,
}

impl<'a, R: Rules> StateView<'a, R> {
    /// A session as the one whose run it is sees it.
    pub fn of(session: &'a Session<R>, blend: f32) -> Self {
        let (world, state, previous) = (session.world(), session.state(), session.previous());
        Self { world, state, previous, blend, seat: session.viewer().seat, partner: None }
    }

    /// One state with nothing to blend from, which is all that choosing an input needs.
    pub fn still(world: &'a R::World, state: &'a R::State, seat: Seat) -> Self {
        Self { world, state, previous: state, blend: 1.0, seat, partner: None }
    }
}

/// A game that is played with others.
pub trait Remote<R: Rules>: Any {
    /// Lets `elapsed` pass. It calls `input` for each tick that needs the player's, and appends
    /// the events that the player should see and hear.
    fn advance(
        &mut self,
        elapsed: Duration,
        input: &mut dyn FnMut(StateView<'_, R>) -> R::Input,
        events: &mut Vec<R::Event>,
    );

    /// What to draw, once there is anything.
    fn state_view(&self) -> Option<StateView<'_, R>>;

    /// The whole game with its record, where this side runs it.
    fn session(&self) -> Option<&Session<R>> {
        None
    }

    /// The files that the host has sent, on a guest that draws their sprites.
    fn host_files(&self) -> Option<&Files> {
        None
    }

    /// The file of the last match to end, where a server records it.
    fn received_run(&self) -> Option<&Bytes> {
        None
    }
}

impl<V: View> GameRunner<V> {
    /// Whether an online game is what it shows.
    pub fn is_remote(&self) -> bool {
        self.remote.as_ref().is_some_and(|remote| remote.state_view().is_some())
    }

    /// What the host of the game that it shows has sent, which is nothing in a local one.
    pub(super) fn host_files(&self) -> Files {
        let remote = self.remote.as_ref().filter(|_| self.is_remote());
        remote.and_then(|remote| remote.host_files()).cloned().unwrap_or_default()
    }

    /// The file of the run that it shows, from the start of the round. A match that a server runs
    /// has none until it has ended.
    pub fn run_file(&self) -> Option<Result<Vec<u8>, RunError>> {
        let of = |session: &Session<_>| session.recording_of_round().to_bytes();
        match self.remote.as_ref().filter(|_| self.is_remote()) {
            Some(remote) => {
                remote.session().map(of).or_else(|| Some(Ok(remote.received_run()?.to_vec())))
            }
            None => Some(of(&self.session)),
        }
    }

    /// Whether there is a [`run_file`](Self::run_file) with any play in it.
    pub fn has_run(&self) -> bool {
        match self.remote.as_ref().filter(|_| self.is_remote()) {
            Some(remote) => remote.session().is_some() || remote.received_run().is_some(),
            None => *self.session.recorded().end() > 0,
        }
    }

    /// Its remote, if that is a `T`.
    pub fn remote_as<T: Remote<V::Rules>>(&self) -> Option<&T> {
        (self.remote.as_deref()? as &dyn Any).downcast_ref()
    }

    /// Its remote, if that is a `T`.
    pub fn remote_as_mut<T: Remote<V::Rules>>(&mut self) -> Option<&mut T> {
        (self.remote.as_deref_mut()? as &mut dyn Any).downcast_mut()
    }
}
