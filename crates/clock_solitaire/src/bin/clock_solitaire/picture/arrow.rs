//! The arrows from bottom cards to piles. Each takes the shortest of many routes that passes through
//! no pile and keeps away from the arrows before it.

use std::collections::HashMap;

use charts::Point;
use itertools::{Itertools, iproduct};

use super::table::{Area, Table};

/// An arrow leaves and meets a pile at a right angle, and heads that way for one of these lengths.
const STUBS: [f64; 2] = [26.0, 60.0];
/// It may meet a pile at points that lie this share of a card's width apart.
const PORT_SPACING: f64 = 0.5;
/// It may bend at this share of the way from the middle to either pile.
const BEND_REACH: f64 = 0.55;
/// It may pass the centre pile by way of one of these points, which are relative to that.
const DETOURS: [Point; 6] = [
    (0.0, -150.0),
    (0.0, -105.0),
    (0.0, 75.0),
    (0.0, 120.0),
    (-190.0, 0.0),
    (190.0, 0.0),
];
/// So many times the corners of a route are cut off.
const SMOOTHINGS: usize = 3;
/// The points of a shaft lie so far apart.
const STEP: f64 = 5.0;
/// The points so near either end may touch a pile, and the others keep `MARGIN` away.
const END_POINTS: usize = 3;
const MARGIN: f64 = 7.0;
/// Arrows are too near if they pass through neighbouring cells of this size.
const CELL: f64 = 7.0;
/// Two points that are too near count as a detour of this length.
const CROWDING_COST: f64 = 5.0;
/// In its own cell, a point counts so many times more.
const OWN_CELL_WEIGHT: u32 = 8;
const BARB_LENGTH: f64 = 13.0;
const BARB_ANGLE: f64 = 0.5;

pub(super) struct Arrow {
    pub(super) shaft: Vec<Point>,
}

/// Where an arrow may touch a pile.
#[derive(Clone, Copy)]
struct Port {
    edge: Point,
    /// One step away from the pile.
    outwards: Point,
}

impl Port {
    fn stub_end(self, length: f64) -> Point {
        (
            self.edge.0 + length * self.outwards.0,
            self.edge.1 + length * self.outwards.1,
        )
    }

    /// Those along the top or the bottom of `area`, from the left, for cards of this `width`.
    fn along(area: Area, is_top: bool, width: f64) -> impl Iterator<Item = Self> {
        let (y, down) = if is_top {
            (area.corner.1 - 2.0, -1.0)
        } else {
            (area.corner.1 + area.size.1 + 2.0, 1.0)
        };
        let spacing = PORT_SPACING * width;
        (0..(area.size.0 / spacing).round() as u32).map(move |place| Self {
            edge: (area.corner.0 + (f64::from(place) + 0.5) * spacing, y),
            outwards: (0.0, down),
        })
    }

    /// The two on the left or the right of `area`.
    fn beside(area: Area, is_left: bool) -> [Self; 2] {
        let (x, across) = if is_left {
            (area.corner.0 - 2.0, -1.0)
        } else {
            (area.corner.0 + area.size.0 + 1.0, 1.0)
        };
        [0.28, 0.72].map(|share| Self {
            edge: (x, area.corner.1 + share * area.size.1),
            outwards: (across, 0.0),
        })
    }

    /// Those on the sides of `area`, which is part of `pile`, that face the centre.
    fn all(table: &Table, pile: usize, area: Area) -> Vec<Self> {
        let width = table.card_size().0;
        let mut ports = Self::along(area, table.is_low(pile), width).collect_vec();
        let right_of_centre = table.pile(pile).middle().0 - table.point(0.0, 0.0).0;
        if table.is_centre(pile) {
            ports.extend(Self::along(area, true, width));
        }
        if right_of_centre > -1.0 {
            ports.extend(Self::beside(area, true));
        }
        if right_of_centre < 1.0 {
            ports.extend(Self::beside(area, false));
        }
        ports
    }
}

/// For each cell, how many points of arrows lie in it or beside it.
#[derive(Default)]
struct Crowd(HashMap<(i32, i32), u32>);

impl Crowd {
    fn cell_of((x, y): Point) -> (i32, i32) {
        ((x / CELL) as i32, (y / CELL) as i32)
    }

    fn add(&mut self, arrow: &Arrow) {
        for (x, y) in arrow
            .shaft
            .iter()
            .copied()
            .chain(arrow.head())
            .map(Self::cell_of)
        {
            for cell in iproduct!(x - 1..=x + 1, y - 1..=y + 1) {
                *self.0.entry(cell).or_default() += 1;
            }
            *self.0.entry((x, y)).or_default() += OWN_CELL_WEIGHT;
        }
    }

    fn cost_of(&self, arrow: &Arrow) -> f64 {
        let crowds = arrow
            .shaft
            .iter()
            .filter_map(|&point| self.0.get(&Self::cell_of(point)));
        CROWDING_COST * f64::from(crowds.sum::<u32>())
    }
}

impl Arrow {
    /// One for each link from a pile's bottom card to a pile. `None` if some link finds no way.
    pub(super) fn all(table: &Table, links: &[(usize, usize)]) -> Option<Vec<Self>> {
        let obstacles = table.obstacles();
        let mut crowd = Crowd::default();
        let mut arrows = Vec::new();
        // A short link has the fewest ways to go, so it chooses first.
        let span = |&&(from, to): &&(usize, usize)| {
            distance(table.bottom_card(from).middle(), table.pile(to).middle()) as u32
        };
        for &(from, to) in links.iter().sorted_by_key(span) {
            let arrow = Self::best(routes(table, from, to), &obstacles, &crowd)?;
            crowd.add(&arrow);
            arrows.push(arrow);
        }
        Some(arrows)
    }

    fn best(routes: Vec<Vec<Point>>, obstacles: &[Area], crowd: &Crowd) -> Option<Self> {
        let mut best: Option<(f64, Self)> = None;
        let measured = routes.into_iter().map(|route| (length_of(&route), route));
        for (length, route) in measured.sorted_by(|one, other| one.0.total_cmp(&other.0)) {
            let to_beat = best.as_ref().map_or(f64::INFINITY, |(cost, _)| *cost);
            if length >= to_beat {
                break;
            }
            let arrow = Self::along(route);
            let cost = length + crowd.cost_of(&arrow);
            if cost < to_beat && arrow.is_clear(obstacles) {
                best = Some((cost, arrow));
            }
        }
        best.map(|(_, arrow)| arrow)
    }

    fn along(mut route: Vec<Point>) -> Self {
        for _ in 0..SMOOTHINGS {
            route = with_corners_cut(&route);
        }
        Self {
            shaft: evenly_spaced(&route),
        }
    }

    /// All of its shaft but the two ends.
    pub(super) fn middle_part(&self) -> &[Point] {
        let inner = END_POINTS..self.shaft.len().saturating_sub(END_POINTS);
        self.shaft.get(inner).unwrap_or_default()
    }

    fn is_clear(&self, obstacles: &[Area]) -> bool {
        let keeps_away = |points: &[Point], margin: f64| {
            points
                .iter()
                .all(|&point| !obstacles.iter().any(|area| area.reaches(point, margin)))
        };
        keeps_away(self.middle_part(), MARGIN) && keeps_away(&self.shaft, 0.0)
    }

    /// One barb, the tip and the other barb.
    pub(super) fn head(&self) -> [Point; 3] {
        let tip = self.shaft[self.shaft.len() - 1];
        let before = self.shaft[self.shaft.len() - 3];
        let heading = libm::atan2(tip.1 - before.1, tip.0 - before.0);
        let [left, right] = [heading + BARB_ANGLE, heading - BARB_ANGLE].map(|angle| {
            let (down, across) = libm::sincos(angle);
            (tip.0 - BARB_LENGTH * across, tip.1 - BARB_LENGTH * down)
        });
        [left, tip, right]
    }
}

/// The corners of each route that is tried from the bottom card of one pile to another pile.
fn routes(table: &Table, from: usize, to: usize) -> Vec<Vec<Point>> {
    let starts = Port::all(table, from, table.bottom_card(from));
    let ends = Port::all(table, to, table.pile(to));
    let mut routes = Vec::new();
    for (start, end, stub, bends) in iproduct!(starts, ends, STUBS, bends(table, from, to)) {
        // An arrow back to its own pile needs room to turn.
        if distance(start.edge, end.edge) > 0.4 * table.card_size().0 {
            let leaving = [start.edge, start.stub_end(stub)];
            routes.push([&leaving[..], &bends, &[end.stub_end(stub), end.edge]].concat());
        }
    }
    routes
}

/// Each choice of corners between the two stubs, starting with none.
fn bends(table: &Table, from: usize, to: usize) -> Vec<Vec<Point>> {
    let near = |pile: usize| {
        let bend = table.point(table.angle(pile), BEND_REACH);
        [None, Some(bend).filter(|_| !table.is_centre(pile))]
    };
    let (x, y) = table.point(0.0, 0.0);
    let stretch = table.scale().sqrt();
    let detours = DETOURS.map(|(across, down)| Some((x + across * stretch, y + down * stretch)));
    let choices = iproduct!(near(from), [None].into_iter().chain(detours), near(to));
    choices
        .map(|(first, second, third)| [first, second, third].into_iter().flatten().collect())
        .collect()
}

fn distance(one: Point, other: Point) -> f64 {
    let (across, down) = (one.0 - other.0, one.1 - other.1);
    (across * across + down * down).sqrt()
}

fn length_of(route: &[Point]) -> f64 {
    route
        .windows(2)
        .map(|piece| distance(piece[0], piece[1]))
        .sum()
}

/// The point that lies `share` of the way from `start` to `end`.
fn between(start: Point, end: Point, share: f64) -> Point {
    (
        start.0 + share * (end.0 - start.0),
        start.1 + share * (end.1 - start.1),
    )
}

/// Points along `route`, about a step apart.
fn evenly_spaced(route: &[Point]) -> Vec<Point> {
    let length = length_of(route);
    let step = length / (length / STEP).ceil();
    let mut points = Vec::new();
    let mut next = 0.0;
    for (&start, &end) in route.iter().tuple_windows() {
        let piece = distance(start, end);
        while next < piece {
            points.push(between(start, end, next / piece));
            next += step;
        }
        next -= piece;
    }
    let tip = route[route.len() - 1];
    points.pop_if(|last| distance(*last, tip) < step / 2.0);
    points.push(tip);
    points
}

/// Chaikin's method: each straight piece keeps only its middle half. The two ends stay.
fn with_corners_cut(route: &[Point]) -> Vec<Point> {
    let mut cut = vec![route[0]];
    for (&start, &end) in route.iter().tuple_windows() {
        cut.extend([between(start, end, 0.25), between(start, end, 0.75)]);
    }
    cut.push(route[route.len() - 1]);
    cut
}
