use super::{Axis, AxisScale, Picture};
use crate::draw::font::{Font, NOTE, SMALL};
use crate::draw::{Anchor, Pen, Rect, Xy, palette};
use crate::layout::{self, Frame, Span, X_AXIS_HEIGHT, thin_line};
use crate::{Error, format};

const MOST_PARAMETERS: usize = 400;
const COLUMNS: usize = 4;
const GAP: f64 = 16.0;
/// The room above a panel for its name and last value.
const CAPTION_HEIGHT: f64 = 42.0;
const NAME: Font = Font { size: 11.5, bold: false, color: palette::INK };

/// How one parameter moved during a run.
#[derive(Debug, Clone, Default)]
pub struct ParameterPath {
    /// The parameter.
    pub name: String,
    /// Its lowest and highest allowed values, which are its panel's bottom and top.
    pub range: [f64; 2],
    /// Linear or log.
    pub scale: AxisScale,
    /// Its value at each of the chart's `steps`.
    pub values: Vec<f64>,
    /// Whether to flag it as having ended on a bound.
    pub on_bound: bool,
}

/// A small panel for each parameter, over one x axis.
#[derive(Debug, Clone, Default)]
pub struct ParameterPaths {
    /// The heading.
    pub title: String,
    /// A line under it; may be empty.
    pub subtitle: String,
    /// The axis that all panels share.
    pub x: Axis,
    /// Where each value lies on that axis, in rising order.
    pub steps: Vec<f64>,
    /// At most 400.
    pub parameters: Vec<ParameterPath>,
}

impl ParameterPath {
    /// The bottom and top of its panel: its range, widened to hold any value outside it.
    fn limits(&self) -> [f64; 2] {
        let shown = || self.range.iter().chain(&self.values).copied().filter(|&value| self.scale.shows(value));
        [f64::min, f64::max].map(|pick| shown().reduce(pick).unwrap_or(f64::NAN))
    }
}

impl ParameterPaths {
    /// Lays the chart out.
    pub fn draw(&self) -> Result<Picture, Error> {
        let count = self.parameters.len();
        Error::check_limit("parameters", count, MOST_PARAMETERS)?;
        let mut picture = layout::heading(&self.title, &self.subtitle);
        let Some(x) = self.x.span(self.steps.iter().copied(), 0.0).filter(|_| count > 0) else {
            return Ok(layout::no_data(picture));
        };
        let columns = count.div_ceil(count.div_ceil(COLUMNS));
        let pitch = (layout::RIGHT - layout::LEFT + GAP) / columns as f64;
        let height = (360.0 / count.div_ceil(columns) as f64).clamp(48.0, 150.0).round();
        let gutter = 6.0 + SMALL.widest(self.parameters.iter().flat_map(ParameterPath::limits).map(format::number));
        for (index, parameter) in self.parameters.iter().enumerate() {
            if index % columns == 0 {
                picture.height += CAPTION_HEIGHT + height;
            }
            let left = layout::LEFT + pitch * (index % columns) as f64;
            let rect = Rect::new((left + gutter, picture.height - height), pitch - GAP - gutter, height);
            let y = Span::of(parameter.limits(), parameter.scale).unwrap_or(x);
            let frame = Frame { rect, x, y };
            self.draw_panel(&mut picture, frame, parameter);
            if index + columns >= count {
                frame.label_x(&mut picture, SMALL, [rect.left - gutter, rect.right + GAP - 2.0]);
            }
        }
        picture.height += X_AXIS_HEIGHT;
        layout::footer(&mut picture, &self.x.title, layout::CENTRE);
        Ok(picture)
    }

    fn draw_panel(&self, picture: &mut Picture, frame: Frame, parameter: &ParameterPath) {
        let rect = frame.rect;
        let color = if parameter.on_bound { palette::VERMILION } else { palette::BLUE };
        picture.block(rect, palette::PANEL);
        let mut limits = parameter.limits().to_vec();
        limits.dedup_by(|a, b| (frame.y_at(*a) - frame.y_at(*b)).abs() < 2.0 * SMALL.size);
        for limit in limits.into_iter().filter(|limit| limit.is_finite()) {
            let level = frame.y_at(limit).clamp(rect.top + 5.0, rect.bottom - 5.0);
            picture.text(format::number(limit), (rect.left - 5.0, level), Anchor::End, SMALL);
        }

        let path = self.steps.iter().copied().zip(parameter.values.iter().copied());
        let path: Vec<Xy> = path.filter(|&(x, y)| self.x.scale.shows(x) && parameter.scale.shows(y)).collect();
        let places: Vec<Xy> = path.iter().map(|&(x, y)| frame.at(x, y)).collect();
        if let Some(&last) = places.last() {
            picture.line(thin_line(&places), Pen::solid(color, 1.5));
            picture.dot(last, 2.7, color);
        }

        let room = rect.right - rect.left;
        let last = parameter.values.last().copied().unwrap_or(f64::NAN);
        let last = match (parameter.on_bound, (parameter.range[0]..=parameter.range[1]).contains(&last)) {
            (true, true) => format!("{}, on a bound", format::number(last)),
            (true, false) => format!("{}, past a bound", format::number(last)),
            (false, _) => format!("ends at {}", format::number(last)),
        };
        let scale = if parameter.scale == AxisScale::Log { " (log)" } else { "" };
        let font = SMALL.colored(if parameter.on_bound { color } else { NOTE.color });
        picture.text(NAME.fit(&parameter.name, room + GAP / 2.0), (rect.left, rect.top - 24.0), Anchor::Start, NAME);
        picture.text(
            font.fit(&format!("{last}{scale}"), room + GAP / 2.0),
            (rect.left, rect.top - 9.0),
            Anchor::Start,
            font,
        );
    }
}
