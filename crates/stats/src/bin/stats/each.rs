//! `--each`: a row of figures for each file.

use anyhow::Result;
use cli::Json;

use crate::arguments::Arguments;
use crate::data::Data;

pub(crate) fn run(arguments: &Arguments) -> Result<()> {
    let mut files = Vec::new();
    let mut rows = Vec::new();
    for path in &arguments.files {
        let data = Data::read(std::slice::from_ref(path), arguments)?;
        let file = path.to_string_lossy();
        files.push(Json::default().with("file", &file).and(data.json()));
        rows.push(row(&file, data, arguments));
    }
    arguments.format.report.write(
        || Json::default().with("files", files),
        |_| cli::table(&rows),
    )
}

/// The row of one `file`, in a form that `stats --column` reads again.
fn row(file: &str, data: Data, arguments: &Arguments) -> Vec<(&'static str, String)> {
    let mut name = cli::printable(file);
    if name.contains([' ', '"', '#', ',', ';']) {
        name = cli::quoted_cell(&name);
    }
    let sd = if arguments.population {
        "population_sd"
    } else {
        "sd"
    };
    let mut cells = vec![
        ("file", name),
        ("count", data.summary.count().to_string()),
        ("mean", data.figures.mean),
        (sd, data.figures.sd.unwrap_or("NA".to_owned())),
    ];
    let quartiles = data.quartiles.iter().map(ToString::to_string);
    cells.extend(
        ["min", "q1", "median", "q3", "max"]
            .into_iter()
            .zip(quartiles),
    );
    cells
}
