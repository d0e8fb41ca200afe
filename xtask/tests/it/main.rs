//! The xtask binary, run on scratch workspaces.
#![allow(clippy::unwrap_used, reason = "a panic is how a test's helper fails")]

mod support;
