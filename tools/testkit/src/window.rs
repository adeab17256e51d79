//! Real programs in real windows: Xvfb for the screen, openbox for focus, xdotool for the hands.

use std::{
    ffi::OsStr,
    io::{BufRead, BufReader},
    process::{Child, Command, ExitStatus, Stdio},
    sync::{Arc, Mutex},
};

use image::RgbaImage;

use crate::{Scratch, signal, wait_for, wait_until};

/// A child process that ends with its owner.
struct Owned(Child);

impl Owned {
    fn spawn(command: &mut Command) -> Self {
        let missing =
            |error| panic!("cannot start a program ({error}): scripts/test installs them");
        Self(command.stdin(Stdio::null()).spawn().unwrap_or_else(missing))
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// Openbox's settings. With a mouse binding it holds each click up, and a later key could overtake it.
const OPENBOX: &str = r#"<openbox_config xmlns="http://openbox.org/3.4/rc">
  <keyboard><keybind key="A-F4"><action name="Close"/></keybind></keyboard>
  <mouse/>
</openbox_config>"#;

/// A screen of a test's own.
pub struct Desktop {
    display: String,
    _processes: [Owned; 2],
    _settings: tempfile::NamedTempFile,
}

impl Desktop {
    /// Starts a screen of this many pixels.
    pub fn start(width: u32, height: u32) -> Self {
        let screen = format!("{width}x{height}x24");
        let arguments =
            ["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", &screen];
        let mut server = Owned::spawn(
            Command::new("Xvfb").args(arguments).stdout(Stdio::piped()).stderr(Stdio::null()),
        );
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().expect("piped"))
            .read_line(&mut number)
            .expect("a line");
        let display = format!(":{}", number.trim());
        let settings = tempfile::NamedTempFile::new().expect("a temporary file");
        std::fs::write(&settings, OPENBOX).expect("a written file");
        let manager = Owned::spawn(
            Command::new("openbox")
                .arg("--config-file")
                .arg(settings.path())
                .env("DISPLAY", &display)
                .stdout(Stdio::null())
                .stderr(Stdio::null()),
        );
        let desktop = Self { display, _processes: [manager, server], _settings: settings };
        wait_until("the window manager", || desktop.try_xdotool(&["get_num_desktops"]).is_some());
        desktop
    }

    /// Starts `program` in `scratch`'s project, with its user's folders there too, and waits for
    /// its window.
    pub fn run(&self, program: &str, arguments: &[&str], scratch: &Scratch) -> Running<'_> {
        self.run_with(program, arguments, scratch, [("WINIT_X11_SCALE_FACTOR", "1")])
    }

    /// As [`run`](Self::run), with these environment variables.
    pub fn run_with(
        &self,
        program: &str,
        arguments: &[&str],
        scratch: &Scratch,
        variables: impl IntoIterator<Item = (impl AsRef<OsStr>, impl AsRef<OsStr>)>,
    ) -> Running<'_> {
        let mut command = Command::new(program);
        command.args(arguments).current_dir(scratch.root()).stderr(Stdio::piped());
        command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY");
        // An editor that takes itself to be started by cargo builds any source that is saved.
        command.env_remove("CARGO");
        command.env("XDG_CONFIG_HOME", scratch.home()).env("XDG_DATA_HOME", scratch.home());
        let mut process = Owned::spawn(command.envs(variables));

        let log = Arc::<Mutex<String>>::default();
        let (lines, sink) =
            (BufReader::new(process.0.stderr.take().expect("piped")).lines(), log.clone());
        std::thread::spawn(move || {
            lines
                .map_while(Result::ok)
                .for_each(|line| *sink.lock().expect("whole") += &(line + "\n"));
        });
        let pid = process.0.id().to_string();
        let window = wait_for("the program's window", || {
            let ended = process.0.try_wait().expect("a child");
            assert!(ended.is_none(), "{program} ended: {}", log.lock().expect("whole"));
            self.try_xdotool(&["search", "--onlyvisible", "--limit", "1", "--pid", &pid])
        });
        let running = Running { desktop: self, process, window, log };
        running.focus();
        running
    }

    /// Gives the keyboard a layout, as XKB names it: `fr`, `ru`.
    pub fn set_layout(&self, layout: &str) {
        let status = Command::new("setxkbmap").args(["-display", &self.display, layout]).status();
        assert!(status.expect("setxkbmap comes with Xvfb").success());
    }

    /// Runs xdotool on this screen and returns what it printed.
    pub fn xdotool(&self, arguments: &[&str]) -> String {
        self.try_xdotool(arguments).unwrap_or_else(|| panic!("xdotool {arguments:?} failed"))
    }

    fn try_xdotool(&self, arguments: &[&str]) -> Option<String> {
        let output = self.output("xdotool", arguments)?;
        Some(String::from_utf8_lossy(&output).trim().to_owned())
    }

    fn output(&self, program: &str, arguments: &[&str]) -> Option<Vec<u8>> {
        let output = Command::new(program).args(arguments).env("DISPLAY", &self.display).output();
        let output =
            output.unwrap_or_else(|error| panic!("{program}: {error}; scripts/test installs it"));
        output.status.success().then_some(output.stdout)
    }
}

/// A program with a window. Positions are pixels from the window's top left corner.
pub struct Running<'a> {
    desktop: &'a Desktop,
    process: Owned,
    window: String,
    log: Arc<Mutex<String>>,
}

impl Running<'_> {
    /// Waits for the program to open another window in place of its last, and goes on with that.
    pub fn follow_to_next_window(&mut self) {
        let pid = self.process.0.id().to_string();
        let search = ["search", "--onlyvisible", "--limit", "1", "--pid", &pid];
        self.window = wait_for("the next window", || self.desktop.try_xdotool(&search));
        self.focus();
    }
    /// The window's id, for [`Desktop::xdotool`].
    pub fn id(&self) -> &str {
        &self.window
    }

    /// Gives the window the keyboard.
    pub fn focus(&self) {
        self.desktop.xdotool(&["windowactivate", "--sync", &self.window]);
    }

    /// The window's title.
    pub fn title(&self) -> String {
        self.desktop.xdotool(&["getwindowname", &self.window])
    }

    /// Resizes the window.
    pub fn resize(&self, width: u32, height: u32) {
        self.desktop.xdotool(&[
            "windowsize",
            &self.window,
            &width.to_string(),
            &height.to_string(),
        ]);
    }

    /// Moves the pointer.
    pub fn point(&self, [x, y]: [i32; 2]) {
        self.desktop.xdotool(&[
            "mousemove",
            "--window",
            &self.window,
            &x.to_string(),
            &y.to_string(),
        ]);
    }

    /// Clicks the left button.
    pub fn click(&self, at: [i32; 2]) {
        self.point(at);
        self.desktop.xdotool(&["click", "1"]);
    }

    /// Presses or releases the left button where the pointer is.
    pub fn button(&self, down: bool) {
        self.desktop.xdotool(&[if down { "mousedown" } else { "mouseup" }, "1"]);
    }

    /// Presses and releases a key, as xdotool names it: `space`, `ctrl+s`.
    pub fn key(&self, key: &str) {
        self.desktop.xdotool(&["key", key]);
    }

    /// Presses or releases a key.
    pub fn hold(&self, key: &str, down: bool) {
        self.desktop.xdotool(&[if down { "keydown" } else { "keyup" }, key]);
    }

    /// Suspends the program while `act` runs, as a slow frame would hold it up.
    pub fn stall(&self, act: impl FnOnce()) {
        signal(&self.process.0, "STOP");
        act();
        signal(&self.process.0, "CONT");
    }

    /// What the window shows.
    pub fn picture(&self) -> RgbaImage {
        let arguments = ["-silent", "-window", &self.window, "-quality", "1", "png24:-"];
        // A window that is coming back from the task bar has the focus before it is on screen.
        let png =
            wait_for("the window to be on screen", || self.desktop.output("import", &arguments));
        image::load_from_memory(&png).expect("a PNG").into_rgba8()
    }

    /// Waits until the window shows a picture that `is_wanted`, and returns it.
    pub fn wait_to_show(
        &self,
        what: &str,
        mut is_wanted: impl FnMut(&RgbaImage) -> bool,
    ) -> RgbaImage {
        wait_for(what, || Some(self.picture()).filter(&mut is_wanted))
    }

    /// All that the program has written to standard error.
    pub fn log(&self) -> String {
        self.log.lock().expect("whole").clone()
    }

    /// Waits until the log has `count` lines that hold `text`.
    pub fn wait_to_log(&self, text: &str, count: usize) {
        let lines = || self.log().lines().filter(|line| line.contains(text)).count();
        wait_until(&format!("{count} lines with {text:?}"), || lines() >= count);
    }

    /// Waits for the program to end.
    pub fn wait_to_end(&mut self) -> ExitStatus {
        wait_for("the program to end", || self.process.0.try_wait().expect("a child"))
    }
}

impl Drop for Running<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("The program's log:\n{}", self.log());
        }
    }
}
