use super::{AxisScale, MOST_SERIES, Picture};
use crate::draw::font::NOTE;
use crate::draw::{Anchor, Pen, Rect, palette};
use crate::layout::{self, Frame, Key, Rows, Span};
use crate::{Error, format};

const MEDIAN: Pen = Pen { color: palette::INK, width: 1.4, dashes: &[4.0, 4.0] };

/// One player's scores.
#[derive(Debug, Clone, Default)]
pub struct Distribution {
    /// The player.
    pub name: String,
    /// Each score, or the middle of a narrow bin, and how many games had it. In any order.
    pub counts: Vec<(f64, u64)>,
    /// The exact median, which binned `counts` only come close to.
    pub median: Option<f64>,
}

/// Histograms on shared bins, with their medians. Several players get a row each, scaled to its own peak.
#[derive(Debug, Clone, Default)]
pub struct Distributions {
    /// The heading.
    pub title: String,
    /// A line under it; may be empty.
    pub subtitle: String,
    /// The title of the score axis, with its unit.
    pub x_title: String,
    /// At most 200, drawn in this order.
    pub players: Vec<Distribution>,
}

impl Distribution {
    fn shown(&self) -> impl Iterator<Item = (f64, f64)> {
        self.counts.iter().filter(|(score, games)| score.is_finite() && *games > 0).map(|&(s, games)| (s, games as f64))
    }

    fn games(&self) -> f64 {
        self.shown().map(|(_, games)| games).sum()
    }

    fn median(&self) -> Option<f64> {
        self.median.filter(|median| median.is_finite()).or_else(|| self.median_of_counts())
    }

    fn median_of_counts(&self) -> Option<f64> {
        let mut sorted: Vec<(f64, f64)> = self.shown().collect();
        sorted.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (half, mut seen, mut lower) = (self.games() / 2.0, 0.0, None);
        for (score, games) in sorted {
            seen += games;
            if seen > half {
                return Some(lower.unwrap_or(score) / 2.0 + score / 2.0);
            }
            lower = (seen == half).then_some(score);
        }
        None
    }

    fn median_note(&self) -> String {
        self.median().map_or("no games".to_owned(), |median| format!("median {}", format::number(median)))
    }
}

/// Bins of one round width.
struct Bins {
    span: Span,
    width: f64,
    count: usize,
}

impl Bins {
    fn covering(scores: Span, games: f64) -> Self {
        let width = scores.round_step((2.0 * games.sqrt()).clamp(12.0, 100.0) as usize);
        let (first, last) = ((scores.low / width).floor(), (scores.high / width).floor() + 1.0);
        let span = Span { low: (first * width).max(f64::MIN), high: (last * width).min(f64::MAX), ..scores };
        Self { span, width, count: (last - first) as usize }
    }

    /// The fraction of a player's games in each bin.
    fn shares(&self, player: &Distribution) -> Vec<f64> {
        let (mut shares, total) = (vec![0.0; self.count], player.games());
        for (score, games) in player.shown() {
            let bin = (self.span.share(score) * self.count as f64 + 1e-9) as usize;
            shares[bin.min(self.count - 1)] += games / total;
        }
        shares
    }
}

impl Distributions {
    /// Lays the chart out.
    pub fn draw(&self) -> Result<Picture, Error> {
        Error::check_limit("players", self.players.len(), MOST_SERIES)?;
        let mut picture = layout::heading(&self.title, &self.subtitle);
        let scores = self.players.iter().flat_map(Distribution::shown).map(|(score, _)| score);
        let Some(scores) = Span::of(scores, AxisScale::Count) else { return Ok(layout::no_data(picture)) };
        let bins = Bins::covering(scores, self.players.iter().map(Distribution::games).fold(0.0, f64::max));
        let x = (bins.span, self.x_title.as_str());
        let width = format::number(bins.width);
        let height_of = |shares: &[f64]| Span {
            scale: AxisScale::Percent,
            low: 0.0,
            high: 1.05 * shares.iter().copied().fold(1e-3, f64::max),
        };

        if let [player] = &self.players[..] {
            let note = player.median_note();
            layout::legend(&mut picture, [bar_key(&player.name, palette::BLUE), Key::line(&note, MEDIAN)]);
            let shares = bins.shares(player);
            let frame = Frame::add(&mut picture, x, (height_of(&shares), &format!("Games per bin of {width} (%)")));
            draw_histogram(&mut picture, frame, &shares, player.median(), palette::BLUE);
            return Ok(picture);
        }
        let explanation = format!("games per bin of {width}, each row scaled to its own peak");
        layout::legend(&mut picture, [bar_key(&explanation, palette::RULE), Key::line("median", MEDIAN)]);
        let names: Vec<&str> = self.players.iter().map(|player| player.name.as_str()).collect();
        let notes: Vec<String> = self.players.iter().map(Distribution::median_note).collect();
        let row_height = (360.0 / names.len() as f64).clamp(40.0, 120.0).round();
        let rows = Rows::add(&mut picture, &names, row_height, NOTE.widest(&notes), x);
        for (index, (player, note)) in self.players.iter().zip(notes).enumerate() {
            let shares = bins.shares(player);
            let frame = rows.frame(index, height_of(&shares));
            draw_histogram(&mut picture, frame, &shares, player.median(), palette::series_pen(index).color);
            picture.text(note, (layout::RIGHT, rows.row(index).centre().1), Anchor::End, NOTE);
        }
        Ok(picture)
    }
}

fn bar_key(name: &str, color: palette::Color) -> Key<'_> {
    Key::swatch(name, palette::tint(color))
}

fn draw_histogram(picture: &mut Picture, frame: Frame, shares: &[f64], median: Option<f64>, color: palette::Color) {
    let Rect { left, top, right, bottom } = frame.rect;
    let width = (right - left) / shares.len() as f64;
    for (bin, &share) in shares.iter().enumerate().filter(|(_, share)| **share > 0.0) {
        // Even one game in a million leaves a mark.
        let height = (bottom - frame.y_at(share)).max(1.5);
        let bar = Rect::new((left + width * bin as f64 + 0.5, bottom - height), width - 1.0, height);
        picture.block(bar, palette::tint(color));
    }
    picture.line([(left, bottom), (right, bottom)], Pen::solid(palette::RULE, 1.0));
    if let Some(median) = median {
        picture.line([bottom, top].map(|y| (frame.x_at(median), y)), MEDIAN);
    }
}
