//! `nightjar bench edit`. It fails by itself if a gesture does not reach the game.

use std::process::Command;

use super::yard;

#[test]
fn the_benchmark_reports_each_gesture() {
    let scratch = yard(|map| map.size_m = 87.0);
    let mut command = Command::new(env!("CARGO_BIN_EXE_nightjar"));
    command.args(["bench", "edit", "--steps", "2", "--json"]).current_dir(scratch.root());
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(report["heat_map_ms"].as_f64() > Some(0.0), "{report}");
    for case in [
        "dab_257",
        "dab_769",
        "drag_1000",
        "drag_10000",
        "paint_1000",
        "tilt_1000",
        "part_1000",
        "face_1000",
    ] {
        for time in ["ms", "tick_ms", "end_ms"] {
            assert!(report[format!("{case}_{time}")].as_f64() > Some(0.0), "{case}: {report}");
        }
    }
}
