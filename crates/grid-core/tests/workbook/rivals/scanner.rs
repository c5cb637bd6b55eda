//! The fast reader that the rivals share: the whole input at once, and no checks.

use std::io::{Read, Write};

pub struct Scanner<'a> {
    text: &'a [u8],
    at: usize,
}

impl<'a> Scanner<'a> {
    /// `text` must end in a line break.
    pub fn new(text: &'a [u8]) -> Self {
        Scanner { text, at: 0 }
    }

    #[inline(always)]
    fn skip_blanks(&mut self) {
        while self.text[self.at] <= b' ' {
            self.at += 1;
        }
    }

    #[inline(always)]
    pub fn byte(&mut self) -> u8 {
        self.skip_blanks();
        self.at += 2;
        self.text[self.at - 2]
    }

    #[inline(always)]
    pub fn number(&mut self) -> i32 {
        self.skip_blanks();
        let negative = self.text[self.at] == b'-';
        self.at += usize::from(negative);
        let mut number = 0;
        while self.text[self.at] > b' ' {
            number = 10 * number + i32::from(self.text[self.at] - b'0');
            self.at += 1;
        }
        self.at += 1;
        if negative {
            -number
        } else {
            number
        }
    }

    pub fn size(&mut self) -> usize {
        self.number() as usize
    }

    pub fn row(&mut self, length: usize) -> &'a [u8] {
        self.skip_blanks();
        self.at += length;
        &self.text[self.at - length..self.at]
    }
}

pub fn run(answer: fn(&mut Scanner) -> String) {
    let mut text = Vec::new();
    std::io::stdin().read_to_end(&mut text).unwrap();
    std::io::stdout().write_all(answer(&mut Scanner::new(&text)).as_bytes()).unwrap();
}
