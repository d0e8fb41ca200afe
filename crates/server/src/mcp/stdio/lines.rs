//! Lines of bounded length.

use std::io::{self, BufRead, BufReader, Read};

use rmcp::model::RequestId;
use serde::Deserialize;

pub(super) struct Lines<R> {
    input: BufReader<R>,
    line: Vec<u8>,
    limit: usize,
}

pub(super) enum Line<'a> {
    /// Without a byte order mark, and without white space at its ends.
    Message(&'a [u8]),
    /// It was read only for its id, so that the client can be told.
    TooLong(Option<RequestId>),
}

impl<R: Read> Lines<R> {
    pub(super) fn new(input: R, limit: usize) -> Self {
        Self { input: BufReader::with_capacity(64 << 10, input), line: Vec::new(), limit }
    }

    /// Whether [`next`](Self::next) would return without waiting.
    pub(super) fn is_ready(&self) -> bool {
        self.input.buffer().contains(&b'\n')
    }

    pub(super) fn next(&mut self) -> io::Result<Option<Line<'_>>> {
        self.line.clear();
        self.line.shrink_to(self.input.capacity());
        let size = (&mut self.input).take(self.limit as u64).read_until(b'\n', &mut self.line)?;
        if size == self.limit && !self.line.ends_with(b"\n") {
            let rest = RestOfLine { input: &mut self.input, has_ended: false };
            let mut whole = BufReader::new(self.line.as_slice().chain(rest));
            let id = id_of(&mut whole);
            io::copy(&mut whole, &mut io::sink())?;
            return Ok(Some(Line::TooLong(id)));
        }
        let line = self.line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&self.line);
        Ok((size > 0).then_some(Line::Message(line.trim_ascii())))
    }
}

/// A request's id, wherever among its keys it stands. Nothing else is kept in memory.
pub(super) fn id_of(message: impl Read) -> Option<RequestId> {
    #[derive(Deserialize)]
    struct Request {
        id: RequestId,
    }

    serde_json::from_reader(message).ok().map(|request: Request| request.id)
}

struct RestOfLine<R> {
    input: R,
    has_ended: bool,
}

impl<R: BufRead> Read for RestOfLine<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.has_ended {
            return Ok(0);
        }
        let mut part = Vec::new();
        (&mut self.input).take(buffer.len() as u64).read_until(b'\n', &mut part)?;
        self.has_ended = part.ends_with(b"\n");
        part.as_slice().read(buffer)
    }
}
