//! The benchmarks. Their speed is not tested, only that they do their work.

use std::{
    collections::BTreeSet,
    process::{Command, Stdio},
};

use nightjar_testkit::{Desktop, Scratch, wait_for};

use crate::program::{NIGHTJAR, ran};

#[test]
fn bench_night_draws_the_peers_scene_in_a_window() {
    let (desktop, disk) = (Desktop::start(1400, 900), Scratch::shipped());
    let arguments = ["bench", "night", "--frames", "20", "--out", "night.png"];
    assert!(desktop.run(NIGHTJAR, &arguments, &disk).wait_to_end().success());
    let picture = image::open(disk.root().join("night.png")).unwrap().into_rgb8();
    assert_eq!(picture.dimensions(), (1280, 720));
    let [moon, pool, dark] = [(434, 139), (660, 560), (100, 600)].map(|at| picture[at].0[1]);
    assert!(moon > 220 && pool > 180 && dark < 60, "{moon} {pool} {dark}");
    let is_pink = |pixel: &&image::Rgb<u8>| pixel[0] > 180 && pixel[1] < 130 && pixel[2] > 120;
    assert!(picture.pixels().filter(is_pink).count() > 300);
}

#[test]
fn bench_village_draws_lamplit_houses_and_writes_them_for_the_peer() {
    let disk = Scratch::shipped();
    let call = "bench village --no-window --frames 1 --passes --out village.png --json";
    let report = crate::program::run(&disk, call).json();
    assert!(report["pass_ms"]["scene"].as_f64() > Some(0.0), "{report}");
    let picture = image::open(disk.root().join("village.png")).unwrap().into_rgb8();
    let is_warm = |pixel: &&image::Rgb<u8>| pixel[0] > 120 && pixel[0] - 30 > pixel[2];
    assert!(picture.pixels().filter(is_warm).count() > 20_000);

    crate::program::run(&disk, "bench village --write-scene site --json").json();
    let layout = std::fs::read(disk.root().join("site/village.json")).unwrap();
    let layout: serde_json::Value = serde_json::from_slice(&layout).unwrap();
    let models = layout["models"].as_array().unwrap();
    let kinds: BTreeSet<_> = models.iter().map(|model| model["kind"].to_string()).collect();
    assert_eq!(
        [models.len(), kinds.len(), layout["lamps"].as_array().unwrap().len()],
        [2000, 20, 16]
    );
    for kind in kinds {
        assert!(disk.root().join(format!("site/assets/village/models/{kind}.glb")).is_file());
    }
}

/// A lamp loop that Mesa's software driver can inline leaks 6 MB a frame.
#[test]
fn drawing_does_not_leak() {
    let arguments = ["bench", "night", "--no-window", "--frames", "50", "--json"];
    let mut bench = Command::new(NIGHTJAR).args(arguments).stdout(Stdio::piped()).spawn().unwrap();
    let mut peak_kb = 0;
    wait_for("the benchmark to end", || {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", bench.id())).unwrap_or_default();
        let peak =
            status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next());
        peak_kb = peak.map_or(peak_kb, |kb| kb.parse().unwrap());
        bench.try_wait().unwrap()
    });
    let report: serde_json::Value =
        serde_json::from_slice(&bench.wait_with_output().unwrap().stdout).unwrap();
    assert!(report["frame_ms"].as_f64().unwrap() > 0.0 && report["frames"] == 50, "{report}");
    assert!((1..400_000).contains(&peak_kb), "{peak_kb} kB");
}

#[test]
fn bench_play_runs_a_game_to_its_last_frame() {
    let (desktop, disk) = (Desktop::start(1400, 900), Scratch::shipped());
    assert!(
        desktop
            .run(NIGHTJAR, &["bench", "play", "defense", "--frames", "90"], &disk)
            .wait_to_end()
            .success()
    );
}

/// It fails by itself if a save does not reach the game.
#[test]
fn bench_model_sees_each_save_arrive_and_leaves_the_project_alone() {
    let (desktop, disk) = (Desktop::start(1400, 900), Scratch::shipped());
    let before = disk.open().files().clone();
    let arguments = ["bench", "model", "--triangles", "200", "--saves", "2"];
    assert!(desktop.run(NIGHTJAR, &arguments, &disk).wait_to_end().success());
    assert_eq!(disk.open().files().differences(&before), [""; 0]);
}

#[test]
fn the_benchmarks_with_no_picture_each_give_their_figure() {
    for (call, figure) in [
        ("reload --saves 3", "/median_ms"),
        ("seek defense --minutes 1 --edits 60", "/defense/record_mb"),
        ("seek lander --minutes 1 --edits 60", "/lander/record_mb"),
        ("seek paintball --minutes 1 --edits 60", "/paintball/record_mb"),
        ("runs --minutes 1 --edits 6", "/paintball/file_mb"),
        ("cpu --objects 300 --size-m 150 --frames 20", "/frame_ms"),
        ("room", "/mean_balls"),
        ("load --rooms 2 --seconds 1", "/inputs_per_s"),
    ] {
        let mut bench = Command::new(NIGHTJAR);
        let output = bench.arg("bench").args(call.split(' ')).arg("--json").output().unwrap();
        let report: serde_json::Value = serde_json::from_slice(&output.stdout)
            .unwrap_or_else(|_| panic!("{call}: {}", String::from_utf8_lossy(&output.stderr)));
        assert!(report.pointer(figure).unwrap().as_f64().unwrap() > 0.0, "{call}: {report}");
    }
}

#[test]
fn bench_bodies_keeps_fifty_awake_among_a_thousand() {
    let report = crate::program::run(&Scratch::shipped(), "bench bodies --ticks 120 --json").json();
    let awake = |scene: &str| report[scene]["mean_awake"].as_f64().unwrap();
    assert_eq!([awake("none"), awake("asleep")], [0.0; 2]);
    assert!(
        ["scattered", "heap"].iter().all(|scene| (48.0..70.0).contains(&awake(scene))),
        "{report}"
    );
    assert!(report["seek"]["worst_ms"].as_f64() > Some(0.0));
}

#[test]
fn bench_audio_says_what_to_do_without_a_sound_server() {
    let folder = tempfile::tempdir().unwrap();
    let server = format!("unix:{}", folder.path().join("absent").display());
    let ran = ran(Command::new(NIGHTJAR).args(["bench", "audio"]).env("PULSE_SERVER", server));
    assert!(ran.0 == 1 && ran.2.contains("there is no sound server"), "{ran:?}");
}

/// It fails by itself if the editor shows no frame, or no picture of the game.
#[test]
fn bench_start_sees_the_editor_draw_its_game() {
    let call = ["exec", "--sync", NIGHTJAR, "bench", "start", "defense", "--starts", "1", "--json"];
    let printed = Desktop::start(1400, 900).xdotool(&call);
    let report: serde_json::Value = serde_json::from_str(&printed).unwrap();
    let time = |key: &str| report["defense"]["warm"][key].as_f64().unwrap();
    assert!(0.0 < time("first_frame_ms") && time("first_frame_ms") <= time("viewport_ms"));
}
