//! Reading files and standard input.

use std::fs::File;
use std::io::{self, BufRead, Read};
use std::path::Path;

use crate::failure::Failure;

/// Reads a file, or standard input for `-`.
pub fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    read_at_most(path, u64::MAX)
}

pub fn read_at_most(path: &Path, limit: u64) -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::new();
    let read = if path == Path::new("-") {
        io::stdin().take(limit).read_to_end(&mut bytes)
    } else {
        File::open(path).and_then(|file| file.take(limit).read_to_end(&mut bytes))
    };
    read.map(|_| bytes).map_err(|error| Failure::io(path, error))
}

/// The lines of standard input that are not blank, each with its number.
pub fn lines() -> impl Iterator<Item = Result<(usize, Vec<u8>), Failure>> {
    let lines = (1..).zip(io::stdin().lock().split(b'\n'));
    let lines = lines.filter(|(_, line)| !line.as_ref().is_ok_and(|line| line.trim_ascii().is_empty()));
    lines.map(|(number, line)| Ok((number, line.map_err(|error| Failure::io("standard input", error))?)))
}
