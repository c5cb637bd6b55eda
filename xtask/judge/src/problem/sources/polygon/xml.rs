//! Finding things in `problem.xml`.

use anyhow::{Context, Result};
use roxmltree::Node;
use std::str::FromStr;

pub fn all<'a>(within: Node<'a, 'a>, tag: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    within.descendants().filter(move |node| node.has_tag_name(tag))
}

pub fn find<'a>(within: Node<'a, 'a>, tag: &'a str) -> Option<Node<'a, 'a>> {
    all(within, tag).next()
}

pub fn text<'a>(within: Node<'a, 'a>, tag: &'a str) -> Option<&'a str> {
    Some(find(within, tag)?.text()?.trim())
}

pub fn number<T: FromStr>(text: Option<&str>, what: &str) -> Result<Option<T>> {
    text.map(|text| text.parse().ok().with_context(|| format!("{what} is no number"))).transpose()
}

/// An attribute of `<judging>`, or nothing.
pub fn judging<'a>(root: Node<'a, 'a>, name: &str) -> &'a str {
    find(root, "judging").and_then(|node| node.attribute(name)).unwrap_or_default()
}

/// The path of an asset's or an executable's source.
pub fn source<'a>(node: Node<'a, 'a>) -> Option<&'a str> {
    find(node, "source")?.attribute("path")
}
