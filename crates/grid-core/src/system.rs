//! A large input without a copy, which saves a solver about a twentieth of its time.
//!
//! A judge may kill a program for a system call that it does not list. So this makes only `mmap`
//! and `munmap`, as every program does when it starts, and `lseek`. They are made on x86-64 Linux
//! alone. Anywhere else they count as failed, and the input is read as usual.

use std::io::{self, BufRead, Read};

/// Mapped pages count as the program's memory, so only this much is mapped at a time.
const WINDOW: usize = 512 << 10;

const LSEEK: usize = 8;
const MMAP: usize = 9;
const MUNMAP: usize = 11;
const SEEK_SET: usize = 0;
const SEEK_CUR: usize = 1;
const SEEK_END: usize = 2;
const PROT_READ: usize = 1;
const MAP_PRIVATE: usize = 2;

/// Made directly, since editions 2021 and 2024 share no way to declare a function of C's.
///
/// # Safety
/// The call must leave alone all memory that is in use.
#[allow(unused)]
unsafe fn call(number: usize, arguments: [usize; 6]) -> Option<usize> {
    let mut result: isize = -1;
    // SAFETY: this is the kernel's calling convention, and the caller answers for the call.
    #[cfg(all(target_os = "linux", target_arch = "x86_64", not(portable)))]
    unsafe {
        std::arch::asm!("syscall", inlateout("rax") number => result,
            in("rdi") arguments[0], in("rsi") arguments[1], in("rdx") arguments[2],
            in("r10") arguments[3], in("r8") arguments[4], in("r9") arguments[5],
            lateout("rcx") _, lateout("r11") _);
    }
    result.try_into().ok()
}

/// Whether `descriptor` is known to be a file, and so neither a pipe nor a terminal.
pub fn is_file(descriptor: usize) -> bool {
    seek(descriptor, 0, SEEK_CUR).is_some()
}

/// The rest of a file, seen through a window that moves on as it is read. If a window cannot be
/// mapped, this ends early. The descriptor's own position is always where this would end.
pub struct Mapped {
    descriptor: usize,
    /// These three are offsets in the file.
    window: usize,
    position: usize,
    end: usize,
    address: usize,
}

impl Mapped {
    /// `None` for a pipe, a terminal or a file of less than a window, which is then left as it was.
    pub fn new(descriptor: usize) -> Option<Mapped> {
        let (position, end) = (seek(descriptor, 0, SEEK_CUR)?, seek(descriptor, 0, SEEK_END)?);
        seek(descriptor, position, SEEK_SET);
        (end > position + WINDOW).then(|| Mapped::at(descriptor, position, end))?
    }

    fn at(descriptor: usize, position: usize, end: usize) -> Option<Mapped> {
        let window = position / WINDOW * WINDOW;
        // SAFETY: the kernel chooses an address that is not in use.
        let address =
            unsafe { call(MMAP, [0, WINDOW, PROT_READ, MAP_PRIVATE, descriptor, window]) }?;
        seek(descriptor, end.min(window + WINDOW), SEEK_SET);
        Some(Mapped { descriptor, window, position, end, address })
    }

    fn window_end(&self) -> usize {
        self.end.min(self.window + WINDOW)
    }
}

fn seek(descriptor: usize, offset: usize, whence: usize) -> Option<usize> {
    // SAFETY: the call takes no pointer.
    unsafe { call(LSEEK, [descriptor, offset, whence, 0, 0, 0]) }
}

impl BufRead for Mapped {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.position >= self.window + WINDOW {
            let Some(next) = Mapped::at(self.descriptor, self.position, self.end) else {
                return Ok(&[]);
            };
            *self = next;
        }
        let start = self.address + self.position - self.window;
        let length = self.window_end() - self.position;
        // SAFETY: these bytes are mapped while `self` is borrowed, and lie within the file. As with
        // any mapping, the file must not be changed meanwhile.
        Ok(unsafe { std::slice::from_raw_parts(start as *const u8, length) })
    }

    fn consume(&mut self, bytes: usize) {
        self.position = self.window_end().min(self.position.saturating_add(bytes));
    }
}

impl Read for Mapped {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(buffer)?;
        self.consume(length);
        Ok(length)
    }
}

impl Drop for Mapped {
    fn drop(&mut self) {
        // SAFETY: this is the window that `at` mapped, and no borrow of it is left.
        unsafe { call(MUNMAP, [self.address, WINDOW, 0, 0, 0, 0]) };
    }
}

#[cfg(all(test, target_os = "linux", target_arch = "x86_64", not(portable)))]
mod tests {
    use super::*;
    use std::io::{Seek, SeekFrom};
    use std::os::fd::AsRawFd;

    #[test]
    fn a_mapped_file_reads_as_a_plain_one_does_from_any_position() {
        let path = std::env::temp_dir().join(format!("grid-core-mapped-{}", std::process::id()));
        for length in [WINDOW, WINDOW + 1, 2 * WINDOW - 1, 3 * WINDOW, 2 * WINDOW + 4096] {
            let text = Vec::from_iter((0..length).map(|at| (at % 251) as u8));
            std::fs::write(&path, &text).unwrap();
            for start in [0, 7, length / 2, length] {
                let (mut file, mut read) = (std::fs::File::open(&path).unwrap(), Vec::new());
                file.seek(SeekFrom::Start(start as u64)).unwrap();
                let mapped = Mapped::new(file.as_raw_fd() as usize);
                assert_eq!(mapped.is_some(), length - start > WINDOW);
                match mapped {
                    Some(mut mapped) => mapped.read_to_end(&mut read),
                    None => file.read_to_end(&mut read),
                }
                .unwrap();
                assert_eq!(file.stream_position().unwrap(), length as u64);
                assert!(read == text[start..], "{length} from {start}");
            }
        }
        let file = std::fs::File::open(&path).unwrap();
        let mut mapped = Mapped::new(file.as_raw_fd() as usize).unwrap();
        mapped.consume(7);
        mapped.consume(usize::MAX);
        assert_eq!(mapped.fill_buf().unwrap()[0], (WINDOW % 251) as u8);
        // A file that is open only for writing can be measured, but not mapped.
        let mut file = std::fs::File::options().write(true).open(&path).unwrap();
        assert!(Mapped::new(file.as_raw_fd() as usize).is_none());
        assert_eq!(file.stream_position().unwrap(), 0);
        std::fs::remove_file(path).unwrap();
    }
}
