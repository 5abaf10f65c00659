//! Where the piles and their cards lie on a slide.

use std::f64::consts::TAU;

use charts::Point;
use clock_solitaire::DeckSize;
use itertools::Itertools;

/// The part of the slide that the piles fill.
const ROOM: Area = Area {
    corner: (30.0, 132.0),
    size: (1220.0, 522.0),
};
/// The size of a card with the gap after it, at a scale of 1.
const CARD: Point = (48.0, 58.0);
const CARD_GAP: f64 = 2.0;
/// Two piles need so much room between them, side by side or one above the other.
const PILE_GAP: Point = (30.0, 50.0);
/// The bottom corners of the slide have its legend, from this far down.
const LEGEND_TOP: f64 = 630.0;
const LEGEND_WIDTH: f64 = 290.0;

/// A rectangle, from its top left corner.
#[derive(Clone, Copy)]
pub(super) struct Area {
    pub(super) corner: Point,
    pub(super) size: Point,
}

impl Area {
    fn around((x, y): Point, size: Point) -> Self {
        Self {
            corner: (x - size.0 / 2.0, y - size.1 / 2.0),
            size,
        }
    }

    pub(super) fn middle(self) -> Point {
        (
            self.corner.0 + self.size.0 / 2.0,
            self.corner.1 + self.size.1 / 2.0,
        )
    }

    /// Whether the point lies in it, or within `margin` of it.
    pub(super) fn reaches(self, (x, y): Point, margin: f64) -> bool {
        let (left, top) = self.corner;
        let is_across = left - margin < x && x < left + self.size.0 + margin;
        is_across && top - margin < y && y < top + self.size.1 + margin
    }

    /// Whether less than `gap` lies between it and `other`, both across and down.
    fn is_near(self, other: Self, gap: Point) -> bool {
        let across =
            (self.middle().0 - other.middle().0).abs() - (self.size.0 + other.size.0) / 2.0;
        let down = (self.middle().1 - other.middle().1).abs() - (self.size.1 + other.size.1) / 2.0;
        across < gap.0 && down < gap.1
    }
}

/// The outer piles on an ellipse around the centre pile.
pub(super) struct Table {
    size: DeckSize,
    scale: f64,
    middle: Point,
    radii: Point,
}

impl Table {
    pub(super) fn new(size: DeckSize, scale: f64) -> Self {
        let mut table = Self {
            size,
            scale,
            middle: ROOM.middle(),
            radii: (0.0, 0.0),
        };
        let (width, height) = table.pile_size();
        table.radii = ((ROOM.size.0 - width) / 2.0, (ROOM.size.1 - height) / 2.0);
        if size.ranks() == 2 {
            // The one outer pile and the centre share the slide evenly.
            table.middle.0 += table.radii.0 / 2.0;
        }
        table
    }

    /// Whether its piles keep clear of each other, and of the legend.
    pub(super) fn has_room(&self) -> bool {
        let legends = [0.0, 1280.0 - LEGEND_WIDTH].map(|left| Area {
            corner: (left, LEGEND_TOP),
            size: (LEGEND_WIDTH, 90.0),
        });
        let mut pairs = self.piles().collect_vec().into_iter().array_combinations();
        let are_apart = pairs.all(|[one, other]| !one.is_near(other, PILE_GAP));
        are_apart
            && self.piles().all(|pile| {
                legends
                    .iter()
                    .all(|&legend| !pile.is_near(legend, (0.0, 0.0)))
            })
    }

    /// The angle of an outer `pile`, clockwise from twelve o'clock. One or two lie at the sides,
    /// where the slide has more room.
    pub(super) fn angle(&self, pile: usize) -> f64 {
        let outer_piles = self.size.ranks() - 1;
        let angle = TAU * pile as f64 / outer_piles as f64;
        if outer_piles <= 2 {
            angle - TAU / 4.0
        } else {
            angle
        }
    }

    /// The point at `angle` that lies `reach` of the way from the middle to the outer piles.
    pub(super) fn point(&self, angle: f64, reach: f64) -> Point {
        let (across, up) = libm::sincos(angle);
        (
            self.middle.0 + across * reach * self.radii.0,
            self.middle.1 - up * reach * self.radii.1,
        )
    }

    pub(super) fn card_size(&self) -> Point {
        (self.scale * CARD.0 - CARD_GAP, self.scale * CARD.1)
    }

    fn pile_size(&self) -> Point {
        (
            self.size.suits() as f64 * self.scale * CARD.0,
            self.scale * CARD.1,
        )
    }

    pub(super) fn pile(&self, pile: usize) -> Area {
        let middle = if self.is_centre(pile) {
            self.middle
        } else {
            self.point(self.angle(pile), 1.0)
        };
        Area::around(middle, self.pile_size())
    }

    fn piles(&self) -> impl Iterator<Item = Area> {
        (1..=self.size.ranks()).map(|pile| self.pile(pile))
    }

    /// The card at this `height` in `pile`. As in the animation, the bottom one is on the left.
    pub(super) fn card(&self, pile: usize, height: usize) -> Area {
        let (left, top) = self.pile(pile).corner;
        Area {
            corner: (left + height as f64 * self.scale * CARD.0, top),
            size: self.card_size(),
        }
    }

    pub(super) fn bottom_card(&self, pile: usize) -> Area {
        self.card(pile, 0)
    }

    /// Whether `pile` lies lower than the centre.
    pub(super) fn is_low(&self, pile: usize) -> bool {
        self.pile(pile).middle().1 > self.middle.1 + 1.0
    }

    /// The cards of each pile, and the room that its name takes.
    pub(super) fn obstacles(&self) -> Vec<Area> {
        let names = (1..=self.size.ranks()).map(|pile| {
            let (x, baseline) = self.name_place(pile);
            let letters = if self.is_centre(pile) { 3.6 } else { 1.4 };
            let height = self.name_size();
            Area::around((x, baseline - 0.35 * height), (letters * height, height))
        });
        self.piles().chain(names).collect()
    }

    pub(super) fn is_centre(&self, pile: usize) -> bool {
        pile == self.size.ranks()
    }

    pub(super) fn scale(&self) -> f64 {
        self.scale
    }

    pub(super) fn name_size(&self) -> f64 {
        if self.scale > 1.5 { 28.0 } else { 22.0 }
    }

    /// A pile's name stands on its outer side, which leaves the inner one to the arrows.
    pub(super) fn name_place(&self, pile: usize) -> Point {
        let area = self.pile(pile);
        let (x, _) = area.middle();
        let (_, top) = area.corner;
        if self.is_low(pile) {
            (x, top + area.size.1 + self.name_size())
        } else {
            (x, top - 8.0)
        }
    }
}
