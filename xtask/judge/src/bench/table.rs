//! One problem's measurements, as a table or as JSON.

use crate::program::Usage;
use crate::report::{count, escape_controls};
use serde::Serialize;
use std::fmt::{self, Display};

#[derive(Serialize)]
pub struct Measurement {
    program: String,
    pub milliseconds: f64,
    peak_kilobytes: Option<u64>,
}

impl Measurement {
    /// The median time and the highest peak of at least one run.
    pub fn new(program: &str, mut runs: Vec<Usage>) -> Measurement {
        runs.sort_by(|a, b| a.wall_seconds.total_cmp(&b.wall_seconds));
        Measurement {
            program: program.into(),
            milliseconds: 1000.0 * runs[runs.len() / 2].wall_seconds,
            peak_kilobytes: runs.iter().filter_map(|run| run.peak_kilobytes).max(),
        }
    }
}

#[derive(Serialize)]
pub struct Family {
    pub name: String,
    /// The solver first.
    pub programs: Vec<Measurement>,
    /// The solver's time on ten times the cells, as a multiple.
    pub scaling: Option<f64>,
}

#[derive(Serialize)]
pub struct Table {
    pub(super) problem: String,
    pub(super) size: Option<String>,
    pub(super) cases: usize,
    pub(super) rivals: Vec<String>,
    pub(super) families: Vec<Family>,
    pub(super) overall: Family,
}

impl Family {
    /// The geometric mean of the times, and the highest of the rest.
    pub fn overall(families: &[Family]) -> Family {
        let overall = |(place, first): (usize, &Measurement)| {
            let column = || families.iter().map(|family| &family.programs[place]);
            let mean =
                column().map(|cell| cell.milliseconds.ln()).sum::<f64>() / families.len() as f64;
            let peak_kilobytes = column().filter_map(|cell| cell.peak_kilobytes).max();
            Measurement { program: first.program.clone(), milliseconds: mean.exp(), peak_kilobytes }
        };
        let programs = families[0].programs.iter().enumerate().map(overall).collect();
        let scaling = families.iter().filter_map(|family| family.scaling).max_by(f64::total_cmp);
        Family { name: "overall".into(), programs, scaling }
    }
}

impl Display for Table {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Table { problem, size, cases, .. } = self;
        let each =
            size.as_ref().map(|size| format!(", {} of {size} a file", count(*cases, "case")));
        let (each, first) = (each.unwrap_or_default(), &self.overall.programs[0].program);
        let name_width = self.families.iter().map(|family| family.name.len()).fold(14, usize::max);
        writeln!(out, "{problem}{each}: median ms, peak MB, times the {first}'s time")?;
        for (rival, number) in self.rivals.iter().zip(1..) {
            writeln!(out, "rival {number} is {}", escape_controls(rival))?;
        }
        write!(out, "{:name_width$}", "")?;
        for (place, Measurement { program, .. }) in self.overall.programs.iter().enumerate() {
            write!(out, "{program:>width$}", width = if place == 0 { 16 } else { 24 })?;
        }
        writeln!(out, "{}", if self.overall.scaling.is_some() { "  10x cells" } else { "" })?;
        for family in self.families.iter().chain([&self.overall]) {
            writeln!(out, "{:name_width$}{family}", family.name)?;
        }
        if self.overall.programs[0].peak_kilobytes.is_none() {
            writeln!(out, "memory is not measured on this system")?;
        }
        writeln!(out, "overall is the geometric mean of the times and the highest of the rest")
    }
}

/// Its figures, without its name.
impl Display for Family {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for (place, program) in self.programs.iter().enumerate() {
            let Measurement { milliseconds, peak_kilobytes, .. } = program;
            let megabytes = |kilobytes| format!("{:.1}", kilobytes as f64 / 1024.0);
            let memory = peak_kilobytes.map_or("-".into(), megabytes);
            write!(out, "{milliseconds:10.2}{memory:>6}")?;
            if place > 0 {
                write!(out, "{:7.2}x", milliseconds / self.programs[0].milliseconds)?;
            }
        }
        self.scaling.iter().try_for_each(|scaling| write!(out, "{scaling:10.1}x"))
    }
}
