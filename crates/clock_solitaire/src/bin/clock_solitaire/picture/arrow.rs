//! The arrows of a losing loop.

use std::f64::consts::{PI, TAU};

use charts::Point;
use itertools::Itertools;

use super::table::Table;

/// An arrow leaves and meets a card at a right angle, and runs straight for so long.
const STUB: f64 = 34.0;
/// It leaves and meets a card this share of the card's width from the middle, on either side.
const SPREAD: f64 = 0.25;
/// Between piles it follows a ring, at this share of the way from the middle to the outer piles.
/// Clockwise ones keep further out, so that two that go opposite ways stay apart.
const CLOCKWISE_RING: f64 = 0.6;
const ANTICLOCKWISE_RING: f64 = 0.48;
/// The ring is followed in steps of about this angle.
const RING_STEP: f64 = TAU / 12.0;
/// So many times the corners of the route are cut off.
const SMOOTHINGS: usize = 4;
const BARB_LENGTH: f64 = 15.0;
const BARB_ANGLE: f64 = 0.5;

pub(super) struct Arrow {
    pub(super) shaft: Vec<Point>,
}

/// Where an arrow touches a card, and the other end of its straight part.
struct Stub {
    edge: Point,
    outer: Point,
}

impl Stub {
    /// The stub on the inner side of the bottom card of `pile`, this `share` right of its middle.
    fn of(table: &Table, pile: usize, share: f64) -> Self {
        let card = table.bottom_card(pile);
        let (x, y) = card.middle();
        let x = x + share * card.size.0;
        let direction = if table.is_low(pile) { -1.0 } else { 1.0 };
        let edge = y + direction * (card.size.1 / 2.0 + 1.0);
        Self {
            edge: (x, edge),
            outer: (x, edge + direction * STUB),
        }
    }
}

impl Arrow {
    /// From the bottom card of one pile to that of another, or back to itself.
    pub(super) fn between(table: &Table, from: usize, to: usize) -> Self {
        let start = Stub::of(table, from, SPREAD);
        let end = Stub::of(table, to, -SPREAD);
        let mut route = vec![start.edge, start.outer];
        if from != to {
            let mut ring = along_ring(table, table.angle(from), table.angle(to));
            // A pile that is level with the centre would be in the way, so the ring dips below it.
            let last = ring.len() - 1;
            if table.is_level(from) {
                ring[0].1 = start.outer.1;
            }
            if table.is_level(to) {
                ring[last].1 = end.outer.1;
            }
            route.extend(ring);
        }
        route.extend([end.outer, end.edge]);
        for _ in 0..SMOOTHINGS {
            route = with_corners_cut(&route);
        }
        Self { shaft: route }
    }

    pub(super) fn is_clear(&self, table: &Table) -> bool {
        table
            .piles()
            .all(|pile| !self.shaft.iter().any(|&point| pile.contains(point)))
    }

    /// One barb, the tip and the other barb.
    pub(super) fn head(&self) -> [Point; 3] {
        let tip = self.shaft[self.shaft.len() - 1];
        let before = self.shaft[self.shaft.len() - 2];
        let heading = libm::atan2(tip.1 - before.1, tip.0 - before.0);
        let [left, right] = [heading + BARB_ANGLE, heading - BARB_ANGLE].map(|angle| {
            let (down, across) = libm::sincos(angle);
            (tip.0 - BARB_LENGTH * across, tip.1 - BARB_LENGTH * down)
        });
        [left, tip, right]
    }
}

/// Points on the ring from one angle to another, the shorter way round the centre.
fn along_ring(table: &Table, from: f64, to: f64) -> Vec<Point> {
    let turn = (to - from + PI).rem_euclid(TAU) - PI;
    let reach = if turn > 0.0 {
        CLOCKWISE_RING
    } else {
        ANTICLOCKWISE_RING
    };
    let steps = (turn.abs() / RING_STEP).round().max(1.0) as u32;
    (0..=steps)
        .map(|step| table.point(from + turn * f64::from(step) / f64::from(steps), reach))
        .collect()
}

/// Chaikin's method: each straight piece keeps only its middle half. The two ends stay.
fn with_corners_cut(route: &[Point]) -> Vec<Point> {
    let mut cut = vec![route[0]];
    for (start, end) in route.iter().tuple_windows() {
        cut.extend([0.25, 0.75].map(|share| {
            (
                start.0 + share * (end.0 - start.0),
                start.1 + share * (end.1 - start.1),
            )
        }));
    }
    cut.push(route[route.len() - 1]);
    cut
}
