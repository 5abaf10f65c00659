//! One game as a picture: a small diagram of each position, or of the first and last few.

use charts::{Point, Slide};
use cli::counted;
use triangle_piles::Partition;

use crate::moves::new_pile;

const COLUMNS: usize = 4;
const MOST_PANELS: usize = 3 * COLUMNS;
/// Where the panels start, and how much room they have together.
const CORNER: Point = (40.0, 120.0);
const ROOM: Point = (1220.0, 570.0);
/// The room in a panel that is not for cards.
const MARGIN: Point = (30.0, 64.0);
const LARGEST_CARD: f64 = 80.0;
/// Thinner cards would run together, so each pile is then one bar.
const THINNEST_CARD: f64 = 3.0;

const OLD: &str = r##"fill="#c6dcf0" stroke="#3d6a91" stroke-width="0.8""##;
const NEW: &str = r##"fill="#8c2d04" stroke="#f3d9c8" stroke-width="0.8""##;

pub(crate) fn draw(positions: &[Partition], command: &str) -> String {
    let cards = counted(positions[0].cards().get().into(), "card");
    let rounds = counted(positions.len() as u64, "round");
    let mut slide = Slide::new(&format!("Bulgarian solitaire: {cards}, {rounds}"), command);
    let legend = "Each move takes a card from every pile to form a new pile, which is dark.";
    slide.text((640.0, 94.0), 22.0, Slide::CENTRED, legend);

    // `None` stands for the rounds that are left out.
    let mut panels: Vec<Option<usize>> = (0..positions.len()).map(Some).collect();
    if panels.len() > MOST_PANELS {
        panels.splice(
            MOST_PANELS / 2..positions.len() + 1 - MOST_PANELS / 2,
            [None],
        );
    }
    let rows = panels.len().div_ceil(COLUMNS);
    let columns = panels.len().div_ceil(rows);
    let size = (ROOM.0 / columns as f64, ROOM.1 / rows as f64);
    let shown = || {
        panels
            .iter()
            .flatten()
            .map(|&round| positions[round].piles())
    };
    let most_piles = shown().map(<[u16]>::len).max().unwrap_or(1) as f64;
    let tallest = shown().map(|piles| piles[0]).max().unwrap_or(1);
    let width = LARGEST_CARD.min((size.0 - MARGIN.0) / most_piles);
    let card = (width, width.min((size.1 - MARGIN.1) / f64::from(tallest)));

    for (index, panel) in panels.iter().enumerate() {
        let left = CORNER.0 + (index % columns) as f64 * size.0;
        let floor = CORNER.1 + (index / columns + 1) as f64 * size.1 - MARGIN.1;
        let Some(round) = *panel else {
            let more = counted((positions.len() + 1 - MOST_PANELS) as u64, "more round");
            slide.text((left, floor - 30.0), 22.0, "", &format!("... {more} ..."));
            continue;
        };
        let new = round
            .checked_sub(1)
            .map(|before| new_pile(&positions[before], &positions[round]));
        draw_position(&mut slide, &positions[round], new, (left, floor), card);
        let mut sizes = positions[round].join(" ");
        if sizes.len() > 30 {
            sizes = format!("{} ...", &sizes[..sizes[..27].rfind(' ').unwrap_or(0)]);
        }
        slide.text((left, floor + 20.0), 17.0, "", &sizes);
        slide.text(
            (left, floor + 43.0),
            20.0,
            "",
            &format!("Round {}", round + 1),
        );
    }
    slide.finish()
}

fn draw_position(
    slide: &mut Slide,
    position: &Partition,
    new: Option<usize>,
    corner: Point,
    card: Point,
) {
    for (index, &size) in position.piles().iter().enumerate() {
        let style = if new == Some(index) { NEW } else { OLD };
        let (boxes, height) = if card.1 < THINNEST_CARD {
            (1, f64::from(size) * card.1)
        } else {
            (size, card.1)
        };
        for level in 1..=boxes {
            let place = (
                corner.0 + index as f64 * card.0,
                corner.1 - f64::from(level) * height,
            );
            slide.rect(place, (0.85 * card.0, height), style);
        }
    }
}
