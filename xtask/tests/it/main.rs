//! The xtask binary, run on scratch workspaces.
#![cfg(test)]

mod authoring;
mod graph;
mod merging;
mod support;
mod topology;
