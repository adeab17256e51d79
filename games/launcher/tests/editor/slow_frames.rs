//! Input that piles up behind a slow frame does what it would have done a press at a time.

use egui::{Event, Key, Modifiers, PointerButton, Pos2, vec2};
use nightjar_defense::tools::DefenseTools;
use nightjar_paintball::tools::PaintballTools;
use nightjar_testkit::{Scratch, seeded};
use proptest::{collection::vec, prelude::*, sample::select};

use crate::{
    defense::played_cell,
    rig::Rig,
    toy::{self, FIELD, FIELD_TEXT, ToyTools},
};

const NONE: Modifiers = Modifiers::NONE;
const CTRL: Modifiers = Modifiers::COMMAND;

fn key_event(modifiers: Modifiers, key: Key, pressed: bool) -> Event {
    Event::Key { key, physical_key: Some(key), pressed, repeat: false, modifiers }
}

fn button_event(modifiers: Modifiers, pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers }
}

/// `events`, with `modifiers` going down before them and up after them.
fn holding(modifiers: Modifiers, events: impl Into<Vec<Event>>) -> Vec<Event> {
    if modifiers.is_none() {
        return events.into();
    }
    [vec![Event::ModifiersChanged(modifiers)], events.into(), vec![Event::ModifiersChanged(NONE)]]
        .concat()
}

fn tap(modifiers: Modifiers, key: Key) -> Vec<Event> {
    holding(modifiers, [true, false].map(|pressed| key_event(modifiers, key, pressed)))
}

fn click(modifiers: Modifiers, at: Pos2) -> Vec<Event> {
    let [press, release] = [true, false].map(|pressed| button_event(modifiers, at, pressed));
    holding(modifiers, [Event::PointerMoved(at), press, release])
}

fn drag(from: Pos2, to: Pos2) -> Vec<Event> {
    let mut events = vec![Event::PointerMoved(from), button_event(NONE, from, true)];
    events.extend([from.lerp(to, 0.5), to].map(Event::PointerMoved));
    events.push(button_event(NONE, to, false));
    events
}

fn typed(text: &str) -> Vec<Event> {
    let letter = |letter: char| {
        let key = Key::from_name(&letter.to_string()).unwrap();
        [key_event(NONE, key, true), Event::Text(letter.into()), key_event(NONE, key, false)]
    };
    text.chars().flat_map(letter).collect()
}

impl Rig {
    /// Runs one frame that finds all of `events` waiting.
    fn slow_frame(&mut self, events: Vec<Event>) {
        self.ui.input_mut().events.extend(events);
        self.ui.step();
    }

    /// As [`slow_frame`](Self::slow_frame), and then enough frames for them all to take effect.
    fn at_once(&mut self, actions: &[Vec<Event>]) {
        let events = actions.concat();
        let frames = 3 * events.len();
        self.slow_frame(events);
        self.ui.run_steps(frames);
    }
}

#[test]
fn ctrl_s_straight_after_leaving_a_game_that_has_the_mouse_saves() {
    for leave in [Key::F2, Key::Escape] {
        let disk = Scratch::shipped();
        let mut rig = Rig::of::<PaintballTools>(&disk);
        rig.enter("title", "Glade");
        rig.key(NONE, Key::F5);
        rig.at_once(&[tap(NONE, leave), tap(CTRL, Key::S)]);
        assert!(disk.read("assets/paintball/maps/clearing.toml").contains("Glade"), "{leave:?}");
    }
}

#[test]
fn delete_straight_after_a_click_removes_what_was_clicked() {
    let (_scratch, mut rig) = toy::open();
    rig.click_at(rig.at(2.0, 2.0), NONE);
    rig.at_once(&[click(NONE, rig.at(8.0, 2.0)), tap(NONE, Key::Delete)]);
    assert_eq!(rig.posts(), [[2.0, 2.0], [14.0, 7.0]]);
}

#[test]
fn a_key_straight_after_f5_edits_nothing() {
    let (_scratch, mut rig) = toy::open();
    rig.click_at(rig.at(2.0, 2.0), NONE);
    rig.at_once(&[tap(NONE, Key::F5), tap(NONE, Key::ArrowLeft), tap(NONE, Key::Backspace)]);
    assert_eq!(rig.text(FIELD), FIELD_TEXT);
}

#[test]
fn a_paste_straight_after_a_cut_brings_back_what_was_cut() {
    let (_scratch, mut rig) = toy::open();
    let stale = Event::Paste("what the clipboard held when Ctrl+V came".into());
    rig.at_once(&[click(NONE, rig.at(2.0, 2.0)), holding(CTRL, [Event::Cut, stale])]);
    assert_eq!(rig.posts(), [[8.0, 2.0], [14.0, 7.0], [3.0, 3.0]]);
}

#[test]
fn an_unsteady_click_counts_however_slow_the_frames_are() {
    let (_scratch, mut rig) = toy::open();
    let (from, to) = (rig.widget("Play").rect().center(), vec2(2.0, 1.0));
    rig.ui.input_mut().events.extend(drag(from, from + to));
    for second in 1..6 {
        rig.ui.input_mut().time = Some(f64::from(second));
        rig.ui.step();
    }
    assert!(rig.shows("▶ Running"));
}

#[test]
fn ctrl_s_straight_after_typing_saves_all_that_was_typed() {
    let (scratch, mut rig) = toy::open();
    let title = rig.widget("title").rect().center();
    rig.at_once(&[click(NONE, title), tap(CTRL, Key::A), typed("lawn"), tap(CTRL, Key::S)]);
    assert_eq!(scratch.read(FIELD), FIELD_TEXT.replace("Field", "lawn"));
}

#[test]
fn a_name_typed_straight_after_ctrl_n_is_the_new_maps() {
    let (_scratch, mut rig) = toy::open();
    rig.at_once(&[tap(CTRL, Key::N), typed("moor"), tap(NONE, Key::Enter)]);
    assert_eq!(rig.editor().map(), Some("moor"));
}

#[test]
fn two_towers_picked_and_built_at_once_are_in_their_places_after_a_frame_for_each_press() {
    let disk = Scratch::shipped();
    disk.replace("assets/defense/rules.toml", "start_credits = 150", "start_credits = 999");
    let mut rig = Rig::of::<DefenseTools>(&disk);
    rig.key(NONE, Key::F5);
    let [first, second] = [[8, 4], [7, 4]].map(|cell| click(NONE, played_cell(&rig, cell)));
    rig.slow_frame([typed("1"), first, typed("2"), second].concat());
    rig.ui.run_steps(4);
    let session = rig.game::<DefenseTools>().1.session().unwrap();
    let kinds = &session.world().rules.towers;
    let built = session.state().towers.iter().map(|tower| (&*tower.kind, tower.cell.0));
    assert_eq!(built.collect::<Vec<_>>(), [(&*kinds[0].name, [8, 4]), (&*kinds[1].name, [7, 4])]);
}

#[test]
fn a_click_straight_after_the_one_that_opens_a_menu_picks_its_line() {
    let (_scratch, mut rig) = toy::open();
    let menu = rig.widget("File").rect().center();
    rig.click_at(menu, NONE);
    let line = rig.widget("Rename map…").rect().center();
    rig.key(NONE, Key::Escape);
    rig.ui.run_steps(30);
    rig.at_once(&[click(NONE, menu), click(NONE, line), typed("moor"), tap(NONE, Key::Enter)]);
    assert_eq!(rig.editor().map(), Some("moor"));
}

#[test]
fn the_second_click_of_a_double_click_comes_in_the_next_frame() {
    let (_scratch, mut rig) = toy::open();
    rig.slow_frame([click(NONE, rig.at(2.0, 2.0)), click(NONE, rig.at(2.0, 2.0))].concat());
    rig.ui.step();
    assert!(rig.ui.ctx.input(|input| input.pointer.button_double_clicked(PointerButton::Primary)));
}

#[test]
fn f2_twice_gives_the_mouse_back_to_the_game() {
    let disk = Scratch::shipped();
    let mut rig = Rig::of::<PaintballTools>(&disk);
    rig.key(NONE, Key::F5);
    rig.at_once(&[tap(NONE, Key::F2), tap(NONE, Key::F2)]);
    assert!(rig.shows("The game has the pointer and keys"));
}

#[test]
fn undo_that_is_held_down_stops_when_it_is_let_go() {
    let (_scratch, mut rig) = toy::open();
    rig.click_at(rig.at(2.0, 2.0), NONE);
    (0..5).for_each(|_| rig.key(NONE, Key::ArrowRight));
    let repeat = |_| [key_event(CTRL, Key::Z, true), Event::PointerMoved(rig.at(1.0, 1.0))];
    let mut held: Vec<_> = (0..5).flat_map(repeat).collect();
    held.push(key_event(CTRL, Key::Z, false));
    rig.at_once(&[holding(CTRL, held)]);
    assert_eq!(rig.posts()[0], [6.0, 2.0]);
}

#[test]
fn typing_does_not_fall_behind() {
    let (_scratch, mut rig) = toy::open();
    rig.type_in("title", "a");
    rig.slow_frame([typed("me"), holding(Modifiers::SHIFT, typed("A")), typed("dow")].concat());
    assert_eq!(rig.widget("title").value().as_deref(), Some("ameAdow"));
}

#[test]
fn nothing_that_a_player_does_waits_while_the_game_has_the_mouse() {
    let disk = Scratch::shipped();
    let mut rig = Rig::of::<PaintballTools>(&disk);
    rig.key(NONE, Key::F5);
    let middle = rig.widget("Viewport").rect().center();
    let look = vec![Event::MouseMoved(vec2(9.0, 0.0)), Event::PointerMoved(middle)];
    let crouch_walk = tap(Modifiers::CTRL | CTRL, Key::W);
    let events = [tap(NONE, Key::Space), click(NONE, middle), look, crouch_walk].concat();
    rig.slow_frame(events.clone());
    assert_eq!(rig.ui.ctx.input(|input| input.raw.events.len()), events.len());
}

/// Something that a designer does in the toy's viewport. A place is a point of the map.
#[derive(Clone, Debug)]
enum Act {
    Key(Modifiers, Key),
    Click(Modifiers, [f64; 2]),
    Drag([f64; 2], [f64; 2]),
}

impl Act {
    fn events(&self, rig: &Rig) -> Vec<Event> {
        let at = |[x, y]: [f64; 2]| rig.at(x, y);
        match *self {
            Self::Key(modifiers, key) => tap(modifiers, key),
            Self::Click(modifiers, place) => click(modifiers, at(place)),
            Self::Drag(from, to) => drag(at(from), at(to)),
        }
    }
}

fn acts() -> impl Strategy<Value = Vec<Act>> {
    let place = || select(vec![[2.0, 2.0], [8.0, 2.0], [14.0, 7.0], [3.0, 3.0], [11.0, 5.0]]);
    let plain = [Key::Delete, Key::Backspace, Key::ArrowLeft, Key::ArrowDown, Key::Escape, Key::F2];
    let act = prop_oneof![
        3 => select(plain.to_vec()).prop_map(|key| Act::Key(NONE, key)),
        1 => Just(Act::Key(Modifiers::SHIFT, Key::ArrowRight)),
        4 => select(vec![Key::A, Key::D, Key::S, Key::Y, Key::Z]).prop_map(|key| Act::Key(CTRL, key)),
        3 => (select(vec![NONE, Modifiers::SHIFT]), place()).prop_map(|(held, at)| Act::Click(held, at)),
        2 => (place(), place()).prop_map(|(from, to)| Act::Drag(from, to)),
    ];
    vec(act, 2..10)
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn any_keys_clicks_and_drags_edit_select_and_save_the_same_at_once_as_one_by_one(acts in acts()) {
        let outcome = |deliver: fn(&mut Rig, &[Vec<Event>])| {
            let (scratch, mut rig) = toy::open();
            let actions: Vec<_> = acts.iter().map(|act| act.events(&rig)).collect();
            deliver(&mut rig, &actions);
            rig.settle();
            (rig.text(FIELD), scratch.read(FIELD), rig.game::<ToyTools>().0.selected.clone())
        };
        let one_by_one = outcome(|rig, actions| {
            for action in actions {
                action.iter().for_each(|event| rig.slow_frame(vec![event.clone()]));
                rig.settle();
            }
        });
        prop_assert_eq!(outcome(Rig::at_once), one_by_one);
    }
}
