//! Follows the macro calls that are not expanded, by taking each of their words for anything.

use super::words::{Loose, Standing, Word};
use super::Reach;
use crate::bundle::load::{fastout, Obstacle};
use crate::bundle::prune::node::{NodeId, Role};
use crate::bundle::prune::scopes::Nodes;

impl<'a> Reach<'a> {
    /// A macro is in scope by its place in the text, in whichever module.
    pub(super) fn textual_macros(&self, module: NodeId, name: &str) -> Vec<NodeId> {
        let nodes = &self.index.nodes;
        // An exported macro's rules are read in its caller, where they find the caller's macros.
        let is_near = |&id: &NodeId| {
            nodes[id].library.is_none() || nodes[id].library == nodes[module].library
        };
        self.index.macros_named.get(name).iter().copied().filter(is_near).collect()
    }

    /// A call that is not expanded keeps all the rules, and may say any word of them in `module`.
    pub(super) fn call(&mut self, module: NodeId, id: NodeId) {
        let is_macro = matches!(self.index.role(id), Some(Role::Macro | Role::Opaque));
        if is_macro && self.macros_used.insert((module, id)) {
            let node = &self.index.nodes[id];
            self.live.called.insert(id);
            self.mark([id]);
            self.keep(node.own.clone());
            self.queue(module, node.item.keyword..node.own.end, id, true);
        }
    }

    /// Refuses a call by `name` of any proc macro among `candidates`, except a known `#[fastout]`.
    pub(super) fn note_proc_macros(&mut self, candidates: &Nodes, name: &str, at: usize) {
        let index = self.index;
        for &id in candidates.iter().filter(|&&id| matches!(index.role(id), Some(Role::Macro))) {
            let Some(library) = index.nodes[id].library else { continue };
            let (unit, own_name) = (index.libraries[&library].unit, index.name(id));
            let Some(Obstacle::ProcMacro(reason)) = &unit.obstacle else { continue };
            let meaning =
                fastout::meaning(unit.package).filter(|_| own_name == Some(fastout::NAME));
            let detail = match meaning {
                None => String::new(),
                Some(Err(unknown)) => format!(" ({unknown})"),
                Some(Ok(buffered)) => {
                    if *self.fastout.entry(name.into()).or_insert(buffered) == buffered {
                        continue;
                    }
                    " (the program calls two versions of it that differ)".into()
                }
            };
            let own_name = own_name.unwrap_or_default();
            self.refusals.insert(at, format!("`{own_name}`{detail} is {reason}"));
        }
    }

    pub(super) fn loosen(&mut self, module: NodeId, word: &'a str, at: usize) {
        let (tokens, macros) = (self.index.tokens, &self.index.macros);
        let standing = match at {
            _ if tokens.call(at).is_some() => Standing::Called,
            _ if tokens.attribute_around(at).is_some() => Standing::Called,
            _ if macros.may_be_called(at) => Standing::Argument,
            _ => Standing::Plain,
        };
        let namespace = self.namespace_of_word(word, at);
        let first = || Loose { scopes: [module].into(), ..Loose::default() };
        let loose = self.loose.entry(module).or_insert_with(first);
        let mut word = Word { text: word, at, standing, namespace };
        if let Some(known) = loose.words.get(word.text) {
            // A word is read again only if it now stands where it can mean more.
            if known.standing >= standing && known.namespace >= namespace {
                return;
            }
            word.standing = standing.max(known.standing);
            word.namespace = namespace.max(known.namespace);
        }
        loose.words.insert(word.text, word);
        let mut lookups: Vec<_> = loose.scopes.iter().map(|&scope| (scope, word)).collect();
        self.live.members.of_any_type.insert(word.text);
        if standing > Standing::Plain {
            self.textual_macros(module, word.text).into_iter().for_each(|id| self.call(module, id));
        }
        while let Some((scope, word)) = lookups.pop() {
            for end in self.look_up_loosely(module, scope, word) {
                let loose = self.loose.entry(module).or_default();
                if self.scopes.is_module(end) && loose.scopes.insert(end) {
                    lookups.extend(loose.words.values().map(|&word| (end, word)));
                    self.enter(end, word.at);
                }
            }
        }
    }

    fn look_up_loosely(&mut self, module: NodeId, scope: NodeId, word: Word<'a>) -> Nodes {
        self.use_associated(scope, word.text, word.at);
        let ends = self.step(&[scope].into(), word.text, word.namespace);
        if word.standing == Standing::Called {
            self.note_proc_macros(&ends, word.text, word.at);
        }
        if word.standing > Standing::Plain {
            ends.iter().for_each(|&end| self.call(module, end));
        }
        ends
    }
}
