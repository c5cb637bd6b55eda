//! Takes some libraries out of a bundle, so that they can be compiled in an edition that the rest
//! of it does not compile in.

use syntax::{items, Item, ItemKind, Tokens};

/// The bundle with only the code at the offsets that are wanted, and the libraries that it uses.
/// The rest becomes blanks, so every offset keeps its meaning. `None` if nothing can be left out.
pub fn alone(tokens: &Tokens, is_wanted: impl Fn(usize) -> bool) -> Option<String> {
    let stays = |item: &Item| {
        let bytes = tokens.bytes(item.tokens.clone());
        item.kind == ItemKind::ExternCrate || is_wanted(bytes.start) || is_wanted(bytes.end - 1)
    };
    let (mut pending, mut others): (Vec<Item>, Vec<Item>) =
        items(tokens, tokens.indices()).into_iter().partition(stays);
    while let Some(item) = pending.pop() {
        for index in item.tokens.filter(|&index| tokens.spells(index, &["crate", "::"])) {
            let is_named = |other: &mut Item| {
                other.kind == ItemKind::Module && other.name(tokens) == tokens.word(index + 2)
            };
            pending.extend(others.extract_if(.., is_named));
        }
    }
    let mut code = tokens.source.text().to_owned();
    for bytes in others.iter().map(|item| tokens.bytes(item.tokens.clone())) {
        code.replace_range(bytes.clone(), &" ".repeat(bytes.len()));
    }
    (!others.is_empty()).then(|| code + "\nfn main() {}\n")
}
