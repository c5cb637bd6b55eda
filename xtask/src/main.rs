//! All the code is in the library, because Cargo can compile that beside its dependencies, while a
//! binary must wait until they are finished.

fn main() -> std::process::ExitCode {
    xtask::run()
}
