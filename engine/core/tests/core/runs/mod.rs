//! Run files.

mod keeping;
mod other_code;
mod reading;

use nightjar_core::{
    Progress, Rules, Seat, Session, Version,
    run::{Replay, RunError, RunFile},
};
use nightjar_testkit::edited;

use crate::toy::{self, Data, OVAL, Toy};

fn data(length_m: u32) -> Version<Data> {
    toy::version(&edited(&toy::files(), OVAL, "40.0", &length_m.to_string()))
}

fn session() -> Session<Toy> {
    Session::new(data(40), "oval", 7).expect("a map")
}

fn play<R: Rules<Input = u8>>(session: &mut Session<R>, ticks: u64) {
    for _ in 0..ticks {
        session.step(&[(Seat(0), session.tick().is_multiple_of(3).into())], &mut Vec::new());
    }
}

/// 1,000 ticks, with an edit at 400 and a test control at 700.
fn eventful() -> Session<Toy> {
    let mut session = session();
    play(&mut session, 400);
    session.change(data(55));
    play(&mut session, 300);
    session.control(&0.5);
    play(&mut session, 300);
    session
}

fn file<R: Rules>(session: &Session<R>) -> Vec<u8> {
    session.recording().to_bytes().expect("within the limits")
}

fn load<R: Rules>(bytes: &[u8]) -> Result<Replay<R>, RunError> {
    RunFile::from_bytes(bytes)?.load(&Progress::default())
}

fn refusal<R: Rules>(bytes: &[u8]) -> String {
    load::<R>(bytes).err().expect("a refusal").to_string()
}
