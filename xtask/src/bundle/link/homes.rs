//! In a macro's rules, `crate` and `cfg(feature)` speak of the crate that calls the macro. A bundle
//! has one copy of the rules, so it needs to know that crate: the macro's home.

use crate::bundle::load::{Crate, CrateId};
use crate::bundle::syntax::Tokens;
use anyhow::Result;
use std::collections::{BTreeMap, BTreeSet};

/// The crates that name each exported macro, themselves or through another exported macro.
pub struct Homes {
    exported: Vec<BTreeSet<String>>,
    callers: BTreeMap<String, BTreeSet<CrateId>>,
}

struct NestedCall<'a> {
    outer: &'a str,
    inner: &'a str,
}

impl Homes {
    pub fn find(crates: &[Crate]) -> Result<Homes> {
        let crates: Vec<Tokens> =
            crates.iter().map(|unit| Tokens::new(&unit.source)).collect::<Result<_>>()?;
        let exported: Vec<_> = crates.iter().map(exported_macros).collect();
        let callers =
            exported.iter().flatten().map(|name| (name.clone(), BTreeSet::new())).collect();
        let (mut homes, mut nested) = (Homes { exported, callers }, Vec::new());
        for (id, tokens) in crates.iter().enumerate() {
            for index in
                tokens.indices().filter(|&index| matches!(tokens.text(index + 1), "!" | "as"))
            {
                let Some(callers) = homes.callers.get_mut(tokens.text(index)) else { continue };
                match tokens
                    .definition_around(index)
                    .filter(|outer| homes.exported[id].contains(*outer))
                {
                    Some(outer) => nested.push(NestedCall { outer, inner: tokens.text(index) }),
                    None => drop(callers.insert(id)),
                }
            }
        }
        while nested.iter().filter(|call| homes.inherit(call)).count() > 0 {}
        Ok(homes)
    }

    /// Says whether the inner macro gained a caller.
    fn inherit(&mut self, call: &NestedCall) -> bool {
        let outer = self.callers[call.outer].clone();
        let inner = self.callers.entry(call.inner.into()).or_default();
        outer.into_iter().filter(|&id| inner.insert(id)).count() > 0
    }

    /// The crate that the token at `index` of crate `id` is compiled in, if there is only one.
    pub fn at(&self, id: CrateId, tokens: &Tokens, index: usize) -> Option<CrateId> {
        match tokens.definition_around(index).filter(|name| self.exported[id].contains(*name)) {
            Some(name) if self.callers[name].len() > 1 => None,
            Some(name) => Some(self.callers[name].first().copied().unwrap_or(id)),
            None => Some(id),
        }
    }
}

fn exported_macros(tokens: &Tokens) -> BTreeSet<String> {
    let exports =
        tokens.indices().filter(|&index| tokens.spells(index, &["#", "[", "macro_export"]));
    let names = exports
        .filter_map(|start| (start..tokens.list.len()).find_map(|index| tokens.definition(index)));
    names.map(String::from).collect()
}
