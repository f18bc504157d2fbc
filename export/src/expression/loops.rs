//! Translates sums, minima and maxima over loops.

use tune2048_heuristic::formula::{Binary, Lines, Reduction, Source};

use super::{Level, Translator};
use crate::Language::{C, Python, Rust};
use crate::language::Local;

/// Loop names that are no keyword anywhere and no name of ours, besides single letters.
const SAFE_NAMES: [&str; 7] = ["line", "path", "tile", "row", "col", "column", "cell"];

impl Translator<'_> {
    fn cell_lists(&mut self, lines: Lines) -> String {
        self.reads_all_lines |= lines == Lines::All;
        match lines {
            Lines::Paths => {
                self.paths.get_or_insert_with(|| self.names.constant(&format!("{} paths", self.label))).clone()
            }
            _ => ["ROWS", "COLUMNS", "LINES"][lines as usize].to_owned(),
        }
    }

    pub(super) fn reduction(&mut self, it: &Reduction) -> String {
        let (language, read_outside) = (self.language, std::mem::take(&mut self.read));
        let local = |(name, slot): (&String, usize)| {
            let is_safe = SAFE_NAMES.contains(&name.as_str()) || matches!(name.as_bytes(), [b'a'..=b'z']);
            (if is_safe { name.clone() } else { format!("item{slot}") }, matches!(it.source, Source::Lines(_)))
        };
        let locals: Vec<Local> = it.names.iter().zip(it.first_slot..).map(local).collect();
        self.slots.extend(locals.iter().cloned());
        let (filter, value) =
            (it.filter.as_ref().map(|it| self.condition(it, Level::Or)), self.number(&it.value, Level::If));
        self.slots.truncate(it.first_slot);
        let is_read: Vec<bool> = locals.iter().map(|(name, _)| self.read.remove(name)).collect();
        let code = match language {
            C => self.loop_function(it, locals.into_iter().zip(is_read).collect(), filter, &value),
            _ => self.inline_loop(it, &locals, filter, &value),
        };
        self.read.extend(read_outside);
        code
    }

    fn inline_loop(&mut self, it: &Reduction, locals: &[Local], filter: Option<String>, value: &str) -> String {
        let language = self.language;
        let source = match it.source {
            Source::Windows(sequence, 1) if language != Rust => self.sequence(sequence),
            Source::Windows(sequence, width) => {
                format!("{}({})", ["each", "pairs", "triples"][width - 1], self.sequence(sequence))
            }
            Source::Numbered(sequence) => format!("enumerate({})", self.sequence(sequence)),
            Source::Lines(lines) => {
                format!("{}({}, {})", language.identifier("lines_of"), self.flat(), self.cell_lists(lines))
            }
        };
        let names = locals.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>().join(", ");
        let pattern = if locals.len() > 1 { format!("[{names}]") } else { names.clone() };
        let [in_python, elsewhere] = match it.operation {
            Binary::Min => ["min", "least"],
            Binary::Max => ["max", "greatest"],
            _ => ["sum"; 2],
        };
        let filter = filter.map_or(String::new(), |test| match language {
            Python => format!(" if {test}"),
            Rust => format!(".filter(|{}{pattern}| {test})", if locals[0].1 { "" } else { "&" }),
            _ => format!(".filter(({pattern}) => {test})"),
        });
        match language {
            Python if it.operation == Binary::Add => format!("sum({value} for {names} in {source}{filter})"),
            Python => format!("{in_python}(({value} for {names} in {source}{filter}), default=0)"),
            Rust => format!("{elsewhere}({source}{filter}.map(|{pattern}| {value}))"),
            _ => format!("{elsewhere}({source}{filter}.map(({pattern}) => {value}))"),
        }
    }

    /// C has no loop inside an expression, so it becomes a function of the variables that it reads.
    fn loop_function(
        &mut self,
        it: &Reduction,
        locals: Vec<(Local, bool)>,
        filter: Option<String>,
        value: &str,
    ) -> String {
        let mut body = vec![C.mutable("result", if it.operation == Binary::Add { "0" } else { "NAN" })];
        let item =
            |step: usize| C.item("items", &if step == 0 { "index".to_owned() } else { format!("index + {step}") });
        let (end, items) = match it.source {
            Source::Windows(_, 1) => ("items.count".to_owned(), vec![item(0)]),
            Source::Windows(_, width) => (format!("items.count - {}", width - 1), (0..width).map(item).collect()),
            Source::Numbered(_) => ("items.count".to_owned(), vec!["index".to_owned(), item(0)]),
            Source::Lines(lines) => {
                let lists = self.cell_lists(lines);
                (
                    format!("COUNT({lists})"),
                    vec![if locals[0].1 { format!("pick({}, {lists}[index])", self.flat()) } else { String::new() }],
                )
            }
        };
        if let Source::Windows(sequence, _) | Source::Numbered(sequence) = it.source {
            body.push(C.local(&("items".to_owned(), true), &self.sequence(sequence)));
        }
        let read_locals = locals.iter().zip(items).filter(|((_, is_read), _)| *is_read);
        let mut steps: Vec<String> = read_locals.map(|((local, _), item)| C.local(local, &item)).collect();
        steps.push(
            filter.map_or(String::new(), |test| format!("if ({test}) "))
                + &match it.operation {
                    Binary::Min => format!("result = fmin(result, {value});"),
                    Binary::Max => format!("result = fmax(result, {value});"),
                    _ => format!("result += {value};"),
                },
        );
        body.push(C.counting("index", &end, &steps));
        let in_scope = self.others.iter().chain(&self.slots);
        let parameters: Vec<Local> = in_scope.filter(|(name, _)| self.read.contains(name)).cloned().collect();
        let name = self.names.function(&format!("{} loop", self.label));
        let result = if it.operation == Binary::Add { "result" } else { "isnan(result) ? 0 : result" };
        self.functions.push(C.function(&name, &parameters, body, result));
        format!("{name}({})", parameters.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>().join(", "))
    }
}
