//! What an export takes from a project: its names, and its files as one bundle.

use nightjar_core::{
    Branding, Files, Project, ProjectId,
    internal::{MANIFEST, pack, unpack},
};
use nightjar_testkit::shipped;
use proptest::prelude::*;

fn with_manifest(text: &str) -> Files {
    [(MANIFEST, text)].into_iter().collect()
}

proptest! {
    #[test]
    fn any_bytes_come_back_from_a_bundle_whatever_they_are_called(
        noise in prop::collection::vec(any::<u8>(), 0..400),
        quiet in 0..4000_usize,
    ) {
        // The silence makes it worth coding as sound, and the noise then takes the longest codes.
        let bytes = [vec![0; quiet], noise].concat();
        let files: Files = ["a.wav", "b.WAV", "c.png"].map(|path| (path, bytes.clone())).into_iter().collect();
        prop_assert_eq!(unpack(&pack(&files)), Some(files));
    }
}

#[test]
fn music_comes_back_exactly_from_half_its_size_and_a_cut_bundle_is_refused() {
    let path = "assets/lander/sounds/music_title.wav";
    let music = shipped().get(path).expect("it is shipped").clone();
    let files: Files = [(path, music.clone())].into_iter().collect();
    let bundle = pack(&files);
    assert!(bundle.len() < music.len() / 2, "{} of {} bytes", bundle.len(), music.len());
    assert_eq!(unpack(&bundle), Some(files));
    assert_eq!(unpack(&bundle[..bundle.len() - 1]), None);
}

#[test]
fn a_bundled_project_is_known_by_its_identity_and_the_built_in_one_is_not() {
    let id = ProjectId::fresh();
    let files: Files = [(ProjectId::PATH, id.to_bytes())].into_iter().collect();
    assert_eq!(Project::bundled(files.clone()).id(), id);
    assert_eq!(Project::built_in(files).id().to_string(), "built-in");
}

#[test]
fn names_are_read_as_people_type_them() {
    let files = with_manifest(
        "format = 1\n[[games]]\nname = 'Defense'\ntitle = ' Garden Siege '\nprogram = 'Garden.EXE '\n\
         [[games]]\nname = 'lander'\ntitle = ''",
    );
    let Branding { title, program, .. } = Branding::of("defense", &files);
    assert_eq!((title.as_deref(), program.as_deref()), (Some("Garden Siege"), Some("Garden")));
    assert_eq!(Branding::of("lander", &files).title, None);
    assert_eq!(Branding::problems(&files, &["defense", "lander"]), []);
}

#[test]
fn a_program_name_that_some_system_refuses_is_a_problem() {
    let fault =
        |name: &str| Branding { program: Some(name.into()), ..Branding::default() }.program_fault();
    for name in [
        "../up",
        "a/b",
        "a:b",
        "con",
        "NUL.txt",
        "Assets",
        "start.toml",
        ".hidden",
        "end.",
        "LICENSE",
    ] {
        assert!(fault(name).is_some(), "{name}");
    }
    for name in ["garden", "Garden Siege 2", "정원", "v1.2"] {
        assert_eq!(fault(name), None);
    }
    let files = with_manifest("format = 1\n[[games]]\nname = 'defence'");
    assert!(Branding::problems(&files, &["defense"])[0].message.contains("use defense"));
}

#[test]
fn new_names_go_into_the_manifest_beside_its_comments() {
    let files = with_manifest("# Mine.\nformat = 1\n");
    let named = Branding { name: "lander".into(), title: Some("Heads".into()), program: None };
    let written = String::from_utf8(named.manifest(&files).1).expect("text");
    assert!(written.starts_with("# Mine.\n"), "{written}");
    assert_eq!(Branding::of("lander", &with_manifest(&written)), named);
}
