//! Where a problem comes from. Each source gives its parts, and `choice` says which of them win.

mod atcoder_tools;
mod beside;
mod choice;
pub mod compete;
pub mod cph;
mod file_name;
pub mod folder;
pub mod format;
pub(crate) mod kattis;
pub(crate) mod layout;
mod misnamed;
mod overrides;
pub mod package;
mod pairs;
pub(crate) mod polygon;

pub use choice::{Data, Sources};
pub use layout::Opened;
pub use overrides::Overrides;
