//! A plain evaluator, which works a formula out as Python would. `None` is a fault.

use tune2048_formula::{
    Binary, Clause, Expr, Fold, List, Loop, Sizes, Source, Syntax, Table, Unary, Value, Variable, tile,
};
use tune2048_game::Shape;

#[derive(Clone)]
enum Held {
    Number(f64),
    List(Vec<f64>),
    Table(Vec<Vec<f64>>),
}

pub struct Plain<'a> {
    pub syntax: &'a Syntax,
    pub shape: Shape,
    pub ranks: &'a [u8],
    pub parameters: &'a [f64],
    pub sizes: &'a Sizes,
}

struct Frame<'a> {
    plain: &'a Plain<'a>,
    tiles: Vec<f64>,
    index: usize,
    cells: &'a [u8],
    slots: Vec<Held>,
}

impl Plain<'_> {
    /// The value at each place.
    pub fn places(&self) -> Vec<Option<f64>> {
        let tiles: Vec<f64> = self.ranks.iter().map(|&rank| tile(rank)).collect();
        let value = |(index, cells): (usize, &Vec<u8>)| {
            let own: Vec<f64> = cells.iter().map(|&cell| tiles[usize::from(cell)]).collect();
            let named = own.iter().take(self.syntax.per.tile_names().len()).map(|&tile| Held::Number(tile));
            let slots = [Held::List(own.clone())].into_iter().chain(named).collect();
            let mut frame = Frame { plain: self, tiles: tiles.clone(), index, cells, slots };
            for (_, part) in &self.syntax.parts {
                let held = frame.value(part)?;
                frame.slots.push(held);
            }
            frame.number(&self.syntax.value)
        };
        self.syntax.per.places(self.shape).iter().enumerate().map(value).collect()
    }
}

fn at<T: Clone>(items: &[T], index: f64) -> Option<T> {
    let place = if index < 0.0 { index + items.len() as f64 } else { index };
    items.get(place as usize).filter(|_| place >= 0.0 && index.fract() == 0.0).cloned()
}

impl Frame<'_> {
    fn value(&mut self, value: &Value) -> Option<Held> {
        match value {
            Value::Number(number) => self.number(number).map(Held::Number),
            Value::List(list) => self.list(list).map(Held::List),
            Value::Table(table) => self.table(table).map(Held::Table),
        }
    }

    fn items(&mut self, value: &Value) -> Option<Vec<Held>> {
        Some(match self.value(value)? {
            Held::List(numbers) => numbers.into_iter().map(Held::Number).collect(),
            Held::Table(lists) => lists.into_iter().map(Held::List).collect(),
            Held::Number(_) => panic!("a number has no items"),
        })
    }

    fn number(&mut self, expr: &Expr) -> Option<f64> {
        let number = match expr {
            Expr::Number(number) => *number,
            Expr::Parameter(index) => self.plain.parameters[*index],
            Expr::Variable(variable) => self.variable(*variable),
            Expr::Slot(slot) => {
                let Held::Number(number) = self.slots[*slot] else { panic!("no number") };
                number
            }
            Expr::Unary(operation, x) => self.number(x).and_then(|x| self.unary(*operation, x))?,
            Expr::Binary(operation, both) => match (operation, self.number(&both[0])?) {
                (Binary::And, 0.0) => 0.0,
                (Binary::Or, x) if x != 0.0 => 1.0,
                (_, x) => binary(*operation, x, self.number(&both[1])?),
            },
            Expr::If(parts) => {
                self.number(&parts[0]).and_then(|test| self.number(&parts[1 + usize::from(test == 0.0)]))?
            }
            Expr::Item(list, index) => at(&self.list(list)?, self.number(index)?)?,
            Expr::Length(value) => self.items(value)?.len() as f64,
            Expr::In(number, list) => f64::from(self.list(list)?.contains(&self.number(number)?)),
            Expr::Fold(fold, looped) => {
                let numbers = self.looped(looped, Some(*fold))?.into_iter();
                match fold {
                    Fold::Sum => numbers.fold(0.0, |sum, number| sum + number),
                    Fold::Min => numbers.reduce(f64::min).unwrap_or(0.0),
                    Fold::Max => numbers.reduce(f64::max).unwrap_or(0.0),
                    Fold::All => f64::from(numbers.into_iter().all(|number| number != 0.0)),
                    Fold::Any => f64::from(numbers.into_iter().any(|number| number != 0.0)),
                }
            }
            Expr::Call(index, arguments) => {
                let (lambda, of_caller) = (&self.plain.syntax.lambdas[*index], self.slots.clone());
                let arguments: Vec<Held> = arguments.iter().map(|it| self.value(it)).collect::<Option<_>>()?;
                self.slots.splice(lambda.first_slot.., arguments);
                self.number(&lambda.value).inspect(|_| self.slots = of_caller)?
            }
        };
        number.is_finite().then_some(number)
    }

    fn unary(&self, operation: Unary, x: f64) -> Option<f64> {
        let rank = libm::ilogb(x.max(1.0));
        Some(match operation {
            Unary::Negate => -x,
            Unary::Not => f64::from(x == 0.0),
            Unary::Abs => x.abs(),
            Unary::Floor => x.floor(),
            Unary::Truncate => x.trunc(),
            Unary::Sqrt => x.sqrt(),
            Unary::Log => libm::log(x),
            Unary::Log2 => libm::log2(x),
            Unary::Exp => libm::exp(x),
            Unary::Rank => rank.into(),
            Unary::Size => *self.plain.sizes.get(rank as usize)?,
        })
    }

    fn variable(&self, variable: Variable) -> f64 {
        let (shape, first) = (self.plain.shape, usize::from(self.cells[0]));
        let top = self.tiles.iter().copied().fold(0.0, f64::max);
        let top_cell = self.tiles.iter().position(|&tile| tile == top).unwrap();
        let whole = match variable {
            Variable::Row => shape.coordinate(first, 1),
            Variable::Col => shape.coordinate(first, 0),
            Variable::Index => self.index,
            Variable::Axis => {
                let of_pairs = shape.lines().flat_map(|line| vec![line.axis; line.length - 1]);
                let of_lines = shape.lines().map(|line| line.axis);
                let is_line = self.plain.syntax.per == tune2048_formula::Per::Line;
                (if is_line { of_lines.collect::<Vec<_>>() } else { of_pairs.collect() })[self.index]
            }
            Variable::Top => return top,
            Variable::TopRow => shape.coordinate(top_cell, 1),
            Variable::TopCol => shape.coordinate(top_cell, 0),
            Variable::Empty => self.tiles.iter().filter(|&&tile| tile == 0.0).count(),
            Variable::Score => return self.plain.ranks.iter().map(|&rank| (f64::from(rank) - 1.0) * tile(rank)).sum(),
        };
        whole as f64
    }

    fn list(&mut self, list: &List) -> Option<Vec<f64>> {
        Some(match list {
            List::Cells => self.tiles.clone(),
            List::Neighbours => {
                let pairs = tune2048_formula::Per::Pair.places(self.plain.shape);
                let other = |pair: &Vec<u8>| Some(pair[1 - pair.iter().position(|&cell| cell == self.cells[0])?]);
                pairs.iter().filter_map(other).map(|cell| self.tiles[usize::from(cell)]).collect()
            }
            List::Slot(slot) => {
                let Held::List(list) = &self.slots[*slot] else { panic!("no list") };
                list.clone()
            }
            List::Literal(numbers) => numbers.iter().map(|it| self.number(it)).collect::<Option<_>>()?,
            List::Range(bounds) => {
                let (start, stop, step) =
                    (self.number(&bounds[0])?, self.number(&bounds[1])?, self.number(&bounds[2])?);
                let numbers = std::iter::successors(Some(start), |number| Some(number + step));
                numbers.take_while(|&number| if step > 0.0 { number < stop } else { number > stop }).collect()
            }
            List::Row(table, index) => at(&self.table(table)?, self.number(index)?)?,
            List::Slice(list, bounds) => {
                let list = self.list(list)?;
                let mut place = |bound: &Option<Expr>, default: usize| {
                    let bound = bound.as_ref().map_or(Some(default as f64), |bound| self.number(bound))?;
                    Some(if bound < 0.0 { bound + list.len() as f64 } else { bound } as usize)
                };
                let (start, stop) = (place(&bounds[0], 0)?, place(&bounds[1], list.len())?);
                list.into_iter().take(stop).skip(start).collect()
            }
            List::Tiles(list) => self.list(list)?.into_iter().filter(|&number| number > 0.0).collect(),
            List::Reversed(list) => self.list(list)?.into_iter().rev().collect(),
            List::Sorted(list) => {
                let mut list = self.list(list)?;
                list.sort_by(f64::total_cmp);
                list
            }
            List::Comprehension(looped) => self.looped(looped, None)?,
        })
    }

    fn table(&mut self, table: &Table) -> Option<Vec<Vec<f64>>> {
        match table {
            Table::Lines(lines) => {
                let tiles = |cells: Vec<u8>| cells.into_iter().map(|cell| self.tiles[usize::from(cell)]).collect();
                Some(lines.cells(self.plain.shape).into_iter().map(tiles).collect())
            }
            Table::Slot(slot) => {
                let Held::Table(lists) = &self.slots[*slot] else { panic!("no table") };
                Some(lists.clone())
            }
            Table::Literal(lists) => lists.iter().map(|list| self.list(list)).collect(),
        }
    }

    /// A loop's numbers, as far as the fold asks for them.
    fn looped(&mut self, looped: &Loop, fold: Option<Fold>) -> Option<Vec<f64>> {
        let mut numbers = Vec::new();
        self.turns(&looped.clauses, &looped.value, fold, &mut numbers).map(|()| numbers)
    }

    fn turns(&mut self, clauses: &[Clause], value: &Expr, fold: Option<Fold>, numbers: &mut Vec<f64>) -> Option<()> {
        let Some((clause, inner)) = clauses.split_first() else { return self.number(value).map(|it| numbers.push(it)) };
        let held = |numbers: &[f64]| numbers.iter().copied().map(Held::Number).collect();
        let turns: Vec<Vec<Held>> = match &clause.source {
            Source::Each(value) => self.items(value)?.into_iter().map(|item| vec![item]).collect(),
            Source::Numbered(value) => {
                (0..).zip(self.items(value)?).map(|(index, item)| vec![Held::Number(f64::from(index)), item]).collect()
            }
            Source::Windows(list, width) => self.list(list)?.windows(*width).map(held).collect(),
            Source::Zipped(one, other) => {
                self.list(one)?.into_iter().zip(self.list(other)?).map(|(x, y)| held(&[x, y])).collect()
            }
            Source::Unpacked(table) => self.table(table)?.iter().map(|list| held(list)).collect(),
        };
        let first_slot = self.slots.len();
        for names in turns {
            if matches!(
                (fold, numbers.last().map(|&it| it != 0.0)),
                (Some(Fold::All), Some(false)) | (Some(Fold::Any), Some(true))
            ) {
                break;
            }
            self.slots.extend(names);
            if clause.filter.as_ref().map_or(Some(1.0), |filter| self.number(filter))? != 0.0 {
                self.turns(inner, value, fold, numbers)?;
            }
            self.slots.truncate(first_slot);
        }
        Some(())
    }
}

fn binary(operation: Binary, x: f64, y: f64) -> f64 {
    match operation {
        Binary::Add => x + y,
        Binary::Subtract => x - y,
        Binary::Multiply => x * y,
        Binary::Divide => x / y,
        Binary::Modulo if x % y != 0.0 && (x < 0.0) != (y < 0.0) => x % y + y,
        Binary::Modulo => x % y,
        Binary::Power => libm::pow(x, y),
        Binary::Min => x.min(y),
        Binary::Max => x.max(y),
        Binary::Less => f64::from(x < y),
        Binary::AtMost => f64::from(x <= y),
        Binary::Greater => f64::from(x > y),
        Binary::AtLeast => f64::from(x >= y),
        Binary::Equal => f64::from(x == y),
        Binary::Unequal => f64::from(x != y),
        Binary::And | Binary::Or => f64::from(y != 0.0),
    }
}
