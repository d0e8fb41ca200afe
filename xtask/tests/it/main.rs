//! The xtask binary, run on scratch workspaces.
#![cfg(test)]

mod authoring;
mod ci;
mod gate;
mod graph;
mod init;
mod merging;
mod plan;
mod release;
mod standards;
mod support;
mod topology;
