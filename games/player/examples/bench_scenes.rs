//! The benchmarks' scenes in a browser, built and presented as the web player is. `scripts/compare web`
//! times it. The page's address has `scene` and `balls`, as the three.js peer's has.

use nightjar_app::{Platform, Program, WindowError, WindowOptions, egui, run_window};
use nightjar_bench_scenes::BenchScene;

struct Shown(BenchScene);

impl Program for Shown {
    fn ui(&mut self, ui: &mut egui::Ui, platform: &mut Platform) {
        self.0.show(ui, platform);
        ui.request_repaint();
    }
}

#[cfg(target_arch = "wasm32")]
#[wasm_bindgen::prelude::wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    fn option(key: &str) -> Option<String>;
}

#[cfg(not(target_arch = "wasm32"))]
fn option(key: &str) -> Option<String> {
    std::env::var(key.to_uppercase()).ok()
}

fn main() -> Result<(), WindowError> {
    let scene = match option("scene").as_deref() {
        Some("village") => BenchScene::village(),
        _ => BenchScene::night(option("balls").and_then(|it| it.parse().ok()).unwrap_or(64), 24),
    };
    run_window(WindowOptions::titled("Nightjar benchmark"), |_, platform| {
        platform.reload(&scene.files);
        Shown(scene)
    })
}
