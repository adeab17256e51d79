use nightjar_core::{DataFile, Files};
use nightjar_net::{
    protocol::encode,
    transfer::{Piece, Receiver, Sender},
};
use nightjar_testkit::seeded;
use proptest::{collection::vec, prelude::*};

use crate::tally::{Data, Settings, files};

fn with_picture(stride: u32, shade: u8) -> Files {
    let mut files = files(stride);
    files.insert("assets/tally/picture.png", vec![shade; 300_000]);
    files
}

/// Runs a transfer to its end. Returns the versions committed as (number, stride), and the bytes sent.
fn finish(sender: &mut Sender, receiver: &mut Receiver<Data>) -> (Vec<(u16, u32)>, u32) {
    let (before, mut versions) = (receiver.received_bytes(), Vec::new());
    while !sender.is_done() {
        sender.acknowledge(receiver.received_bytes());
        for piece in sender.pieces() {
            versions.extend(receiver.receive(piece).unwrap().map(|(data, at)| (at, data.0.stride)));
        }
    }
    (versions, receiver.received_bytes() - before)
}

#[test]
fn only_changed_files_are_sent() {
    let (mut sender, mut receiver) = (Sender::default(), Receiver::new(2));
    sender.offer(with_picture(1, 0), 1);
    assert_eq!(finish(&mut sender, &mut receiver), (vec![(1, 1)], 300_011));
    sender.offer(with_picture(2, 0), 2);
    assert_eq!(finish(&mut sender, &mut receiver), (vec![(2, 2)], 10));
    sender.offer(files(2), 3);
    assert_eq!(
        sender.pieces(),
        [Piece::Remove("assets/tally/picture.png".into()), Piece::Commit(3)]
    );
}

#[test]
fn a_version_that_has_begun_is_finished_the_newest_follows_and_an_unanswered_sender_pauses() {
    let (mut sender, mut receiver) = (Sender::default(), Receiver::<Data>::new(2));
    sender.offer(with_picture(1, 0), 1);
    for piece in (0..100).flat_map(|_| sender.pieces()) {
        assert!(receiver.receive(piece).unwrap().is_none());
    }
    assert!((0.1..0.2).contains(&receiver.progress()));
    let had = receiver.received_bytes();
    sender.offer(with_picture(2, 1), 2);
    sender.offer(with_picture(3, 2), 3);
    assert_eq!(finish(&mut sender, &mut receiver), (vec![(1, 1), (3, 3)], 600_021 - had));
}

#[test]
fn received_data_is_validated_as_a_file_is() {
    let (mut sender, mut receiver) = (Sender::default(), Receiver::<Data>::new(2));
    sender.offer(files(0), 1);
    let fault =
        sender.pieces().into_iter().find_map(|piece| receiver.receive(piece).err()).unwrap();
    assert!(fault.0.contains(&format!("{}:1:", Settings::PATH)), "{fault}");
}

#[test]
fn a_file_past_the_limit_is_refused_before_any_of_it_comes() {
    let huge =
        Piece::Begin { path: "a".into(), bytes: u32::MAX, is_difference: false, bytes_after: 0 };
    assert!(Receiver::<Data>::new(2).receive(huge).unwrap_err().0.contains("128 MB"));
}

#[test]
fn one_file_too_many_is_refused() {
    let begin =
        |path: String| Piece::Begin { path, bytes: 0, is_difference: false, bytes_after: 0 };
    let fault = Receiver::<Data>::new(0).receive(begin(Settings::PATH.into())).err();
    assert!(fault.unwrap().0.contains("in 0 files"));

    // What is not data, such as a texture, has a limit of its own.
    let mut receiver = Receiver::<Data>::new(0);
    let mut pieces = (0..3000).map(|nth| begin(format!("assets/tally/{nth}.png")));
    assert_eq!(pieces.position(|piece| receiver.receive(piece).is_err()), Some(2048));
}

const NOTES: &str = "assets/tally/notes.png";

/// Sends one file and then another in its place. Returns what the other side then has, and the second's cost.
fn replace(old: &[u8], new: &[u8]) -> (Vec<u8>, u32) {
    let (mut sender, mut receiver) = (Sender::default(), Receiver::new(2));
    let [_, cost] = [old, new].map(|bytes| {
        let mut files = files(1);
        files.insert(NOTES, bytes.to_vec());
        sender.offer(files, 1);
        finish(&mut sender, &mut receiver).1
    });
    (receiver.files().get(NOTES).unwrap().to_vec(), cost)
}

#[test]
fn lines_changed_added_and_removed_far_apart_in_a_large_file_cost_about_their_own_size() {
    let mut lines: Vec<_> =
        (0..20_000).map(|nth| format!("{{ prop = \"crate\", x = {nth} }}\r\n")).collect();
    let old = lines.concat();
    lines[3] = "height_m = 7\r\n".into();
    lines.insert(9000, "{ prop = \"tree\", x = 1 }\r\n".into());
    lines.remove(19_990);
    let (got, cost) = replace(old.as_bytes(), lines.concat().as_bytes());
    assert!(got == lines.concat().as_bytes() && cost < 200, "{cost} bytes");
}

#[test]
fn a_difference_cannot_reach_outside_its_file_or_grow_past_the_limit() {
    for (runs, words) in
        [(vec![(0u8, usize::MAX, 2usize)], "does not fit"), (vec![(0, 0, 300_000); 500], "128 MB")]
    {
        let (mut sender, mut receiver) = (Sender::default(), Receiver::new(2));
        sender.offer(with_picture(1, 0), 1);
        finish(&mut sender, &mut receiver);
        let (path, data) = ("assets/tally/picture.png".into(), encode(&runs));
        let begin =
            Piece::Begin { path, bytes: data.len() as u32, is_difference: true, bytes_after: 0 };
        receiver.receive(begin).unwrap();
        assert!(receiver.receive(Piece::Data(data)).err().unwrap().0.contains(words));
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_file_becomes_any_other(old in vec(0..6usize, 0..40), new in vec(0..6usize, 0..40)) {
        let parts = ["\n", "x", "a line that is long\n", "a line that is longer\n", "a line that ", "\0\0\0"];
        let [old, new] = [old, new].map(|picks| String::from_iter(picks.into_iter().map(|it| parts[it])));
        let (got, cost) = replace(old.as_bytes(), new.as_bytes());
        prop_assert!(got == new.as_bytes() && cost as usize <= new.len());
    }
}
