//! Finds every `extern crate`: in a module, in a block, and in a macro's arguments or rules.

use super::homes::Homes;
use crate::bundle::load::{branches, cfg, CrateId};
use std::ops::Range;
use syntax::{ItemKind, Tokens, Tree};

/// One `extern crate real as name;`.
#[derive(Clone)]
pub struct Declaration {
    /// The crate that it is compiled in. In an exported macro, that is the caller.
    pub home: CrateId,
    pub real: String,
    pub name: String,
    pub is_public: bool,
    /// The cfg under which it is compiled.
    pub condition: String,
    /// The macros that its `#[macro_use]` lists, if it has one. An empty list means all.
    pub macros: Option<Vec<String>>,
    pub site: Site,
}

/// Where a declaration is written.
#[derive(Clone)]
pub struct Site {
    pub id: CrateId,
    pub place: Place,
    /// From its visibility to its `;`.
    pub bytes: Range<usize>,
    pub macro_use: Option<Range<usize>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    /// Among the items of the module whose body starts at this offset.
    Module(usize),
    Block,
    /// In a macro's arguments or rules, so it may land in any module.
    Macro,
}

impl Declaration {
    /// Whether every module of its crate may use its name, as one at the crate's root allows.
    pub fn is_crate_wide(&self) -> bool {
        matches!(self.site.place, Place::Module(0) | Place::Macro)
    }

    /// `keyword` is its `extern`. `None` if one of its names is a macro's variable.
    fn read(tokens: &Tokens, keyword: usize, home: CrateId, site: Site) -> Option<Declaration> {
        let real = tokens.word(keyword + 2)?;
        let name = if tokens.text(keyword + 3) == "as" { tokens.word(keyword + 4)? } else { real };
        let attributes = tokens.attributes_before(keyword);
        let cfgs = attributes.iter().filter_map(|attribute| tokens.condition(attribute));
        let mut conditions = branches::conditions_around(tokens, keyword);
        conditions.extend(cfgs.map(|condition| tokens.spelled(condition)));
        conditions.retain(|condition| !condition.contains('$'));
        let macros = macro_use(tokens, keyword).map(|word| match tokens.text(word + 1) {
            "(" => tokens.words(tokens.inside(word + 1)).map(String::from).collect(),
            _ => Vec::new(),
        });
        Some(Declaration {
            home,
            real: real.into(),
            name: name.into(),
            is_public: tokens.text(head(tokens, keyword)) == "pub",
            condition: cfg::combine("all", conditions),
            macros,
            site,
        })
    }
}

/// Those that are written in crate `id`.
pub fn declarations(id: CrateId, tokens: &Tokens, homes: &Homes) -> Vec<Declaration> {
    let mut found = Vec::new();
    for keyword in tokens.indices().filter(|&index| tokens.spells(index, &["extern", "crate"])) {
        let Some(site) = site(id, tokens, keyword) else { continue };
        if tokens.source.text()[site.bytes.clone()].contains('$') {
            found.extend(expansions(tokens, keyword, &site));
        } else {
            let read = |home| Declaration::read(tokens, keyword, home, site.clone());
            found.extend(homes.at(id, tokens, keyword).into_iter().filter_map(read));
        }
    }
    found.retain(|declaration| declaration.condition != cfg::NEVER);
    found
}

/// What the crate's macro calls make of a declaration with variables, such as `extern crate $name;`.
fn expansions(tokens: &Tokens, keyword: usize, site: &Site) -> Vec<Declaration> {
    let tree = Tree::new(tokens.clone());
    let items = tree.entries.iter().map(|entry| &entry.item);
    let declared = items.filter(|item| item.kind == ItemKind::ExternCrate).map(|item| item.keyword);
    let read = |copy| Declaration::read(tree.tokens(), copy, site.id, site.clone());
    declared.filter(|&copy| tree.stream.origin(copy) == keyword).filter_map(read).collect()
}

fn site(id: CrateId, tokens: &Tokens, keyword: usize) -> Option<Site> {
    let end = tokens.find(keyword..tokens.list.len(), ";")?;
    let place = match tokens.list[keyword].parent {
        None => Place::Module(0),
        Some(_) if tokens.in_macro(keyword) => Place::Macro,
        Some(open) if tokens.before(open, 2) == "mod" => Place::Module(tokens.list[open].bytes.end),
        Some(_) => Place::Block,
    };
    let attribute = macro_use(tokens, keyword).and_then(|word| tokens.attribute_around(word));
    let macro_use = attribute.map(|attribute| tokens.bytes(attribute.tokens));
    Some(Site { id, place, bytes: tokens.bytes(head(tokens, keyword)..end + 1), macro_use })
}

/// The first token of the visibility before `keyword`, or else `keyword` itself.
fn head(tokens: &Tokens, keyword: usize) -> usize {
    let is_visibility = |&index: &usize| {
        tokens.after_visibility(index) == keyword
            || tokens.text(index) == "$" && index + 2 == keyword && tokens.word(index + 1).is_some()
    };
    tokens.leading_to(keyword).take(2).find(is_visibility).unwrap_or(keyword)
}

/// The word `macro_use` among the attributes before `keyword`.
fn macro_use(tokens: &Tokens, keyword: usize) -> Option<usize> {
    let attributes = tokens.attributes_before(keyword).into_iter();
    attributes.flat_map(|attribute| attribute.tokens).find(|&at| tokens.text(at) == "macro_use")
}
