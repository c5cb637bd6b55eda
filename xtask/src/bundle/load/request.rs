//! What loading is given: the program, its judge, and a way to ask Cargo and rustc.

use anyhow::Result;
use cargo_metadata::{Edition, Message, Metadata, Package, Target};

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub package: &'a Package,
    /// The binary or example to bundle.
    pub binary: &'a Target,
    /// It has every package that the program may need.
    pub metadata: &'a Metadata,
    /// The edition that the judge will compile the bundle as.
    pub edition: Edition,
    /// The packages that the judge provides, whether the program uses them or not.
    pub keep: &'a [String],
    /// The judge's system, if the bundle need not build on any other.
    pub target: Option<&'a str>,
}

/// Each method adds `arguments` to a command. Cargo's commands are for the requested program.
pub trait Tools {
    fn cargo_tree(&self, arguments: &[&str]) -> Result<String>;
    fn cargo_check(&self, arguments: &[&str]) -> Result<Vec<Message>>;
    fn rustc(&self, arguments: &[&str]) -> Result<String>;
}
