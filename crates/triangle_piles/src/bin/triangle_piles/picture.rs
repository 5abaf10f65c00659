//! One game as a picture: a small diagram of each position, or of the first and last few.

use charts::{Point, Slide, text_width};
use cli::counted;
use itertools::Itertools;
use triangle_piles::{Game, Partition};

use crate::moves::new_pile;

const ENERGY: &str = "The energy is the sum of every card's pile and height, both counted from 0.";
const MAX_PANELS: usize = 12;
const MAX_COLUMNS: usize = 4;
/// Of a long game, so many last rounds are shown, or more if that shows its whole cycle.
const MIN_LAST_ROUNDS: usize = 5;
const MAX_LAST_ROUNDS: usize = 8;
/// Where the panels start, and how much room they have together.
const CORNER: Point = (24.0, 152.0);
const ROOM: Point = (1232.0, 532.0);
/// The room in a panel beside its cards, above them and below them.
const SIDE_MARGIN: f64 = 16.0;
const TOP_MARGIN: f64 = 10.0;
const BOTTOM_MARGIN: f64 = 56.0;
/// Thinner cards would run together, so each pile is then one bar.
const MIN_CARD_HEIGHT: f64 = 3.0;
/// The fonts in which the sizes of the piles may be written.
const MIN_SIZE_FONT: f64 = 9.0;
const MAX_SIZE_FONT: f64 = 20.0;

const OLD_INSIDE: &str = r##"fill="#c6dcf0" stroke="#3d6a91" stroke-width="0.8""##;
const NEW_INSIDE: &str = r##"fill="#2166ac" stroke="#d5e5f4" stroke-width="0.8""##;
const OLD_OUTSIDE: &str = r##"fill="#fdb863" stroke="#8c2d04" stroke-width="0.8""##;
const NEW_OUTSIDE: &str = r##"fill="#b34700" stroke="#f3d9c8" stroke-width="0.8""##;
const OUTLINE: &str = r##"fill="none" stroke="#111" stroke-width="2""##;
const ON_CYCLE: &str = r##"rx="8" fill="#e6f2df""##;

/// What one place in the picture shows.
#[derive(Clone, Copy)]
enum Panel {
    /// The position at this index.
    Round(usize),
    /// So many rounds that are left out.
    Gap(usize),
}

/// How the panels share the slide.
struct PanelGrid {
    columns: usize,
    panel: Point,
}

/// How much room some positions need, in cards.
#[derive(Clone, Copy)]
struct Extent {
    piles: usize,
    height: usize,
}

pub(crate) fn draw(game: &Game, command: &str) -> String {
    let positions = game.positions();
    let cards = counted(positions[0].cards().get().into(), "card");
    let rounds = counted(positions.len() as u64, "round");
    let mut slide = Slide::new(&format!("Bulgarian solitaire: {cards}, {rounds}"), command);
    let legend = "The new pile is dark. Orange cards lie outside the outline of the staircase.";
    slide.text((640.0, 90.0), 22.0, Slide::CENTRED, legend);
    slide.text((640.0, 116.0), 22.0, Slide::CENTRED, ENERGY);
    slide.text((640.0, 142.0), 22.0, Slide::CENTRED, &lesson(game));

    let panels = panels_of(game);
    let layout = PanelGrid::best(panels.len(), Extent::of(game, &panels));
    // Each side of the gap has its own size of card, so that a tall start does not flatten the end.
    let gap = panels
        .iter()
        .position(|panel| matches!(panel, Panel::Gap(_)));
    let (opening, ending) = panels.split_at(gap.unwrap_or(0));
    for (place, &panel) in panels.iter().enumerate() {
        let corner = layout.corner_of(place);
        match panel {
            Panel::Round(index) => {
                let side = if place < opening.len() {
                    opening
                } else {
                    ending
                };
                let card = layout.card_for(Extent::of(game, side));
                draw_round(
                    &mut slide,
                    game,
                    index,
                    Frame {
                        corner,
                        size: layout.panel,
                        card,
                    },
                );
            }
            Panel::Gap(rounds) => {
                let middle = (
                    corner.0 + layout.panel.0 / 2.0,
                    corner.1 + layout.panel.1 / 2.0,
                );
                let more = counted(rounds as u64, "more round");
                slide.text(middle, 22.0, Slide::CENTRED, &format!("... {more} ..."));
            }
        }
    }
    slide.finish()
}

fn lesson(game: &Game) -> String {
    if game.cycle().len() == 1 {
        return "It never rises, and is least at the staircase.".to_owned();
    }
    format!(
        "It is least in the green rounds, which repeat for ever: after round {} comes round {} again.",
        game.positions().len(),
        game.moves() + 1
    )
}

fn panels_of(game: &Game) -> Vec<Panel> {
    let rounds = game.positions().len();
    let mut panels = (0..rounds).map(Panel::Round).collect_vec();
    if rounds > MAX_PANELS {
        let last_rounds = game.cycle().len().clamp(MIN_LAST_ROUNDS, MAX_LAST_ROUNDS);
        let left_out = MAX_PANELS - 1 - last_rounds..rounds - last_rounds;
        panels.splice(left_out.clone(), [Panel::Gap(left_out.len())]);
    }
    panels
}

/// The piles of the largest staircase that the cards of `position` can fill.
fn steps_of(position: &Partition) -> usize {
    position.cards().full_steps().into()
}

impl Extent {
    /// That of the rounds among `panels`, and of the staircase.
    fn of(game: &Game, panels: &[Panel]) -> Self {
        let steps = steps_of(&game.positions()[0]);
        let mut extent = Self {
            piles: steps,
            height: steps,
        };
        for &panel in panels {
            if let Panel::Round(index) = panel {
                let sizes = game.positions()[index].piles();
                extent.piles = extent.piles.max(sizes.len());
                extent.height = extent.height.max(sizes[0].into());
            }
        }
        extent
    }
}

impl PanelGrid {
    /// The layout of so many `panels` in which the cards are largest.
    fn best(panels: usize, extent: Extent) -> Self {
        let fewest_rows = panels.div_ceil(MAX_COLUMNS);
        let wide = Self::new(panels, fewest_rows);
        let tall = Self::new(panels, fewest_rows + 1);
        if tall.card_area(extent) > wide.card_area(extent) {
            tall
        } else {
            wide
        }
    }

    fn new(panels: usize, rows: usize) -> Self {
        let columns = panels.div_ceil(rows);
        Self {
            columns,
            panel: (ROOM.0 / columns as f64, ROOM.1 / rows as f64),
        }
    }

    /// The largest card with which `extent` fits a panel. It is at most twice as tall as wide.
    fn card_for(&self, extent: Extent) -> Point {
        let width = (self.panel.0 - 2.0 * SIDE_MARGIN) / extent.piles as f64;
        let height = (self.panel.1 - TOP_MARGIN - BOTTOM_MARGIN) / extent.height as f64;
        (width, height.min(2.0 * width))
    }

    fn card_area(&self, extent: Extent) -> f64 {
        let (width, height) = self.card_for(extent);
        width * height
    }

    fn corner_of(&self, place: usize) -> Point {
        let column = place % self.columns;
        let row = place / self.columns;
        (
            CORNER.0 + column as f64 * self.panel.0,
            CORNER.1 + row as f64 * self.panel.1,
        )
    }
}

/// The place of one panel, and the size of its cards.
#[derive(Clone, Copy)]
struct Frame {
    corner: Point,
    size: Point,
    card: Point,
}

fn draw_round(slide: &mut Slide, game: &Game, index: usize, frame: Frame) {
    let position = &game.positions()[index];
    let (left, top) = frame.corner;
    let (width, height) = frame.size;
    if game.cycle().len() > 1 && index >= game.moves() {
        slide.rect(
            (left + 3.0, top + 2.0),
            (width - 6.0, height - 4.0),
            ON_CYCLE,
        );
    }
    let diagram = Diagram {
        origin: (left + SIDE_MARGIN, top + height - BOTTOM_MARGIN),
        card: frame.card,
        steps: steps_of(position),
    };
    let before = index.checked_sub(1).map(|before| &game.positions()[before]);
    let new = before.map(|before| new_pile(before, position));
    for (pile, &size) in position.piles().iter().enumerate() {
        let styles = if new == Some(pile) {
            [NEW_INSIDE, NEW_OUTSIDE]
        } else {
            [OLD_INSIDE, OLD_OUTSIDE]
        };
        diagram.draw_pile(slide, pile, size.into(), styles);
    }
    diagram.draw_outline(slide);
    diagram.write_sizes(slide, position);
    let caption = format!(
        "Round {}, energy {}",
        index + 1,
        cli::grouped(position.energy().into())
    );
    slide.text(
        (diagram.origin.0, diagram.origin.1 + 45.0),
        20.0,
        "",
        &caption,
    );
}

/// The place of one position's cards.
struct Diagram {
    /// The bottom left corner of the first pile.
    origin: Point,
    card: Point,
    /// The piles of its staircase.
    steps: usize,
}

impl Diagram {
    /// The bottom left corner of the card at this `height` in `pile`.
    fn at(&self, pile: usize, height: usize) -> Point {
        (
            self.origin.0 + pile as f64 * self.card.0,
            self.origin.1 - height as f64 * self.card.1,
        )
    }

    /// Draws the cards within the staircase in the first style, and the others in the second.
    fn draw_pile(&self, slide: &mut Slide, pile: usize, size: usize, [inside, outside]: [&str; 2]) {
        let within = size.min(self.steps.saturating_sub(pile));
        for (heights, style) in [(0..within, inside), (within..size, outside)] {
            let cards_a_box = if self.card.1 < MIN_CARD_HEIGHT {
                heights.len().max(1)
            } else {
                1
            };
            for height in heights.step_by(cards_a_box) {
                let box_size = (self.card.0, cards_a_box as f64 * self.card.1);
                slide.rect(self.at(pile, height + cards_a_box), box_size, style);
            }
        }
    }

    fn draw_outline(&self, slide: &mut Slide) {
        let mut points = vec![self.at(0, 0)];
        for pile in 0..self.steps {
            points.extend([
                self.at(pile, self.steps - pile),
                self.at(pile + 1, self.steps - pile),
            ]);
        }
        points.extend([self.at(self.steps, 0), self.at(0, 0)]);
        slide.line(&points, OUTLINE);
    }

    /// Each size under its pile. Where they would be too small to read, only the number of piles.
    fn write_sizes(&self, slide: &mut Slide, position: &Partition) {
        let sizes = position.piles().iter().map(u16::to_string).collect_vec();
        let y = self.origin.1 + 20.0;
        if self.font_for(&sizes[0]) < MIN_SIZE_FONT {
            let text = format!(
                "{}, the largest {}",
                counted(sizes.len() as u64, "pile"),
                sizes[0]
            );
            return slide.text((self.origin.0, y), 17.0, "", &text);
        }
        for (pile, size) in sizes.iter().enumerate() {
            let x = self.at(pile, 0).0 + self.card.0 / 2.0;
            slide.text((x, y), self.font_for(size), Slide::CENTRED, size);
        }
    }

    fn font_for(&self, size: &str) -> f64 {
        MAX_SIZE_FONT.min(self.card.0 / text_width(1.0, size))
    }
}
