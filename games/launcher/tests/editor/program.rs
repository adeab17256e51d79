//! Running the `nightjar` program as a script would.

use std::{
    path::Path,
    process::{Command, Output},
};

use nightjar_testkit::Scratch;
use serde_json::Value;

pub(crate) const NIGHTJAR: &str = env!("CARGO_BIN_EXE_nightjar");

/// What a command did: its exit status, standard output and standard error.
#[derive(Debug)]
pub(crate) struct Ran(pub i32, pub String, pub String);

impl Ran {
    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.1).unwrap_or_else(|_| panic!("not JSON: {}{}", self.1, self.2))
    }
}

pub(crate) fn ran(command: &mut Command) -> Ran {
    let Output { status, stdout, stderr } =
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().expect("a program");
    let text = |bytes| String::from_utf8(bytes).expect("UTF-8");
    Ran(status.code().expect("an exit status"), text(stdout), text(stderr))
}

pub(crate) fn nightjar(folder: &Path, arguments: &[&str]) -> Ran {
    ran(Command::new(NIGHTJAR).args(arguments).current_dir(folder))
}

/// Runs a command, whose arguments have no spaces in them, in the project's folder.
pub(crate) fn run(disk: &Scratch, command: &str) -> Ran {
    nightjar(&disk.root(), &command.split(' ').collect::<Vec<_>>())
}

/// What `check` finds, as `severity: file: message`.
pub(crate) fn problems(disk: &Scratch) -> Vec<String> {
    let line = |problem: &Value| {
        ["severity", "file", "message"].map(|key| problem[key].as_str().unwrap()).join(": ")
    };
    run(disk, "check --json").json()["problems"].as_array().unwrap().iter().map(line).collect()
}
