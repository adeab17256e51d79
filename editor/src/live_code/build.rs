//! Building the running program again, as `cargo run` built it.

use std::{
    env,
    io::{self, BufRead, BufReader, Read},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
};

use nightjar_core::{Job, Problem};

use super::diagnostics::Messages;

/// A script that gives `cargo run` a manifest names it here too. A build with another would choose
/// other features, and compile everything again.
const MANIFEST_VARIABLE: &str = "NIGHTJAR_MANIFEST";

/// The cargo that has started this program.
pub(super) struct Cargo {
    manifest: PathBuf,
    /// This program's file.
    pub(super) program: PathBuf,
}

/// A build under way. Dropping it ends it.
pub(super) struct Build {
    cargo: Child,
    job: Job<Result<PathBuf, Vec<Problem>>>,
}

impl Cargo {
    pub(super) fn that_started_us() -> Option<Self> {
        let package = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR")?);
        let current = env::current_dir().ok()?;
        // Cargo goes by the nearest manifest, which may be that of a workspace round the package.
        let nearest = current.ancestors().find(|folder| folder.join("Cargo.toml").is_file());
        let folder = nearest.filter(|folder| package.starts_with(folder)).unwrap_or(&package);
        let manifest =
            env::var_os(MANIFEST_VARIABLE).map_or(folder.join("Cargo.toml"), PathBuf::from);
        env::var_os("CARGO")?;
        Some(Self { manifest, program: env::current_exe().ok()? })
    }

    /// Starts a build, whose program is then tried on `project`. `wake` is called, on another thread, when it has ended.
    pub(super) fn build(
        &self,
        project: Option<PathBuf>,
        wake: impl FnOnce() + Send + 'static,
    ) -> io::Result<Build> {
        let name = self.program.file_stem().unwrap_or_default().to_owned();
        let profile = self.program.parent().and_then(Path::file_name).filter(|it| *it != "debug");
        let mut command = crate::cargo::command();
        command.args(["build", "--message-format=json", "--manifest-path"]).arg(&self.manifest);
        command.arg("--bin").arg(&name).arg("--profile").arg(profile.unwrap_or("dev".as_ref()));
        let (cargo, output) = crate::cargo::spawn(command)?;
        let read = move |_: &_| {
            Some(read(output, &name.to_string_lossy()).and_then(|it| tried(it, project)))
        };
        Ok(Build { cargo, job: Job::spawn(read, wake) })
    }
}

fn read(output: impl Read, program: &str) -> Result<PathBuf, Vec<Problem>> {
    let mut messages = Messages::default();
    for line in BufReader::new(output).split(b'\n').map_while(Result::ok) {
        messages.take(&String::from_utf8_lossy(&line), program);
    }
    messages.outcome()
}

/// `program`, if it can start. One that cannot must not take a working editor's place.
fn tried(program: PathBuf, project: Option<PathBuf>) -> Result<PathBuf, Vec<Problem>> {
    let mut test = Command::new(&program);
    test.arg("self-test").args(project.iter().flat_map(|root| [Path::new("--project"), root]));
    let cause = match test.stdin(Stdio::null()).output() {
        Ok(output) if output.status.success() => return Ok(program),
        Ok(output) => {
            let said = String::from_utf8_lossy(&output.stderr).into_owned();
            let lines = said.lines().filter(|line| !line.is_empty() && !line.starts_with("note:"));
            lines.take(4).collect::<Vec<_>>().join(" ")
        }
        Err(error) => error.to_string(),
    };
    Err(vec![Problem::error("Cargo.toml", format!("the new program does not start: {cause}"))])
}

impl Build {
    /// The new program or the reasons why there is none, once the build has ended.
    pub(super) fn take(&mut self) -> Option<Result<PathBuf, Vec<Problem>>> {
        let failed = |panic| Err(vec![Problem::error("Cargo.toml", format!("the build {panic}"))]);
        Some(self.job.take()?.unwrap_or_else(failed))
    }
}

impl Drop for Build {
    fn drop(&mut self) {
        self.cargo.kill().ok();
        self.cargo.wait().ok();
    }
}
