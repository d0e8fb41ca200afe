//! Text from a file or from stdin.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// Reads a file, or stdin for `-`, as UTF-8 or as the UTF-16 that its byte order mark declares.
/// One of more than `limit` bytes is [`io::ErrorKind::FileTooLarge`].
pub(crate) fn read(path: &Path, limit: usize) -> io::Result<String> {
    let source: Box<dyn Read> =
        if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    if source.take((limit as u64).saturating_add(1)).read_to_end(&mut bytes)? > limit {
        let cause = format!("it is over the limit of {limit} bytes");
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
    }
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) => Ok(text.into_owned()),
        _ => Err(io::Error::new(io::ErrorKind::InvalidData, "it is not UTF-8; save it as UTF-8")),
    }
}
