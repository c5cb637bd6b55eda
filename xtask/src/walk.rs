//! A breadth-first walk of a small graph, such as a program's packages. It costs O(nodes × edges).

/// The `starts`, and then all that `next` leads to from them, each once.
pub fn reachable<T: Clone + PartialEq, Next: IntoIterator<Item = T>>(
    starts: Vec<T>,
    next: impl Fn(T) -> Next,
) -> Vec<T> {
    let (mut found, mut done) = (starts, 0);
    while let Some(node) = found.get(done).cloned() {
        for neighbour in next(node) {
            if !found.contains(&neighbour) {
                found.push(neighbour);
            }
        }
        done += 1;
    }
    found
}
