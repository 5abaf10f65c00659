//! `--each`: a row of figures for each file.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use cli::{Report, Style};
use serde_json::json;

use crate::arguments::Arguments;
use crate::data::Data;

struct Each<'a> {
    arguments: &'a Arguments,
    files: Vec<(&'a PathBuf, Data)>,
}

pub(crate) fn run(arguments: &Arguments) -> Result<impl Report> {
    let read = |path| Ok((path, Data::read(std::slice::from_ref(path), arguments)?));
    Ok(Each { arguments, files: arguments.files.iter().map(read).collect::<Result<_>>()? })
}

impl Report for Each<'_> {
    /// In a form that `stats --column` reads again.
    fn text(&self, out: &mut dyn Write, _: Style) -> io::Result<()> {
        let mut headings = vec![
            "file",
            "count",
            "mean",
            if self.arguments.population { "population_sd" } else { "sd" },
        ];
        if self.arguments.quantiles {
            headings.extend(["min", "q1", "median", "q3", "max"]);
        }
        let row = |(path, data): &(&PathBuf, Data)| {
            let (name, figures) =
                (cli::printable(&path.to_string_lossy()), data.figures(self.arguments));
            let name = if name.contains([' ', '"', '#', ',', ';']) {
                format!("\"{}\"", name.replace('"', "\"\""))
            } else {
                name
            };
            let cells = [
                name,
                data.summary.count().to_string(),
                figures.mean,
                figures.sd.replace("undefined", "NA"),
            ];
            cells
                .into_iter()
                .chain(
                    data.frequencies
                        .quartiles()
                        .into_iter()
                        .flatten()
                        .map(|value| value.to_string()),
                )
                .collect()
        };
        write!(out, "{}", cli::table(&headings, self.files.iter().map(row)))
    }

    fn json(&self) -> impl Display {
        let entry = |(path, data): &(&PathBuf, Data)| {
            cli::joined(json!({ "file": path.to_string_lossy() }), &data.json(self.arguments))
        };
        json!({ "files": self.files.iter().map(entry).collect::<Vec<_>>() })
    }
}
