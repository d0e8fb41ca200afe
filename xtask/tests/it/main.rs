//! The xtask binary, run on scratch workspaces.
#![cfg(test)]

mod authoring;
mod graph;
mod merging;
mod plan;
mod release;
mod support;
mod topology;
