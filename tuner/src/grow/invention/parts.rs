//! What an invented formula is made of. Each part has a value, a formula and words.

use serde::{Deserialize, Serialize};

use super::frame::Frame;
use crate::optimizer::chance::Chance;

/// A tile of a group, by its place there, or the smaller or larger of two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Tile {
    At(usize),
    Smaller(usize, usize),
    Larger(usize, usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Amount {
    One,
    Size(Tile),
    /// How far the sizes lie apart.
    Gap(Tile, Tile),
    /// The same, if the first is larger.
    Excess(Tile, Tile),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Test {
    Equal(Tile, Tile),
    Double(Tile, Tile),
    Less(Tile, Tile),
    AtMost(Tile, Tile),
    Unequal(Tile, Tile),
    Filled(Tile),
    Empty(Tile),
}

/// The formula of a part, and its words.
pub(super) type Text = [String; 2];

impl Tile {
    fn random(frame: Frame, chance: &mut Chance) -> Self {
        let [one, other] = [(); 2].map(|()| chance.index(frame.names().len()));
        let [first, second] = [one.min(other), one.max(other)];
        match chance.index(8) {
            0 if one != other => Self::Smaller(first, second),
            1 if one != other => Self::Larger(first, second),
            _ => Self::At(one),
        }
    }

    fn places(self) -> [usize; 2] {
        match self {
            Self::At(place) => [place; 2],
            Self::Smaller(one, other) | Self::Larger(one, other) => [one, other],
        }
    }

    pub fn fits(self, frame: Frame) -> bool {
        self.places().iter().all(|&place| place < frame.names().len())
    }

    /// The tiles that it chooses between, if it does.
    pub fn simpler(self) -> impl Iterator<Item = Self> {
        self.places().into_iter().map(Self::At).filter(move |&tile| tile != self)
    }

    fn rank(self, group: [u32; 4]) -> u32 {
        let [one, other] = self.places().map(|place| group[place]);
        if let Self::Smaller(..) = self { one.min(other) } else { one.max(other) }
    }

    /// Any sizes will do whose differences all differ.
    fn size(self, group: [u32; 4]) -> u32 {
        3_u32.pow(self.rank(group)) - 1
    }

    fn text(self, frame: Frame) -> Text {
        let ([a, b], [x, y]) = (self.places().map(|it| frame.names()[it]), self.places().map(|it| frame.nouns()[it]));
        match self {
            Self::At(_) => [a.to_owned(), x.to_owned()],
            Self::Smaller(..) => [format!("min({a}, {b})"), format!("the smaller of {x} and {y}")],
            Self::Larger(..) => [format!("max({a}, {b})"), format!("the larger of {x} and {y}")],
        }
    }
}

impl Amount {
    pub fn random(frame: Frame, chance: &mut Chance) -> Self {
        let [one, other] = [(); 2].map(|()| Tile::random(frame, chance));
        match chance.index(8) {
            0 => Self::One,
            1 => Self::Gap(one.min(other), one.max(other)),
            2 | 3 => Self::Excess(one, other),
            _ => Self::Size(one),
        }
    }

    pub fn tiles_mut(&mut self) -> Vec<&mut Tile> {
        match self {
            Self::One => Vec::new(),
            Self::Size(tile) => vec![tile],
            Self::Gap(one, other) | Self::Excess(one, other) => vec![one, other],
        }
    }

    pub fn value(self, group: [u32; 4]) -> u32 {
        match self {
            Self::One => 1,
            Self::Size(tile) => tile.size(group),
            Self::Gap(one, other) => one.size(group).abs_diff(other.size(group)),
            Self::Excess(one, other) => one.size(group).saturating_sub(other.size(group)),
        }
    }

    pub fn text(self, frame: Frame) -> Text {
        match self {
            Self::One => ["1".to_owned(), "1".to_owned()],
            Self::Size(tile) => {
                let [a, x] = tile.text(frame);
                [format!("size({a})"), format!("the size of {x}")]
            }
            Self::Gap(one, other) => {
                let ([a, x], [b, y]) = (one.text(frame), other.text(frame));
                [format!("abs(size({a}) - size({b}))"), format!("the difference in size between {x} and {y}")]
            }
            Self::Excess(one, other) => {
                let ([a, x], [b, y]) = (one.text(frame), other.text(frame));
                [format!("max(0, size({a}) - size({b}))"), format!("the size by which {x} exceeds {y}")]
            }
        }
    }
}

impl Test {
    pub fn random(frame: Frame, chance: &mut Chance) -> Self {
        let [one, other] = [(); 2].map(|()| Tile::random(frame, chance));
        match chance.index(12) {
            0..3 => Self::Equal(one.min(other), one.max(other)),
            3..6 => Self::Double(one, other),
            6..9 => Self::Less(one, other),
            9 => Self::Unequal(one.min(other), one.max(other)),
            10 => Self::Filled(one),
            _ => Self::Empty(one),
        }
    }

    pub fn tiles_mut(&mut self) -> Vec<&mut Tile> {
        match self {
            Self::Filled(tile) | Self::Empty(tile) => vec![tile],
            Self::Equal(a, b) | Self::Double(a, b) | Self::Less(a, b) | Self::AtMost(a, b) | Self::Unequal(a, b) => {
                vec![a, b]
            }
        }
    }

    /// Plainer tests of the same tiles: `a <= b` is `a == min(a, b)`, and `a == 0` is `a == 2 * a`.
    pub fn simpler(mut self) -> Vec<Self> {
        let tiles: Vec<Tile> = self.tiles_mut().into_iter().map(|tile| *tile).collect();
        let choices = tiles.iter().map(|tile| tile.places()).filter(|[one, other]| one != other);
        let both_ways = choices.flat_map(|[one, other]| [[one, other], [other, one]]).map(|two| two.map(Tile::At));
        let comparisons = both_ways.flat_map(|[a, b]| [Self::Less(a, b), Self::AtMost(a, b)]);
        comparisons.chain(tiles.iter().filter(|_| tiles.len() > 1).map(|&tile| Self::Empty(tile))).collect()
    }

    pub fn holds(self, group: [u32; 4]) -> bool {
        let tile = |tile: Tile| (1 << tile.rank(group)) & !1_u32;
        match self {
            Self::Equal(a, b) => tile(a) == tile(b),
            Self::Double(a, b) => tile(a) == 2 * tile(b),
            Self::Less(a, b) => tile(a) < tile(b),
            Self::AtMost(a, b) => tile(a) <= tile(b),
            Self::Unequal(a, b) => tile(a) != tile(b),
            Self::Filled(a) => tile(a) > 0,
            Self::Empty(a) => tile(a) == 0,
        }
    }

    pub fn text(self, frame: Frame) -> Text {
        let zero = |words: &str| ["0".to_owned(), words.to_owned()];
        let (tile, [sign, verb], [b, y]) = match self {
            Self::Equal(a, b) => (a, ["==", "equals"], b.text(frame)),
            Self::Double(a, b) => (a, ["== 2 *", "is twice"], b.text(frame)),
            Self::Less(a, b) => (a, ["<", "is less than"], b.text(frame)),
            Self::AtMost(a, b) => (a, ["<=", "is at most"], b.text(frame)),
            Self::Unequal(a, b) => (a, ["!=", "differs from"], b.text(frame)),
            Self::Filled(a) => (a, [">", "is"], zero("not empty")),
            Self::Empty(a) => (a, ["==", "is"], zero("empty")),
        };
        let [a, x] = tile.text(frame);
        [format!("{a} {sign} {b}"), format!("{x} {verb} {y}")]
    }
}
