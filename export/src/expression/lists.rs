//! Translates lists, and lists of lists.

use tune2048_formula::{Expr, List, Table, Value, Variable};

use super::{Level, Translator};
use crate::Language::{C, Python, Rust};

impl Translator<'_> {
    pub fn value(&mut self, value: &Value) -> String {
        match value {
            Value::Number(number) => self.number(number, Level::If),
            Value::List(list) => self.list(list),
            Value::Table(table) => self.table(table),
        }
    }

    /// As a function's argument.
    pub(super) fn list(&mut self, list: &List) -> String {
        let language = self.language;
        let code = match list {
            List::Cells => self.flat(),
            List::Neighbours => {
                format!("neighbours({}, {})", self.flat(), self.variable(Variable::Index.name().to_owned()))
            }
            List::Slot(slot) => self.slot(*slot),
            List::Literal(numbers) => {
                self.longest_list = self.longest_list.max(numbers.len());
                let numbers: Vec<_> = numbers.iter().map(|number| self.number(number, Level::If)).collect();
                self.literal("Tiles", &numbers)
            }
            List::Range(bounds) => {
                let mut bounds = bounds.each_ref().map(|bound| self.whole(bound)).to_vec();
                bounds.pop_if(|step| language == Python && step == "1");
                format!("range({})", bounds.join(", "))
            }
            List::Row(table, index) => {
                format!("{}({}, {})", language.identifier("row_at"), self.table(table), self.number(index, Level::If))
            }
            List::Slice(list, bounds) => {
                let (list, [start, stop]) =
                    (self.list(list), bounds.each_ref().map(|it| it.as_ref().map(|it| self.whole(it))));
                let or = |bound: Option<String>, number| bound.unwrap_or_else(|| language.number(number));
                match language {
                    Python => format!("{list}[{}:{}]", start.unwrap_or_default(), stop.unwrap_or_default()),
                    _ => format!("between({list}, {}, {})", or(start, 0.0), or(stop, f64::INFINITY)),
                }
            }
            List::Tiles(list) => format!("tiles({})", self.list(list)),
            List::Reversed(list) if language == Python => format!("{}[::-1]", self.list(list)),
            List::Reversed(list) => format!("reversed({})", self.list(list)),
            List::Sorted(list) => format!("sorted({})", self.list(list)),
            List::Comprehension(looped) => self.looped(None, looped),
        };
        language.argument(&code)
    }

    pub(super) fn table(&mut self, table: &Table) -> String {
        let code = match table {
            Table::Lines(lines) => {
                let cells = ["ROWS", "COLUMNS", "LINES"][*lines as usize];
                let count = if self.language == C { format!(", COUNT({cells})") } else { String::new() };
                format!("{}({}, {cells}{count})", self.language.identifier("lines_of"), self.flat())
            }
            Table::Slot(slot) => self.slot(*slot),
            Table::Literal(lists) => {
                self.longest_table = self.longest_table.max(lists.len());
                let mut lists: Vec<_> = lists.iter().map(|list| self.list(list)).collect();
                if self.language == Rust {
                    lists.iter_mut().for_each(|list| *list = format!("{}.to_vec()", &list[1..]));
                }
                self.literal("Lists", &lists)
            }
        };
        self.language.argument(&code)
    }

    pub fn literal(&self, type_in_c: &str, items: &[String]) -> String {
        match self.language {
            C => format!("(({type_in_c}){{{}, {{{}}}}})", items.len(), items.join(", ")),
            Rust => format!("vec![{}]", items.join(", ")),
            _ => format!("[{}]", items.join(", ")),
        }
    }

    /// A whole number, which Python needs as an `int`.
    fn whole(&mut self, number: &Expr) -> String {
        match self.number(number, Level::If) {
            code if self.language == Python && code.parse::<i64>().is_err() => format!("int({code})"),
            code => code,
        }
    }
}
