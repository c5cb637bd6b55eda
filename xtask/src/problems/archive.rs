//! testcase.ac's archive, which has a folder of small programs for most BOJ problems.
//!
//! A checkout is used where it is. Of a git URL, the cache holds a clone without any file's
//! contents, and beside it the folders that were asked for. Each of those is made under another name
//! and then renamed, so a download that is cut short leaves nothing that looks whole.

use anyhow::{bail, ensure, Context, Result};
use judge::files;
use judge::hint::Hint;
use judge::program::{cache, tool_text};
use judge::report::{escape_controls, note, shown};
use std::fs;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::process::Command;

const DEFAULT_URL: &str = "https://github.com/testcase-ac/testcase-ac";
const VARIABLE: &str = "BOJ_ARCHIVE";
const PROBLEMS: &str = "testcase/boj";
const TESTLIB: &str = "third_party/testlib";
const LINK_MODE: &str = "120000";
const REPOSITORY: &str = "repository.git";

#[derive(Clone, Default)]
pub struct Archive {
    /// A checkout or a git URL, if a flag gives one.
    pub named: Option<String>,
    /// The user has agreed to run the programs of the default.
    pub is_trusted: bool,
    pub updates: bool,
}

/// The cache's copy of one URL.
struct Mirror {
    url: String,
    root: PathBuf,
}

impl Archive {
    /// Whether it can be used without asking.
    pub fn is_chosen(&self) -> bool {
        self.is_trusted
            || self.source().is_some()
            || self.mirror().is_ok_and(|mirror| mirror.exists())
    }

    /// The problem's folder, if that needs no download.
    pub fn on_disk(&self, number: u32) -> Option<PathBuf> {
        let root = self.checkout().or_else(|| Some(self.mirror().ok()?.root))?;
        Some(root.join(path_of(number))).filter(|folder| folder.is_dir())
    }

    pub fn folder(&self, number: u32) -> Result<PathBuf> {
        if let Some(checkout) = self.checkout() {
            ensure!(!self.updates, "{} is your own checkout; update it with git", shown(&checkout));
            let lacks = || format!("the archive in {} has no problem {number}", shown(&checkout));
            return self.on_disk(number).with_context(lacks);
        }
        if let Some(folder) = self.on_disk(number).filter(|_| !self.updates) {
            return Ok(folder);
        }
        if !self.is_chosen() {
            ask(number)?;
        }
        let mirror = self.mirror()?;
        let url = escape_controls(&mirror.url);
        mirror
            .download(number, self.updates)
            .with_context(|| format!("cannot get problem {number} from {url}"))?;
        let advice =
            if self.updates { String::new() } else { format!("; {}", Hint::UpdateArchive) };
        self.on_disk(number)
            .with_context(|| format!("the archive at {url} has no problem {number}{advice}"))
    }

    fn source(&self) -> Option<String> {
        self.named
            .clone()
            .or_else(|| std::env::var(VARIABLE).ok())
            .filter(|source| !source.is_empty())
    }

    fn checkout(&self) -> Option<PathBuf> {
        self.source().map(PathBuf::from).filter(|folder| folder.join(PROBLEMS).is_dir())
    }

    fn mirror(&self) -> Result<Mirror> {
        let source = self.source().unwrap_or(DEFAULT_URL.into());
        let local =
            Path::new(&source).is_dir().then(|| std::path::absolute(&source)).transpose()?;
        let url = local.map_or(source, |path| path.to_string_lossy().into_owned());
        let cache = cache::folder().context("there is no cache folder to download into")?;
        Ok(Mirror { root: cache.join("archive").join(&cache::hash(url.as_bytes())[..8]), url })
    }
}

fn path_of(number: u32) -> String {
    format!("{PROBLEMS}/{number}")
}

fn ask(number: u32) -> Result<()> {
    let what = format!(
        "problem {number} would come from {DEFAULT_URL}, whose programs were written by many people and run with your rights"
    );
    let can_ask = std::io::stdin().is_terminal() && std::io::stderr().is_terminal();
    ensure!(can_ask, "{what}; {}", Hint::TrustArchive);
    note!("{what}.\nDownload and run them, now and from now on? [y/N]");
    let mut reply = String::new();
    std::io::stdin().read_line(&mut reply)?;
    if !matches!(&*reply.trim().to_lowercase(), "y" | "yes") {
        bail!("nothing was downloaded");
    }
    Ok(())
}

impl Mirror {
    fn exists(&self) -> bool {
        self.root.join(REPOSITORY).is_dir()
    }

    fn download(&self, number: u32, updates: bool) -> Result<()> {
        let local = Path::new(&self.url);
        let is_repository = local.join("HEAD").exists() || local.join(".git").exists();
        ensure!(!local.is_dir() || is_repository, "it is no git repository, and has no {PROBLEMS}");
        let _turn = cache::lock("archive", &self.url);
        let scratch = self.root.with_extension("partial");
        // A run that was killed may have left it.
        let _ = fs::remove_dir_all(&scratch);
        let download = || {
            fs::create_dir_all(&scratch)?;
            if updates || !self.exists() {
                self.clone_anew(&scratch)?;
            }
            self.extract(&path_of(number), &scratch)
        };
        let result = download();
        let _ = fs::remove_dir_all(&scratch);
        result
    }

    /// Replaces the whole copy by the newest, with every folder that it had.
    fn clone_anew(&self, scratch: &Path) -> Result<()> {
        note!("fetching the list of problems from {}", escape_controls(&self.url));
        let new = Mirror { url: self.url.clone(), root: scratch.join("new") };
        let flags =
            ["clone", "--quiet", "--bare", "--depth=1", "--filter=blob:none", "--no-tags", "--"];
        tool_text(git().args(flags).arg(&self.url).arg(new.root.join(REPOSITORY)))?;
        ensure!(new.has(PROBLEMS)?, "it has no {PROBLEMS}, so it is not testcase.ac's archive");
        new.extract(TESTLIB, scratch)?;
        for entry in self.root.join(PROBLEMS).read_dir().into_iter().flatten() {
            new.extract(&format!("{PROBLEMS}/{}", entry?.file_name().display()), scratch)?;
        }
        if self.root.exists() {
            fs::rename(&self.root, scratch.join("old"))?;
        }
        Ok(fs::rename(new.root, &self.root)?)
    }

    fn has(&self, path: &str) -> Result<bool> {
        Ok(!tool_text(self.git().args(["ls-tree", "-d", "HEAD", path]))?.is_empty())
    }

    /// Writes the folder at `path`, if there is one.
    fn extract(&self, path: &str, scratch: &Path) -> Result<()> {
        let (place, draft) = (self.root.join(path), scratch.join(path));
        if place.exists() || !self.has(path)? {
            return Ok(());
        }
        fs::create_dir_all(&draft)?;
        let mut git = self.git();
        git.arg("--work-tree").arg(&draft).env("GIT_INDEX_FILE", draft.with_extension("index"));
        // This asks for all the missing files at once, where `checkout` asks for each.
        tool_text(git.args(["read-tree", "--reset", "-u", &format!("HEAD:{path}")]))?;
        let listing = tool_text(self.git().args(["ls-tree", "-rz", &format!("HEAD:{path}")]))?;
        let links = listing.split('\0').filter(|entry| entry.starts_with(LINK_MODE));
        for (_, name) in links.filter_map(|entry| entry.split_once('\t')) {
            self.replace_link(&format!("{path}/{name}"), &draft.join(name))?;
        }
        fs::create_dir_all(files::folder_of(&place))?;
        Ok(fs::rename(draft, place)?)
    }

    /// Makes `file`, in which git has written where a `link` leads, a copy of what is there. On
    /// Windows, a real link needs rights that users lack.
    fn replace_link(&self, link: &str, file: &Path) -> Result<()> {
        let (way, mut target) = (fs::read_to_string(file)?, Vec::from_iter(link.split('/')));
        for step in [".."].into_iter().chain(way.split('/')) {
            match step {
                ".." => drop(target.pop()),
                "." => {}
                name => target.push(name),
            }
        }
        let target = format!("HEAD:{}", target.join("/"));
        Ok(fs::write(file, tool_text(self.git().args(["cat-file", "blob", &target]))?)?)
    }

    fn git(&self) -> Command {
        let mut git = git();
        git.arg("--git-dir").arg(self.root.join(REPOSITORY));
        git
    }
}

fn git() -> Command {
    let mut git = Command::new("git");
    for setting in
        ["core.autocrlf=false", "core.symlinks=false", "core.sparseCheckout=false", "gc.auto=0"]
    {
        git.args(["-c", setting]);
    }
    // Set inside a git hook, these would lead to the user's own repository.
    for variable in ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"] {
        git.env_remove(variable);
    }
    git
}
