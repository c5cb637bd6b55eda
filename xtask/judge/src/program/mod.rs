//! Builds any program and runs it under limits. This is not a sandbox.

mod build;
pub mod cache;
mod clang;
mod conversation;
mod flags;
mod folder;
mod interrupt;
mod java;
mod language;
mod launcher;
mod memory;
mod named_files;
mod pipe;
mod precompiled;
mod request;
mod reuse;
mod run;
mod runnable;
mod runner;
mod sources;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "windows.rs")]
mod system;
mod tools;
mod transcript;

pub use build::{check_compiler, BuildOptions, Compilation};
pub use conversation::{converse, Conversation, Side};
pub use flags::SortedFlags;
pub use interrupt::{check as check_interrupt, is_interrupted};
pub use language::{Choice, Language, UnknownLanguage};
pub use launcher::launch;
pub use named_files::{NamedFiles, RunWithFiles};
pub use run::{Fault, Limits, Run, Usage};
pub use runnable::Program;
pub use runner::shut_down;
pub use sources::Sources;
pub use system::{as_printed_on_judge, report_large_files_as_errors, usual_cause};
pub use tools::{scratch_folder, tool_output, tool_text};
