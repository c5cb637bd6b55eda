//! In a macro's rules, `crate` and `cfg(feature)` speak of the crate that calls the macro. A bundle
//! has one copy of the rules, so it needs to know that crate: the macro's home.

use crate::bundle::load::{Crate, CrateId};
use anyhow::Result;
use std::collections::{BTreeMap, BTreeSet};
use syntax::Tokens;

/// The crates that name each exported macro, themselves or through another exported macro.
pub struct Homes {
    exported: Vec<BTreeSet<String>>,
    callers: BTreeMap<String, BTreeSet<CrateId>>,
}

impl Homes {
    pub fn find(crates: &[Crate]) -> Result<Homes> {
        let crates: Vec<Tokens> =
            crates.iter().map(|unit| Tokens::new(&unit.source)).collect::<Result<_>>()?;
        let exported: Vec<_> = crates.iter().map(exported_macros).collect();
        let callers =
            exported.iter().flatten().map(|name| (name.clone(), BTreeSet::new())).collect();
        let (mut homes, mut nested_calls) = (Homes { exported, callers }, Vec::new());
        for (id, tokens) in crates.iter().enumerate() {
            let is_named = |&index: &usize| matches!(tokens.text(index + 1), "!" | "as");
            for index in tokens.indices().filter(is_named) {
                let Some(callers) = homes.callers.get_mut(tokens.text(index)) else { continue };
                let outer = tokens.definition_around(index);
                match outer.filter(|outer| homes.exported[id].contains(*outer)) {
                    Some(outer) => nested_calls.push([outer, tokens.text(index)]),
                    None => drop(callers.insert(id)),
                }
            }
        }
        while nested_calls.iter().filter(|[outer, inner]| homes.inherit(outer, inner)).count() > 0 {
        }
        Ok(homes)
    }

    /// The callers of the macro `outer` also call `inner`. Says whether any of them is new to it.
    fn inherit(&mut self, outer: &str, inner: &str) -> bool {
        let outer = self.callers[outer].clone();
        let inner = self.callers.entry(inner.into()).or_default();
        outer.into_iter().filter(|&id| inner.insert(id)).count() > 0
    }

    /// The crates that the token at `index` of crate `id` is compiled in.
    pub fn at(&self, id: CrateId, tokens: &Tokens, index: usize) -> Vec<CrateId> {
        let Some(keyword) = tokens.exports_around(index).next() else { return vec![id] };
        match tokens.definition(keyword).and_then(|name| self.callers.get(name)) {
            Some(callers) if callers.is_empty() => vec![id],
            Some(callers) => callers.iter().copied().collect(),
            // Its name is another macro's argument, so any crate may be calling it.
            None => (0..self.exported.len()).collect(),
        }
    }
}

fn exported_macros(tokens: &Tokens) -> BTreeSet<String> {
    let is_exported = |index: usize| tokens.exports_around(index + 4).next() == Some(index);
    let name = |index| Some(tokens.definition(index).filter(|_| is_exported(index))?.to_owned());
    tokens.indices().filter_map(name).collect()
}
