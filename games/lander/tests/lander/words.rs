//! Every word on the HUD comes from `words.toml`, or from a stage or the rules.

use nightjar_app::coverage;
use nightjar_core::Rules;
use nightjar_lander::{
    Lander, LanderView,
    rules::{Crash, Outcome, Phase, Tally},
};
use nightjar_testkit::shipped;

use crate::{Draft, rig::Rig};

#[test]
fn no_screen_has_a_word_that_cannot_be_translated() {
    let (draft, mut files) = (Draft::shipped(), shipped());
    coverage::mask_words::<LanderView>(&mut files);
    let lamps = Lander::start(&draft.world("01"), 1).lamps.into();
    let crashes = [
        Crash::Body(lamps),
        Crash::Decoy,
        Crash::Rival("Fury".into()),
        Crash::Ground,
        Crash::Ceiling,
        Crash::Rock,
    ];
    let outcomes =
        crashes.map(Outcome::Crashed).into_iter().chain([Outcome::Docked(Tally::default())]);
    let phases = Vec::from_iter(outcomes.map(Phase::Landed).chain([
        Phase::Ready,
        Phase::Flying,
        Phase::Won,
        Phase::Lost,
    ]));
    for map in ["01", "practice-01"] {
        let mut rig = Rig::new(&draft, map, None);
        rig.platform.reload(&files);
        rig.runner.best = vec![900];
        for phase in &phases {
            rig.runner.session.amend(|state, _| {
                state.phase = phase.clone();
                state.head.fuel = 0;
                state.head.spin = 0.1;
            });
            rig.frame(Vec::new());
            let texts = rig.words();
            assert!(texts.iter().any(|text| text.contains('§')), "{phase:?}");
            assert_eq!(coverage::unmasked(&texts, &["Heads Up", "Fury"]), [""; 0], "{phase:?}");
        }
    }
}
