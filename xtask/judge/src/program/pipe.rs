//! A pipe by which a program of another launcher's is reached. Each system has its own way to make one.

use std::ffi::OsString;
use std::fs::File;

pub struct Pipe {
    pub reader: File,
    pub writer: File,
    /// Another process opens the pipe by this.
    pub address: OsString,
}
