//! Tells which types of an impl's header live code must name for the impl to apply.
//!
//! Where only one impl fits, the compiler infers the rest from it: `impl FromIterator<Item> for Bag`
//! makes a `.parse()` give an `Item` that nothing names. With a rival for that place it cannot.
//!
//! Each type that must be named is one more condition for keeping the impl. So to call a type
//! inferable only keeps more code, while to require one wrongly drops an impl that is needed.

use super::header::{Header, TypePath};
use super::node::NodeId;
use super::scopes::Nodes;
use super::standard::{is_in, INPUT_TRAITS};
use super::types::TypeResolver;
use std::collections::{HashMap, HashSet};

/// The standard library implements these traits for every type, so any impl of one has a rival.
/// For the rest of [`INPUT_TRAITS`], a bundled type's lone impl makes the argument inferable.
const BLANKET_TRAITS: &str = "From TryFrom";

/// A list of arguments in the headers of one trait's impls for one type. In
/// `impl Extend<Vec<Edge>> for Graph`, the list that holds `Edge` has the trait `Extend`, the type
/// `Graph` and the path `[Extend, Vec]`. Two impls that have the same place are rivals there.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Place<'a> {
    /// The definitions of the type that the impl is for, as several types may share its name.
    subject: Option<Nodes>,
    trait_name: &'a str,
    type_name: &'a str,
    /// The names that lead to the list, outermost first.
    path: Vec<&'a str>,
}

impl<'a> Place<'a> {
    fn inside(&self, path: &TypePath<'a>) -> Place<'a> {
        let mut place = self.clone();
        place.path.push(name(path));
        place
    }
}

fn name<'a>(path: &TypePath<'a>) -> &'a str {
    path.segments.last().copied().unwrap_or_default()
}

pub struct Rivals<'a> {
    resolver: TypeResolver<'a>,
    impls: HashMap<Place<'a>, HashSet<NodeId>>,
}

impl<'a> Rivals<'a> {
    pub fn new(resolver: TypeResolver<'a>, headers: &[(NodeId, Header<'a>)]) -> Rivals<'a> {
        let mut rivals = Rivals { resolver, impls: HashMap::new() };
        for (id, header) in headers {
            if let (Some(path), Some(subject)) = (&header.trait_path, header.type_paths.first()) {
                let place = rivals.outermost(*id, path, subject);
                [path, subject].into_iter().for_each(|path| rivals.add(*id, &place, path));
            }
        }
        rivals
    }

    fn outermost(&self, id: NodeId, of_trait: &TypePath<'a>, of_type: &TypePath<'a>) -> Place<'a> {
        let subject = self.resolver.definitions(id, of_type);
        Place { subject, trait_name: name(of_trait), type_name: name(of_type), path: Vec::new() }
    }

    fn add(&mut self, id: NodeId, around: &Place<'a>, path: &TypePath<'a>) {
        let place = around.inside(path);
        path.arguments.iter().for_each(|argument| self.add(id, &place, argument));
        self.impls.entry(place).or_default().insert(id);
    }

    /// Returns the definitions of each type in the header that the compiler cannot infer.
    pub fn named_types(&self, id: NodeId, header: &Header<'a>) -> Vec<Nodes> {
        let trait_path = header.trait_path.as_ref();
        let is_bundled = |path: &TypePath| self.resolver.definitions(id, path).is_some();
        // A trait's arguments can be required only if it is a standard trait in `INPUT_TRAITS`.
        // Programs often leave those of other traits to inference, however many impls there are.
        let input = trait_path.filter(|path| is_in(INPUT_TRAITS, name(path)) && !is_bundled(path));
        let is_own = |path: &&TypePath| is_bundled(path) || trait_path.is_some_and(is_bundled);
        let Some(subject) = header.type_paths.first().filter(is_own) else {
            // An outside trait for an outside type has its rivals in the standard library.
            let inputs =
                input.into_iter().flat_map(|path| self.resolver.components(id, &path.arguments));
            return inputs.chain(self.resolver.components(id, &header.type_paths)).collect();
        };
        // An inherent impl is chosen by its members' names, so its type's arguments may be
        // inferred.
        let Some(trait_path) = trait_path else {
            return Vec::from_iter(self.resolver.definitions(id, subject));
        };
        let place = self.outermost(id, trait_path, subject);
        let mut named = self.named_in(id, &place, subject);
        named.extend(input.into_iter().flat_map(|path| self.named_in(id, &place, path)));
        named
    }

    /// Returns the definitions of `path`, which live code must name, and of those of its arguments
    /// that a rival keeps the compiler from inferring.
    fn named_in(&self, id: NodeId, around: &Place<'a>, path: &TypePath<'a>) -> Vec<Nodes> {
        if self.resolver.may_be_alias(id, path) {
            return self.resolver.components(id, std::slice::from_ref(path));
        }
        let place = around.inside(path);
        let has_rival = is_in(BLANKET_TRAITS, name(path))
            || self.impls.get(&place).is_some_and(|impls| impls.len() > 1);
        let arguments = path.arguments.iter().filter(|_| has_rival);
        let inner = arguments.flat_map(|argument| self.named_in(id, &place, argument));
        self.resolver.definitions(id, path).into_iter().chain(inner).collect()
    }
}
