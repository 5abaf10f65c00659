//! `--each`: a row of figures for each file.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use cli::{Report, Style};
use serde::Serialize;

use crate::arguments::Arguments;
use crate::data::Data;

#[derive(Serialize)]
struct Each<'a> {
    files: Vec<Entry>,
    #[serde(skip)]
    arguments: &'a Arguments,
}

#[derive(Serialize)]
struct Entry {
    file: String,
    #[serde(flatten)]
    data: Data,
}

pub(crate) fn run(arguments: &Arguments) -> Result<impl Report> {
    let read = |path: &PathBuf| {
        let data = Data::read(std::slice::from_ref(path), arguments)?;
        Ok(Entry { file: path.to_string_lossy().into_owned(), data })
    };
    Ok(Each { files: arguments.files.iter().map(read).collect::<Result<_>>()?, arguments })
}

impl Report for Each<'_> {
    /// In a form that `stats --column` reads again.
    fn text(&self, out: &mut dyn Write, _: Style) -> io::Result<()> {
        let sd = if self.arguments.population { "population_sd" } else { "sd" };
        let mut headings = vec!["file", "count", "mean", sd];
        if self.arguments.quantiles {
            headings.extend(["min", "q1", "median", "q3", "max"]);
        }
        write!(out, "{}", cli::table(&headings, self.files.iter().map(row)))
    }
}

fn row(Entry { file, data }: &Entry) -> Vec<String> {
    let mut name = cli::printable(file);
    if name.contains([' ', '"', '#', ',', ';']) {
        name = format!("\"{}\"", name.replace('"', "\"\""));
    }
    let sd = data.figures.sd.replace("undefined", "NA");
    let mut cells = vec![name, data.count.to_string(), data.figures.mean.clone(), sd];
    cells.extend(data.quartiles.iter().map(ToString::to_string));
    cells
}
