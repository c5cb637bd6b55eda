//! What is known of each online judge. The source and date of each fact stand beside it.

use crate::packages::{is_from_crates_io, is_proc_macro, linked};
use crate::workspace::Solver;
use cargo_metadata::semver::{Version, VersionReq};
use cargo_metadata::{Edition, Metadata, Package};
use clap::ValueEnum;
use std::collections::BTreeSet;

/// The size limit of a bundle for which no judge is known.
pub const USUAL_MAX_BYTES: usize = 64 << 10;

const LINUX: &str = "x86_64-unknown-linux-gnu";

/// The crates that AtCoder has provided since October 2025. 62 names are from the manifest in
/// rust-lang-ja/atcoder-proposal (commit fe6aa61, July 2023). The other six and the versions are
/// from a user's copy of the judge's manifest, and were not checked against AtCoder's own list.
const ATCODER_CRATES: &str = "\
    ac-library-rs@0.2.0 alga@0.9.3 amplify@4.9.0 amplify_derive@4.0.1 amplify_num@0.5.3 \
    argio@0.2.0 ascii@1.1.0 az@1.2.1 bitset-fixed@0.1.0 bitvec@1.0.1 bstr@1.12.0 \
    btreemultimap@0.1.1 counter@0.7.0 easy-ext@1.0.2 either@1.15.0 fixedbitset@0.5.7 \
    getrandom@0.3.3 glidesort@0.1.2 hashbag@0.1.12 im-rc@15.1.0 indexing@0.4.1 indexmap@2.11.0 \
    itertools@0.14.0 itertools-num@0.1.3 lazy_static@1.5.0 libm@0.2.15 maplit@1.0.2 memoise@0.3.2 \
    multimap@0.10.1 multiversion@0.8.0 nalgebra@0.34.0 ndarray@0.16.1 num@0.4.3 num-bigint@0.4.6 \
    num-complex@0.4.6 num-derive@0.4.2 num-integer@0.1.46 num-iter@0.1.45 num-rational@0.4.2 \
    num-traits@0.2.19 omniswap@0.1.0 once_cell@1.21.3 ordered-float@5.0.0 pathfinding@4.14.0 \
    permutohedron@0.2.4 petgraph@0.8.2 primal@0.3.3 proconio@0.5.0 rand@0.9.2 rand_chacha@0.9.0 \
    rand_core@0.9.3 rand_distr@0.5.1 rand_hc@0.4.0 rand_pcg@0.9.0 rand_xorshift@0.4.0 \
    rand_xoshiro@0.7.0 recur-fn@2.2.0 regex@1.11.2 rpds@1.1.1 rustc-hash@2.1.1 smallvec@1.15.1 \
    static_assertions@1.1.0 statrs@0.18.0 superslice@1.0.0 tap@1.0.1 text_io@0.1.13 \
    thiserror@2.0.16 varisat@0.2.2";

#[derive(Clone, Copy, ValueEnum)]
pub enum Judge {
    Boj,
    Atcoder,
    Codeforces,
    Kattis,
}

impl Judge {
    pub fn max_bytes(self) -> usize {
        match self {
            // BOJ's is from its operator, in Startlink/BOJ-Feature-Request#56 (October 2016).
            // AtCoder's is second-hand, from a remark in makutamoto/mojacoder#2 (October 2020).
            Judge::Boj | Judge::Atcoder => 512 << 10,
            // This is the default `code` limit in Kattis/problemtools (commit a185fe9, August 2026).
            // A problem may set another.
            Judge::Kattis => 128 << 10,
            // This is from second-hand reports.
            Judge::Codeforces => USUAL_MAX_BYTES,
        }
    }

    /// Of this judge's editions, the nearest to `own`. They are from second-hand reports.
    pub fn edition_for(self, own: Edition) -> Edition {
        match self {
            Judge::Atcoder => Edition::E2024,
            Judge::Kattis => Edition::E2021,
            Judge::Boj | Judge::Codeforces => own.clamp(Edition::E2021, Edition::E2024),
        }
    }

    pub fn target(self) -> Option<&'static str> {
        match self {
            // BOJ's is second-hand, from the undated README of boj-rs/basm-rs (commit 02f8ab1), and
            // BOJ changed hands in 2026. Its glibc is assumed.
            // AtCoder's is from the install script in rust-lang-ja/atcoder-proposal (July 2023).
            // Kattis's is from po.kattis.com/contests/traning2015/help/rust, as it was in December
            // 2024. Its glibc is assumed.
            Judge::Boj | Judge::Atcoder | Judge::Kattis => Some(LINUX),
            Judge::Codeforces => None,
        }
    }

    /// The solver's dependencies that can be left to this judge. A name that also stands for
    /// another version, or for the user's own crate, is not among them.
    pub fn crates_for(self, solver: &Solver, metadata: &Metadata) -> Vec<String> {
        let (mut provided, mut bundled) = (BTreeSet::new(), Vec::new());
        let mut pending = vec![solver.package];
        while let Some(package) = pending.pop() {
            let is_example = package.id == solver.package.id && solver.binary.is_example();
            for edge in linked(&package.id, is_example, metadata) {
                let dependency = &metadata[&edge.pkg];
                if self.provides(dependency, package) {
                    provided.insert(dependency.name.to_string());
                } else if !bundled.contains(&dependency) {
                    bundled.push(dependency);
                    pending.extend((!is_proc_macro(dependency)).then_some(dependency));
                }
            }
        }
        provided.retain(|name| bundled.iter().all(|package| package.name != name.as_str()));
        provided.into_iter().collect()
    }

    /// Whether the judge has it in a version that the manifest of `dependent` allows, and that is
    /// compatible with the one that is built here.
    fn provides(self, dependency: &Package, dependent: &Package) -> bool {
        let Some(version) = self.version_of(&dependency.name) else { return false };
        let mut declared = (dependent.dependencies.iter()).filter(|entry| {
            entry.name == dependency.name.as_str() && entry.req.matches(&dependency.version)
        });
        is_from_crates_io(dependency)
            && declared.all(|entry| entry.req.matches(&version))
            && are_compatible(&version, &dependency.version)
    }

    /// A warning if the judge's version of `kept` may lack what the one that is built here has.
    pub fn version_warning(self, kept: &Package) -> Option<String> {
        let (name, built) = (&kept.name, &kept.version);
        let provided = self.version_of(name).filter(|_| is_from_crates_io(kept))?;
        (provided < *built || !are_compatible(&provided, built)).then(|| {
            format!(
                "{name} is {built} here, but the judge has {provided}, which may lack what the \
                program uses; require version \"={provided}\" in Cargo.toml to build with that one"
            )
        })
    }

    /// Whether some judge has a crate of this name, which is then no slip of typing.
    pub fn any_provides(name: &str) -> bool {
        let spellings = [name.replace('-', "_"), name.replace('_', "-")];
        let has =
            |judge: &Judge| spellings.iter().any(|spelling| judge.version_of(spelling).is_some());
        Judge::value_variants().iter().any(has)
    }

    fn version_of(self, name: &str) -> Option<Version> {
        let crates = match self {
            Judge::Atcoder => ATCODER_CRATES,
            Judge::Boj | Judge::Codeforces | Judge::Kattis => "",
        };
        let mut entries = crates.split_whitespace();
        let version = entries.find_map(|entry| entry.strip_prefix(name)?.strip_prefix('@'))?;
        Some(version.parse().expect("the table is valid"))
    }
}

/// Whether Cargo would take the newer of two versions in place of the older.
fn are_compatible(one: &Version, other: &Version) -> bool {
    VersionReq::parse(&format!("^{}", one.min(other)))
        .is_ok_and(|range| range.matches(one.max(other)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_newer_minor_version_below_one_is_another_crate() {
        let are =
            |one: &str, other: &str| are_compatible(&one.parse().unwrap(), &other.parse().unwrap());
        assert!(are("0.5.0", "0.5.2") && are("1.0.1", "1.4.0"));
        assert!(!are("0.5.0", "0.6.0") && !are("1.0.0", "2.0.0") && !are("0.0.1", "0.0.2"));
    }

    #[test]
    fn every_crate_is_found_by_its_whole_name() {
        for entry in ATCODER_CRATES.split_whitespace() {
            let (name, version) = entry.split_once('@').unwrap();
            assert_eq!(Judge::Atcoder.version_of(name).unwrap().to_string(), version);
            assert_eq!(Judge::Kattis.version_of(name), None);
        }
    }
}
