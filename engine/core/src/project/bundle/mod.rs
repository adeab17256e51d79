//! A project's files as one download, for a web page.

mod samples;

use miniz_oxide::{deflate::compress_to_vec_zlib, inflate::decompress_to_vec_zlib};
use serde::{Deserialize, Serialize};

use crate::{Bytes, Files, names};

const COMPRESSION_LEVEL: u8 = 9;

#[derive(Serialize, Deserialize)]
enum Packed {
    Plain(Bytes),
    /// A WAV file of so many bytes. Compressed like any other, it would hardly shrink.
    Samples(usize, Vec<u8>),
}

/// Those of `files` that could be read, compressed. Only this release can [`unpack`] them.
pub fn pack(files: &Files) -> Vec<u8> {
    let pack_file = |(path, bytes): (_, &Bytes)| {
        let coded = (names::ending(path) == "wav").then(|| samples::encode(bytes));
        match coded.filter(|coded| coded.len() < bytes.len()) {
            Some(coded) => (path, Packed::Samples(bytes.len(), coded)),
            None => (path, Packed::Plain(bytes.clone())),
        }
    };
    let packed = Vec::from_iter(files.readable().map(pack_file));
    compress_to_vec_zlib(&postcard::to_stdvec(&packed).expect("plain data"), COMPRESSION_LEVEL)
}

/// The files that were [packed](pack), unless `bundle` is damaged.
pub fn unpack(bundle: &[u8]) -> Option<Files> {
    let packed: Vec<(String, Packed)> =
        postcard::from_bytes(&decompress_to_vec_zlib(bundle).ok()?).ok()?;
    let unpack_file = |(path, packed)| match packed {
        Packed::Plain(bytes) => Some((path, bytes)),
        Packed::Samples(length, coded) => Some((path, samples::decode(&coded, length)?.into())),
    };
    packed.into_iter().map(unpack_file).collect()
}
