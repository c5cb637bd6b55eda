//! Turns what is dead into edits.

use super::index::{Index, UseItem};
use super::liveness::Liveness;
use super::node::{NodeId, Role};
use std::ops::Range;
use syntax::{imports, Edit, Loop};

pub struct Cuts<'a> {
    index: &'a Index<'a>,
    live: &'a Liveness<'a>,
    ranges: Vec<Range<usize>>,
    /// For each written token, whether it is in one of the ranges.
    is_cut: Vec<bool>,
}

impl<'a> Cuts<'a> {
    pub fn new(index: &'a Index<'a>, live: &'a Liveness<'a>) -> Cuts<'a> {
        let mut cuts =
            Cuts { index, live, ranges: Vec::new(), is_cut: vec![false; live.tokens.len()] };
        let dead = index.ids().filter(|&id| !live.nodes[id] && live.nodes[index.nodes[id].parent]);
        let sites = dead.filter_map(|id| index.nodes[id].site.clone());
        sites.filter(|site| !live.tokens[site.end - 1]).for_each(|site| cuts.cut(site));
        // Inner repetitions first, since the loss of one may empty the next.
        for Loop { tokens, .. } in index.tree.stream.loops.values().rev() {
            let open = tokens.start + 1;
            if index.tokens.text(open) == "(" && index.tokens.inside(open).all(|at| cuts.is_cut[at])
            {
                cuts.cut(tokens.clone());
            }
        }
        cuts
    }

    fn cut(&mut self, range: Range<usize>) {
        self.is_cut[range.clone()].fill(true);
        self.ranges.push(range);
    }

    /// The repetitions in macros that would be left with something to repeat, but no variable.
    pub fn broken_loops(&self) -> Vec<Range<usize>> {
        let is_broken = |Loop { tokens, drivers }: &&Loop| {
            !self.is_cut[tokens.start]
                && !drivers.is_empty()
                && drivers.iter().all(|&at| self.is_cut[at])
                && !tokens.clone().all(|at| self.live.tokens[at])
        };
        let loops = self.index.tree.stream.loops.values();
        loops.filter(is_broken).map(|repetition| repetition.tokens.clone()).collect()
    }

    pub fn edits(&self) -> Vec<Edit> {
        let deletions = self.ranges.iter().map(|range| self.index.tokens.delete(range.clone()));
        let imports = self.index.use_items.iter().filter_map(|item| self.shortened_import(item));
        let macros = self.index.ids().filter_map(|id| self.emptied_macro(id));
        deletions.chain(imports).chain(macros).collect()
    }

    fn shortened_import(&self, UseItem { id, syntax, imports }: &UseItem) -> Option<Edit> {
        let (item, live) = (self.index.nodes[*id].item, &self.live.nodes[imports.clone()]);
        let start = item.keyword + 1 + usize::from(syntax.leading_colon.is_some());
        let is_partial = self.index.is_written(*id) && live.contains(&false);
        let tree =
            is_partial.then(|| imports::render(&syntax.tree, &mut live.iter().copied()))??;
        Some(Edit::replace(self.index.tokens.bytes(start..item.tokens.end - 1), tree))
    }

    /// A macro that is imported but never called needs a name, and no more.
    fn emptied_macro(&self, id: NodeId) -> Option<Edit> {
        let (node, tokens) = (&self.index.nodes[id], self.index.tokens);
        let is_idle = matches!(node.role, Role::Macro)
            && self.live.nodes[id]
            && !self.live.called.contains(&id);
        let open =
            node.item.body.filter(|_| is_idle && !node.is_root && self.index.is_written(id))?;
        Some(Edit::replace(tokens.bytes(tokens.inside(open)), "(never called) => {}"))
    }
}
