//! `nightjar bench edit`. It fails by itself if a gesture does not reach the game.

use std::process::Command;

use super::yard;

#[test]
fn the_benchmark_reports_both_gestures_at_both_sizes() {
    let scratch = yard(|map| map.size_m = 87.0);
    let mut command = Command::new(env!("CARGO_BIN_EXE_nightjar"));
    command.args(["bench", "edit", "--steps", "2", "--json"]).current_dir(scratch.root());
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    for case in ["dab_257", "dab_769", "drag_1000", "drag_10000"] {
        for time in ["ms", "tick_ms", "end_ms"] {
            assert!(report[format!("{case}_{time}")].as_f64() > Some(0.0), "{case}: {report}");
        }
    }
}
