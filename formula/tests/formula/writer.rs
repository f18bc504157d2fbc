//! Writes random formulas that use all of the syntax.

use tune2048_formula::Per;
use tune2048_game::splitmix::scramble;

pub struct Writer {
    state: u64,
    numbers: Vec<String>,
    lists: Vec<String>,
    tables: Vec<String>,
    functions: Vec<String>,
    names: usize,
}

impl Writer {
    pub fn new(seed: u64) -> Self {
        let (numbers, lists, tables, functions) = Default::default();
        Self { state: scramble(seed), numbers, lists, tables, functions, names: 0 }
    }

    pub fn below(&mut self, end: usize) -> usize {
        self.state = self.state.wrapping_add(0x9E37_79B9_7F4A_7C15);
        (scramble(self.state) % end as u64) as usize
    }

    pub fn one_of<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    /// A formula with the parameters `p` and `q`. Half of those for a smaller place than the board are local.
    pub fn formula(&mut self, per: Per) -> String {
        let words = |text: &str| text.split_whitespace().map(str::to_owned).collect::<Vec<_>>();
        let own = ["v v r row col", "a b ra rb axis", "index line[0] line[-1] axis", "a b c d ra rd col", ""];
        (self.numbers, self.lists) = (words(own[per as usize]), words(["", "", "line", "cells", ""][per as usize]));
        (self.tables, self.functions) = Default::default();
        if per == Per::Board || self.below(2) == 0 {
            self.numbers.extend(words("top top_row top_col empty score board[0][-1] cells[1]"));
            self.lists.extend(words(if per == Per::Cell { "cells neighbours" } else { "cells" }));
            self.tables = words("board columns lines");
        }
        let (mut text, mut uses) = (String::new(), String::new());
        for _ in 0..self.below(4) {
            let name = self.name();
            let (value, usage) = match self.below(4) {
                0 => (self.number(2), (name.clone(), &mut self.numbers)),
                1 => (self.list(2), (format!("len({name})"), &mut self.lists)),
                2 => (self.table(1), (format!("len({name})"), &mut self.tables)),
                _ => {
                    let body = self.within(&["x", "rx"], &["row_"], |it| it.number(2));
                    (format!("lambda x, row_: {body}"), (format!("{name}(2, [4, 0])"), &mut self.functions))
                }
            };
            text += &format!("{name} = {value}\n");
            uses += &format!(" + {}", usage.0);
            usage.1.push(name);
        }
        let depth = 1 + self.below(3);
        text + &self.number(depth) + &uses
    }

    fn name(&mut self) -> String {
        self.names += 1;
        format!("n{}", self.names)
    }

    fn within(&mut self, numbers: &[&str], lists: &[&str], part: impl FnOnce(&mut Self) -> String) -> String {
        let before = (self.numbers.clone(), self.lists.clone());
        // Twice, since the innermost names matter most.
        self.numbers.extend(numbers.iter().chain(numbers).map(|&name| name.to_owned()));
        self.lists.extend(lists.iter().chain(lists).map(|&name| name.to_owned()));
        let text = part(self);
        (self.numbers, self.lists) = before;
        text
    }

    fn number(&mut self, depth: usize) -> String {
        if depth == 0 {
            let constant =
                self.one_of(&["0", "1", "2", "3", "4", "8", "0.5", "200", "-1", "p", "q", "1e200"]).to_owned();
            return if self.below(3) == 0 { constant } else { self.one_of(&self.numbers.clone()) };
        }
        let [x, y, z] = [(); 3].map(|()| self.below(depth)).map(|depth| self.number(depth));
        match self.below(16) {
            0..=2 => format!("({x} {} {y})", self.one_of(&["+", "+", "-", "*", "*", "/", "//", "%", "**", "<<", ">>"])),
            3 | 4 => format!("({x} {} {y})", self.one_of(&["<", "<=", ">", ">=", "==", "!=", "and", "or", "== 2 *"])),
            5 => format!("({x} if {y} else {z})"),
            6 => format!("({x} < {y} <= {z})"),
            7 => format!(
                "({}({x}))",
                self.one_of(&["-", "not", "abs", "floor", "ceil", "int", "sqrt", "log", "log2", "exp"])
            ),
            8 => format!("{}({x})", self.one_of(&["rank", "size"])),
            9 => format!("{}({x}, {y})", self.one_of(&["min", "max", "min", "max", "log"])),
            10 => format!("({x} {} {})", self.one_of(&["in", "not in"]), self.list(depth - 1)),
            11 => format!("{}[{}]", self.list(depth - 1), self.index(depth - 1)),
            12 => format!("{}({})", self.one_of(&["len", "sum", "min", "max", "all", "any"]), self.list(depth - 1)),
            13 if !self.functions.is_empty() => {
                format!("{}({x}, {})", self.one_of(&self.functions.clone()), self.list(0))
            }
            _ => format!("{}({})", self.one_of(&["sum", "sum", "min", "max", "all", "any"]), self.looped(depth - 1)),
        }
    }

    fn index(&mut self, depth: usize) -> String {
        match self.below(5) {
            0 => self.number(depth),
            1 => format!("rank({}) % 3 - 1", self.number(0)),
            _ => self.one_of(&["0", "0", "1", "-1", "-2"]).to_owned(),
        }
    }

    fn list(&mut self, depth: usize) -> String {
        match self.below(if depth == 0 { 5 } else { 11 }) {
            0..=2 if !self.lists.is_empty() => self.one_of(&self.lists.clone()),
            3 => self.one_of(&["range(3)", "range(2, -3, -2)", "range(1, 1)", "range(-1, 2)"]).to_owned(),
            0..=4 => format!("[{}, {}, {}]", self.number(depth), self.number(0), self.number(0)),
            5 | 6 => format!("tiles({})", self.list(depth - 1)),
            7 => format!("{}({})", self.one_of(&["sorted", "reversed"]), self.list(depth - 1)),
            8 => format!("{}[{}]", self.list(depth - 1), self.one_of(&["1:", ":-1", "-2:", "1:3", "::-1", "-9:9"])),
            9 => format!("{}[{}]", self.table(depth - 1), self.index(depth - 1)),
            _ => format!("[{}]", self.looped(depth - 1)),
        }
    }

    fn table(&mut self, depth: usize) -> String {
        if self.tables.is_empty() || self.below(3) == 0 {
            return format!("({}, {})", self.list(depth), self.list(depth));
        }
        self.one_of(&self.tables.clone())
    }

    fn looped(&mut self, depth: usize) -> String {
        let count = 1 + usize::from(self.below(4) == 0);
        let text = self.clauses(count, depth);
        let (clauses, value) = text.rsplit_once('\0').unwrap();
        format!("{value}{clauses}")
    }

    /// The clauses, a NUL, and the value.
    fn clauses(&mut self, count: usize, depth: usize) -> String {
        if count == 0 {
            return format!("\0{}", self.number(depth));
        }
        let ([x, y, z], list) = ([(); 3].map(|()| self.name()), self.list(depth.max(1)));
        let (x, y, z) = (x.as_str(), y.as_str(), z.as_str());
        let (numbers, lists, source) = match self.below(9) {
            0 => (vec![x, y], vec![], format!("enumerate({list})")),
            1 => (vec![x, y], vec![], format!("pairs({list})")),
            2 => (vec![x, y, z], vec![], format!("triples({list})")),
            3 => (vec![x, y], vec![], format!("zip({list}, {})", self.list(depth))),
            4 => (vec![x, y], vec![], format!("[(0, 1), ({}, -1)]", self.number(depth))),
            5 => (vec![], vec![x], self.table(depth)),
            6 => (vec![x], vec![y], format!("enumerate({})", self.table(depth))),
            _ => (vec![x], vec![], list),
        };
        let head = format!(" for {} in {source}", [&numbers[..], &lists].concat().join(", "));
        self.within(&numbers, &lists, |it| {
            let filter = if it.below(2) == 0 { format!(" if {}", it.number(depth)) } else { String::new() };
            head + &filter + &it.clauses(count - 1, depth)
        })
    }
}
