//! Places the labels of points where they cover no marker, line or other label.

use plotters::prelude::PathElement;
use plotters::style::text_anchor::HPos;

use super::Chart;
use crate::draw::font::SMALL;
use crate::draw::{Drawn, PX, Pen, Xy, palette, px};

const WIDEST_LABEL: i32 = 150 * PX;
/// Steps of one pixel.
const DIRECTIONS: [Xy; 8] = [(7, 7), (-7, -7), (PX, 0), (-PX, 0), (0, -PX), (0, PX), (7, -7), (-7, 7)];
/// How many steps a label may lie from its point. Beyond the first, a line leads to it.
const DISTANCES: [i32; 3] = [9, 20, 34];
const LEADER: Pen = Pen::solid(palette::RULE, px(0.8));

/// A box, as its centre and half its width and height.
#[derive(Clone, Copy)]
struct Rect(Xy, Xy);

impl Rect {
    fn touches(self, others: &[Rect]) -> bool {
        let Rect((x, y), (dx, dy)) = self;
        others.iter().any(|Rect(at, half)| (at.0 - x).abs() < half.0 + dx && (at.1 - y).abs() < half.1 + dy)
    }
}

#[derive(Default)]
pub struct Labels {
    /// Markers and placed labels.
    taken: Vec<Rect>,
    /// Pieces of lines, which only the line to a label may cross.
    crossable: Vec<Rect>,
    wanted: Vec<(Xy, String)>,
}

impl Labels {
    /// Keeps labels off a marker, and asks for its own label unless that is empty.
    pub fn point(&mut self, at: Xy, label: &str) {
        self.taken.push(Rect(at, (5 * PX, 5 * PX)));
        if !label.is_empty() {
            self.wanted.push((at, SMALL.fit(label, WIDEST_LABEL)));
        }
    }

    /// Keeps labels off a line.
    pub fn avoid(&mut self, line: impl Iterator<Item = Xy> + Clone) {
        for ((x, y), to) in line.clone().zip(line.skip(1)) {
            let (dx, dy) = (to.0 - x, to.1 - y);
            // A slanted line is covered by a chain of small boxes; a level or upright one needs only one.
            let halves = 2 * (dx.abs().min(dy.abs()) / (4 * PX) + 1);
            let half = (dx.abs() / halves + PX, dy.abs() / halves + PX);
            let centres = (1..halves).step_by(2).map(|step| (x + dx * step / halves, y + dy * step / halves));
            self.crossable.extend(centres.map(|centre| Rect(centre, half)));
        }
    }

    /// Draws the labels that find room inside the plot, and returns how many did not.
    pub fn draw(mut self, chart: &Chart) -> Drawn<u64> {
        let area = chart.plotting_area().use_screen_coord();
        let (xs, ys) = area.get_pixel_range();
        let mut left_out = 0;
        for ((x, y), label) in std::mem::take(&mut self.wanted) {
            let half = (SMALL.width(&label) / 2, px(6.5));
            let along = |(dx, dy): Xy, steps: i32| (x + dx * steps, y + dy * steps);
            let centre =
                |(dx, dy): Xy, steps| (x + dx * steps + dx.signum() * half.0, y + dy * steps + dy.signum() * half.1);
            let is_free = |&(direction, steps): &(Xy, i32)| {
                let at = centre(direction, steps);
                let mut leader = (DISTANCES[0]..steps).step_by(4).map(|step| Rect(along(direction, step), (0, 0)));
                [-1, 1].iter().all(|side| xs.contains(&(at.0 + side * half.0)) && ys.contains(&(at.1 + side * half.1)))
                    && !Rect(at, half).touches(&self.taken)
                    && !Rect(at, half).touches(&self.crossable)
                    && !leader.any(|spot| spot.touches(&self.taken))
            };
            let mut places = DISTANCES.iter().flat_map(|&steps| DIRECTIONS.map(|direction| (direction, steps)));
            let Some((direction, steps)) = places.find(is_free) else {
                left_out += 1;
                continue;
            };
            if steps > DISTANCES[0] {
                let leader = [along(direction, 6), along(direction, steps)];
                area.draw(&PathElement::new(leader, LEADER.style()))?;
                self.avoid(leader.into_iter());
            }
            let at = centre(direction, steps);
            SMALL.colored(palette::INK).write(&area, &label, (at.0 - xs.start, at.1 - ys.start), HPos::Center)?;
            self.taken.push(Rect(at, (half.0 + 2 * PX, half.1 + 2 * PX)));
        }
        Ok(left_out)
    }
}
