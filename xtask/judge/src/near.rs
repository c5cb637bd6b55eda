//! The known names that a mistyped one may have been meant for.

/// More suggestions than this are no help.
const MOST: usize = 3;

/// The few `known` names that are a slip of typing away from `typed`, the nearest first. Letter
/// case does not count, and neither does a `-` for a `_`.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let plain = |name: &str| name.to_lowercase().replace('-', "_");
    let (typed, length) = (plain(typed), typed.chars().count());
    let allowed = (length / 3).clamp(1, 3);
    let measured = |name| (strsim::osa_distance(&typed, &plain(name)), name);
    let mut near: Vec<(usize, &str)> = known.into_iter().map(measured).collect();
    // A name with every letter changed is another name.
    near.retain(|&(distance, _)| distance <= allowed && distance < length);
    near.sort();
    near.dedup();
    near.into_iter().take(MOST).map(|(_, name)| name).collect()
}

#[cfg(test)]
mod tests {
    use super::nearest;

    #[test]
    fn the_nearest_few_come_first_and_far_names_never() {
        assert_eq!(nearest("tpa", ["tap", "rand"]), ["tap"]);
        assert_eq!(nearest("Num_Traits", ["num-trait", "num-traits"]), ["num-traits", "num-trait"]);
        assert_eq!(nearest("p10", ["p14", "p13", "p12", "p11", "p11"]), ["p11", "p12", "p13"]);
        assert_eq!(nearest("z", ["a", "b"]), [""; 0]);
    }
}
