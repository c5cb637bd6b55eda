//! Follows the dependencies that the code names, and reads each crate or puts a stand-in for it.

use super::graph::{Edge, Features, Graph};
use super::keep::is_called;
use super::request::{Request, Tools};
use super::scripts::{script, Scripts};
use super::settings::Settings;
use super::unit::{Crate, CrateId, Obstacle, Outside, SOLVER};
use super::{editions, files, stand_in};
use crate::packages::{is_proc_macro, library};
use anyhow::{bail, Context, Result};
use cargo_metadata::{Package, Target};
use std::collections::{BTreeMap, BTreeSet, HashSet};
use syntax::{hazard, Refusal, Source, Tokens};

/// Loads in two steps. What libraries need on some systems only, such as libc, is large and seldom
/// reached, so it has a stand-in until [`Loader::load_deferred`].
pub struct Loader<'a> {
    pub crates: Vec<Crate<'a>>,
    request: Request<'a>,
    tools: &'a dyn Tools,
    graph: Graph<'a>,
    /// What rustc prints of the cfgs of the judge's system, if that is named.
    target_cfgs: Option<String>,
    /// These two cost a call to Cargo, so each is made only when a crate needs it.
    scripts: Option<Scripts>,
    every_system: Option<Graph<'a>>,
    /// The edges that no loaded code has named yet. Like rustc, this never looks behind those.
    unnamed: Vec<(CrateId, Edge<'a>)>,
    /// For each crate, its words, and the dependency of the solver that led to it.
    words: Vec<HashSet<String>>,
    entrances: Vec<&'a str>,
    /// The words that start a path in any macro's rules, and so in any crate that calls it.
    macro_words: HashSet<String>,
    deferred: Vec<CrateId>,
    is_deferring: bool,
}

impl<'a> Loader<'a> {
    pub fn load(request: Request<'a>, tools: &'a dyn Tools) -> Result<Loader<'a>> {
        let Request { package, binary, .. } = request;
        let cfgs_of = |target| tools.rustc(&["--print=cfg", "--target", target]);
        let mut loader = Loader {
            crates: Vec::new(),
            request,
            tools,
            target_cfgs: request.target.map(cfgs_of).transpose()?,
            graph: Graph::new(request, tools)?,
            scripts: None,
            every_system: None,
            unnamed: Vec::new(),
            words: Vec::new(),
            entrances: Vec::new(),
            macro_words: HashSet::new(),
            deferred: Vec::new(),
            is_deferring: true,
        };
        loader.add(package, binary, &package.name);
        loader.read(SOLVER)?;
        let own = library(package).map(|own| Edge { name: &own.name, package, condition: None });
        loader.unnamed.extend(own.map(|edge| (SOLVER, edge)));
        loader.follow_edges()?;
        Ok(loader)
    }

    pub fn load_deferred(&mut self) -> Result<()> {
        self.is_deferring = false;
        let deferred = std::mem::take(&mut self.deferred);
        deferred.iter().try_for_each(|&id| self.read_library(id, true))?;
        self.follow_edges()
    }

    fn follow_edges(&mut self) -> Result<()> {
        while let Some(place) = self.first_named_edge() {
            let (from, edge) = self.unnamed.remove(place);
            let (name, package) = (edge.name.replace('-', "_"), edge.package);
            let target =
                library(package).with_context(|| format!("{} has no library", package.name))?;
            if self.request.keep.iter().any(|kept| is_called(package, kept)) {
                let outside = self.outside(package, target)?;
                self.crates[from].outside.insert(name, outside);
                continue;
            }
            let known = (1..self.crates.len()).find(|&id| self.crates[id].package.id == package.id);
            let is_local = from == SOLVER || self.crates[from].package.source.is_none();
            let entrance = if is_local { &package.name } else { self.entrances[from] };
            let id = known.unwrap_or_else(|| self.add(package, target, entrance));
            self.crates[from].dependencies.insert(name, id);
            if self.graph.features(package).is_none() && !is_proc_macro(package) {
                let own = edge.condition.clone().map(|cfg| BTreeSet::from([cfg]));
                let systems = own.unwrap_or_else(|| self.crates[from].systems.clone());
                self.crates[id].systems.extend(systems);
            }
            if known.is_none() || self.deferred.contains(&id) {
                self.deferred.retain(|&deferred| deferred != id);
                let is_for_some_systems = edge.condition.is_some() && from != SOLVER;
                if is_for_some_systems && self.is_deferring && !is_proc_macro(package) {
                    self.crates[id].obstacle = Some(Obstacle::Deferred);
                    self.deferred.push(id);
                } else {
                    self.read_library(id, is_for_some_systems)?;
                }
            }
        }
        self.note_second_copies();
        Ok(())
    }

    fn first_named_edge(&self) -> Option<usize> {
        self.unnamed.iter().position(|(from, edge)| {
            let name = edge.name.replace('-', "_");
            self.words[*from].contains(&name) || self.macro_words.contains(&name)
        })
    }

    fn add(&mut self, package: &'a Package, target: &'a Target, entrance: &'a str) -> CrateId {
        self.crates.push(Crate {
            package,
            target,
            settings: Settings::default(),
            dependencies: BTreeMap::new(),
            outside: BTreeMap::new(),
            source: Source::default(),
            obstacle: None,
            systems: BTreeSet::new(),
            also_inside: None,
        });
        self.words.push(HashSet::new());
        self.entrances.push(entrance);
        self.crates.len() - 1
    }

    fn read_library(&mut self, id: CrateId, is_for_some_systems: bool) -> Result<()> {
        let Crate { package, target, .. } = self.crates[id];
        let (name, entrance) = (&package.name, self.entrances[id]);
        let keep = format!("pass `--keep {entrance}` if the judge provides that crate");
        let is_elsewhere = self.graph.features(package).is_none();
        // What a build script sets holds for this system, and other systems may use the crate too.
        let is_unsettled = script(package).is_some()
            && self.request.target.is_none()
            && (is_elsewhere || is_for_some_systems);
        self.crates[id].obstacle = if is_proc_macro(package) {
            self.crates[id].source = stand_in::for_proc_macros(target)?;
            Some(Obstacle::ProcMacro(format!(
                "a proc macro of {name}, and one file cannot hold it; do without it, or {keep}"
            )))
        } else if is_elsewhere && self.request.target.is_some() {
            Some(Obstacle::Missing(format!(
                "this needs {name}, which is a dependency for another system; do without it, or {keep}"
            )))
        } else if is_unsettled {
            let why = "is a dependency on some systems only and has a build script";
            let way_out = "name the judge's system, as in `--target x86_64-unknown-linux-gnu`";
            Some(Obstacle::Missing(format!("this needs {name}, which {why}; {way_out}, or {keep}")))
        } else {
            self.read(id)?;
            None
        };
        Ok(())
    }

    fn read(&mut self, id: CrateId) -> Result<()> {
        let Crate { package, target: Target { name, edition, required_features, .. }, .. } =
            self.crates[id];
        let features = self.features(package)?;
        let is_off = |feature: &&String| !feature.contains('/') && !features.contains(*feature);
        if let Some(feature) = required_features.iter().find(is_off) {
            let reason = format!("{name} requires the feature `{feature}`, which is off; pass `--features {feature}`");
            bail!(Refusal::of_file(&package.manifest_path, reason));
        }
        let mut settings = Settings::new(&features);
        self.target_cfgs.iter().for_each(|printed| settings.set_target(printed));
        let native = self.run_script(package, &mut settings)?;
        self.crates[id].settings = settings;
        let source = files::read(&self.crates[id])?;
        let mut source = editions::migrate(source, *edition, self.request.edition)?;
        source.append(&native.unwrap_or_default());
        self.note_words(id, &Tokens::new(&source)?);
        self.crates[id].source = source;
        let edges = self.graph.edges(package, &features, id == SOLVER);
        self.unnamed.extend(edges.into_iter().map(|edge| (id, edge)));
        Ok(())
    }

    fn features(&mut self, package: &Package) -> Result<Features> {
        if self.graph.features(package).is_none() && self.every_system.is_none() {
            self.every_system =
                Some(Graph::new(Request { target: Some("all"), ..self.request }, self.tools)?);
        }
        let mut graphs = [&self.graph].into_iter().chain(&self.every_system);
        Ok(graphs.find_map(|graph| graph.features(package)).cloned().unwrap_or_default())
    }

    /// Returns a refusal to put in the crate if the script links what a judge will not have.
    fn run_script(&mut self, package: &Package, settings: &mut Settings) -> Result<Option<Source>> {
        let Some(script) = script(package) else { return Ok(None) };
        let scripts = match self.scripts.take() {
            Some(scripts) => scripts,
            None => Scripts::run(self.request.target, self.tools)?,
        };
        Ok(self.scripts.insert(scripts).apply(package, settings)?.map(|native| {
            let name = &package.name;
            let reason =
                format!("{name} links the native library `{native}`, which a judge will not have");
            Source::as_if_from(script.src_path.as_std_path(), hazard::marker(&reason) + ";\n")
        }))
    }

    fn note_words(&mut self, id: CrateId, tokens: &Tokens) {
        let words: HashSet<&str> = tokens.words(tokens.indices()).collect();
        self.words[id] = words.into_iter().map(String::from).collect();
        let starts_path =
            |&at: &usize| tokens.text(at + 1) == "::" && tokens.definition_around(at).is_some();
        let roots = tokens.indices().filter(starts_path).filter_map(|at| tokens.word(at));
        self.macro_words.extend(roots.map(String::from));
    }

    fn outside(&self, package: &Package, target: &Target) -> Result<Outside> {
        let (name, version) = (target.name.replace('-', "_"), package.version.to_string());
        let mut others = self.crates.iter().flat_map(|unit| unit.outside.values());
        if let Some(other) = others.find(|other| other.name == name && other.id != package.id) {
            let other = &other.version;
            let reason =
                format!("the program uses {name} {other} and {version}, but a judge has one");
            bail!(Refusal::of_file(&self.request.package.manifest_path, reason));
        }
        let features = self.graph.features(package).into_iter().flatten().cloned().collect();
        Ok(Outside { name, id: package.id.clone(), version, features })
    }

    fn note_second_copies(&mut self) {
        let outside = self.crates.iter().flat_map(|unit| unit.outside.values());
        for kept in outside.map(|kept| &self.request.metadata[&kept.id]).collect::<Vec<_>>() {
            let below = self.graph.listed_below(kept);
            let is_below =
                |unit: &&mut Crate| below.iter().any(|other| other.id == unit.package.id);
            let copies = self.crates[1..].iter_mut().filter(is_below);
            copies.for_each(|unit| unit.also_inside = Some(&kept.name));
        }
    }
}
