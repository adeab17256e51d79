//! A HUD's Next map, in the editor.

use egui::{Key, Modifiers};
use nightjar_app::{Action, Frame, NoOptions, Request, View};
use nightjar_audio::Audio;
use nightjar_core::{Color, Rules};
use nightjar_defense::Defense;
use nightjar_editor::{GameEntry, Mode, NoTools};
use nightjar_render::{Renderer, Target};
use nightjar_testkit::Scratch;

use crate::rig::Rig;

/// Asks for the next map whenever it is being played and there is one.
#[derive(Default)]
struct Hasty;

impl View for Hasty {
    type Rules = Defense;
    type Options = NoOptions;

    const TITLE: &'static str = "Hasty";
    const TAGLINE: &'static str = "";
    const ACCENT: Color = Color::WHITE;
    const ACTIONS: &'static [Action] = &[];

    fn input(&mut self, _: &Frame<'_, Self>) -> <Defense as Rules>::Input {
        Default::default()
    }

    fn react(&mut self, _: &Frame<'_, Self>, _: &[<Defense as Rules>::Event], _: &mut Audio) {}

    fn hud(&mut self, _: &mut egui::Ui, frame: &Frame<'_, Self>) -> Option<Request> {
        frame.next_map.filter(|_| frame.dt_s > 0.0).map(|_| Request::NextMap)
    }

    fn draw(&mut self, _: &Frame<'_, Self>, _: &mut Renderer, _: &Target) {}
}

#[test]
fn the_editor_opens_each_next_map_and_plays_on() {
    let disk = Scratch::shipped();
    let mut options = Rig::options(&disk, vec![GameEntry::of::<NoTools<Hasty>>()]);
    options.map = Some("split-brain".into());
    let mut rig = Rig::new(disk.open(), options);
    rig.key(Modifiers::NONE, Key::F5);
    rig.until("the campaign's last map", |rig| rig.editor().map() == Some("last-stand"));
    rig.settle();
    let (_, play) = rig.game::<NoTools<Hasty>>();
    assert_eq!((play.session().unwrap().map(), play.mode()), ("last-stand", Mode::Running));
}
