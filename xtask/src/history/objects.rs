//! Many files at many commits, through one git process.

use std::cell::RefCell;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Stdio};

use anyhow::{Context, Result};

use crate::git::Git;

pub(crate) struct Objects(RefCell<(Child, BufReader<ChildStdout>)>);

impl Objects {
    pub(crate) fn open(git: &Git) -> Result<Self> {
        let mut command = git.command(["cat-file", "--batch"]);
        let spawned = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = spawned.context("cannot start `git`")?;
        let answers = BufReader::new(child.stdout.take().context("git has no stdout")?);
        Ok(Self(RefCell::new((child, answers))))
    }

    /// The text of a file at a commit, if it is there.
    pub(crate) fn read(&self, commit: &str, path: &str) -> Result<Option<String>> {
        // The protocol has one question on each line.
        if path.contains('\n') {
            return Ok(None);
        }
        let (child, answers) = &mut *self.0.borrow_mut();
        let questions = child.stdin.as_mut().context("git has no stdin")?;
        questions.write_all(format!("{commit}:./{path}\n").as_bytes())?;

        let mut header = String::new();
        answers.read_line(&mut header)?;
        if header.ends_with(" missing\n") {
            return Ok(None);
        }
        let size = header.trim_end().rsplit(' ').next().and_then(|size| size.parse::<usize>().ok());
        let size = size.with_context(|| format!("git cannot read {path} at {commit}"))?;
        let mut bytes = vec![0; size + 1];
        answers.read_exact(&mut bytes)?;
        Ok(Some(String::from_utf8_lossy(&bytes[..size]).into_owned()))
    }
}

impl Drop for Objects {
    fn drop(&mut self) {
        // Waiting closes its stdin, which ends it.
        let _ = self.0.get_mut().0.wait();
    }
}
