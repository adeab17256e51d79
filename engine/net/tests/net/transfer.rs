use nightjar_core::{DataFile, Files};
use nightjar_net::transfer::{Piece, Receiver, Sender};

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
    assert_eq!(finish(&mut sender, &mut receiver), (vec![(2, 2)], 11));
    sender.offer(files(2), 3);
    assert_eq!(
        sender.pieces(),
        [Piece::Remove("assets/tally/picture.png".into()), Piece::Commit(3)]
    );
}

#[test]
fn a_newer_version_replaces_one_not_yet_sent_and_an_unanswered_sender_pauses() {
    let (mut sender, mut receiver) = (Sender::default(), Receiver::<Data>::new(2));
    sender.offer(with_picture(1, 0), 1);
    for piece in (0..100).flat_map(|_| sender.pieces()) {
        assert!(receiver.receive(piece).unwrap().is_none());
    }
    assert!((0.1..0.2).contains(&receiver.progress()));
    sender.offer(with_picture(2, 1), 2);
    sender.offer(with_picture(3, 2), 3);
    assert_eq!(finish(&mut sender, &mut receiver), (vec![(3, 3)], 300_011));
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
    let huge = Piece::Begin { path: "a".into(), bytes: u32::MAX, bytes_after: 0 };
    assert!(Receiver::<Data>::new(2).receive(huge).unwrap_err().0.contains("128 MB"));
}

#[test]
fn one_file_too_many_is_refused() {
    let begin = |path: String| Piece::Begin { path, bytes: 0, bytes_after: 0 };
    let fault = Receiver::<Data>::new(0).receive(begin(Settings::PATH.into())).err();
    assert!(fault.unwrap().0.contains("in 0 files"));

    // What is not data, such as a texture, has a limit of its own.
    let mut receiver = Receiver::<Data>::new(0);
    let mut pieces = (0..3000).map(|nth| begin(format!("assets/tally/{nth}.png")));
    assert_eq!(pieces.position(|piece| receiver.receive(piece).is_err()), Some(2048));
}
