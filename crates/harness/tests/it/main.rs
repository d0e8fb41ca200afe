//! The harness, on skills defined here and folders written for each test.

#![cfg(test)]

mod admission;
mod cases;
mod generated;
mod recording;
mod skills;
