//! Running cargo from a program that cargo may have started.

use std::{
    env,
    io::{self, PipeReader},
    process::{Child, Command, Stdio},
};

/// Cargo sets these for the program that it runs. Build scripts that read them would run again.
const SET_BY_CARGO: [&str; 5] =
    ["CARGO_PKG_", "CARGO_MANIFEST_", "CARGO_BIN_", "CARGO_CRATE_", "OUT_DIR"];

/// The cargo that has started this program, or else the one on the path.
pub(crate) fn command() -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    for (variable, _) in env::vars_os() {
        if SET_BY_CARGO.iter().any(|it| variable.to_string_lossy().starts_with(it)) {
            command.env_remove(variable);
        }
    }
    command
}

/// Starts `command`, and returns it with all that it prints.
pub(crate) fn spawn(mut command: Command) -> io::Result<(Child, PipeReader)> {
    // One pipe for both, so that neither can fill up unread.
    let (output, writer) = io::pipe()?;
    let child = command.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer).spawn()?;
    Ok((child, output))
}
