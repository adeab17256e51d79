//! The HUD's line of log.

use nightjar_app::{Frame, HudLayout, InputDevice};
use nightjar_core::{Color, Word, Words};

use super::{DefenseView, about, keys, words};
use crate::{Cell, Colors, Event, TowerKind};

/// How long a refusal stays up against routine news.
const REFUSAL_HOLD_S: f32 = 2.0;
/// How long news stays up against a warning of the next wave.
const NEWS_HOLD_S: f32 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Tone {
    Routine,
    /// What the player has asked to know, which no warning replaces.
    Answer,
    Warning,
    Good,
    Bad,
    Refusal,
}

impl Tone {
    fn color(self, colors: &Colors) -> Color {
        match self {
            Self::Routine => colors.muted,
            Self::Answer => colors.text,
            Self::Warning => colors.gold,
            Self::Good => colors.good,
            Self::Bad | Self::Refusal => colors.bad,
        }
    }
}

/// The latest thing worth telling.
#[derive(Debug, Default)]
pub(super) struct Log {
    latest: Option<(String, Tone)>,
    age_s: f32,
    /// The wave that the game was on in the last frame.
    wave_number: u32,
}

impl Log {
    /// The line to show. With no news since the game began or jumped, it says how things stand.
    pub(super) fn line(&self, frame: &Frame<'_, DefenseView>) -> (String, Color) {
        let Frame { state, words, world, .. } = *frame;
        let (text, tone) = match &self.latest {
            Some((_, tone))
                if *tone != Tone::Answer
                    && self.age_s > NEWS_HOLD_S
                    && let Some(warning) = warning(frame) =>
            {
                (warning, Tone::Warning)
            }
            Some(news) => news.clone(),
            None if state.is_lost() => (words.get(words::FALLEN).into(), Tone::Bad),
            None if state.wave.is_some() => (words.get(words::WAVE_RUNNING).into(), Tone::Warning),
            None => (opening(frame), Tone::Routine),
        };
        (text, tone.color(&world.look.colors))
    }

    /// Says why the player's action did nothing.
    pub(super) fn refuse(&mut self, words: &Words, why: Word) {
        self.say(words.get(why).into(), Tone::Refusal);
    }

    /// Tells the player what they have asked about.
    pub(super) fn answer(&mut self, text: String) {
        self.say(text, Tone::Answer);
    }

    /// Says what the tower that has been picked does, which a narrow card cannot.
    pub(super) fn introduce(&mut self, kind: &TowerKind, frame: &Frame<'_, DefenseView>) {
        let on_pad = frame.controls.device() == InputDevice::Gamepad;
        let about = about::tower(frame.words, kind);
        let confirm = frame.button_name(frame.controls.button(keys::CONFIRM));
        self.answer(frame.words.fill(
            if on_pad { words::PICKED_GAMEPAD } else { words::PICKED },
            &[("tower", &kind.title), ("about", &about), ("confirm", &confirm)],
        ));
    }

    pub(super) fn update(&mut self, &Frame { state, words, dt_s, .. }: &Frame<'_, DefenseView>) {
        self.age_s += dt_s;
        // A test control jumps to a wave with no event.
        if std::mem::replace(&mut self.wave_number, state.wave_number) != state.wave_number {
            self.latest = state.wave.as_ref().map(|_| inbound(words, state.wave_number));
        }
    }

    pub(super) fn note(&mut self, event: &Event, frame: &Frame<'_, DefenseView>) {
        let Frame { state, world, words, seat: own_seat, .. } = *frame;
        let title = |cell: Cell| Some(&state.tower_on(cell)?.awake(world)?.title);
        let is_held =
            matches!(self.latest, Some((_, Tone::Refusal))) && self.age_s < REFUSAL_HOLD_S;
        let (text, tone) = match *event {
            Event::Refused { seat, why, .. } if seat == own_seat => {
                (words::refusal(words, why), Tone::Refusal)
            }
            Event::Built { cell, .. } if let Some(title) = title(cell) => {
                (words.fill(words::BUILT, &[("tower", title), ("cell", &cell)]), Tone::Routine)
            }
            Event::Upgraded { cell, level, .. } if let Some(title) = title(cell) => {
                (words.fill(words::UPGRADED, &[("tower", title), ("level", &level)]), Tone::Routine)
            }
            Event::Sold { cell, refund } => {
                (words.fill(words::SOLD, &[("cell", &cell), ("credits", &refund)]), Tone::Routine)
            }
            Event::WaveStarted { wave } => inbound(words, wave),
            Event::WaveCleared { wave, bonus } => (
                words.fill(words::WAVE_CLEARED, &[("wave", &wave), ("credits", &bonus)]),
                Tone::Good,
            ),
            Event::Leaked { damage, .. } if !is_held => {
                (words.fill(words::LEAKED, &[("damage", &damage)]), Tone::Bad)
            }
            Event::Lost { wave } => (words.fill(words::FELL, &[("wave", &wave)]), Tone::Bad),
            _ => return,
        };
        self.say(text, tone);
    }

    fn say(&mut self, text: String, tone: Tone) {
        self.latest = Some((text, tone));
        self.age_s = 0.0;
    }
}

fn inbound(words: &Words, wave: u32) -> (String, Tone) {
    (words.fill(words::WAVE_STARTED, &[("wave", &wave)]), Tone::Warning)
}

/// How to begin.
fn opening(frame: &Frame<'_, DefenseView>) -> String {
    let Frame { words, controls, layout, .. } = *frame;
    if controls.device() == InputDevice::Gamepad {
        let [next, confirm] =
            [keys::NEXT, keys::CONFIRM].map(|it| frame.button_name(controls.button(it)));
        return words.fill(words::OPENING_GAMEPAD, &[("next", &next), ("confirm", &confirm)]);
    }
    words.get(if layout == HudLayout::Wide { words::OPENING } else { words::OPENING_TOUCH }).into()
}

/// Between waves, what is special about an enemy that the next brings and the last did not.
fn warning(&Frame { state, world, words, .. }: &Frame<'_, DefenseView>) -> Option<String> {
    let number = Some(state.wave_number).filter(|_| state.is_between_waves())?;
    let last = if number > 0 { world.waves.spawns(number) } else { Vec::new() };
    let next = world.waves.spawns(number.saturating_add(1));
    let mut new = next.iter().filter(|run| last.iter().all(|old| old.enemy != run.enemy));
    new.find_map(|run| {
        let kind = world.rules.enemy(&run.enemy)?;
        let about = about::traits(words, kind, world)?;
        Some(words.fill(words::COMING, &[("enemy", &kind.title), ("about", &about)]))
    })
}
