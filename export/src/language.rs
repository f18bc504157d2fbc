//! How each language declares things.

use std::str::FromStr;

use Language::{C, JavaScript, Python, Rust};
use tune2048_formula::Kind;
use tune2048_heuristic::UnknownName;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Python,
    JavaScript,
    C,
    Rust,
}

/// A variable's name, and what it holds.
pub(crate) type Local = (String, Kind);

const TYPES_IN_C: [&str; 3] = ["double", "Tiles", "Lists"];

pub(crate) enum Constant<'a> {
    Number(f64),
    Count(usize),
    /// Plain ASCII, with no quote or backslash.
    Text(&'a str),
    /// With so many on each line.
    Numbers(&'a [f64], usize),
    CellLists(&'a [Vec<u8>]),
    /// These two have the types of a formula's own lists.
    List(&'a [f64]),
    Table(&'a [Vec<f64>]),
}

impl FromStr for Language {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        let is_meant = |it: &Self| [it.name(), it.extension()].iter().any(|name| name.eq_ignore_ascii_case(text));
        let found = Self::ALL.into_iter().find(is_meant).or(text.eq_ignore_ascii_case("js").then_some(JavaScript));
        found.ok_or_else(|| UnknownName::new("language", text, Self::ALL.map(Self::name)))
    }
}

impl Language {
    pub const ALL: [Self; 4] = [Python, JavaScript, C, Rust];

    pub fn name(self) -> &'static str {
        ["python", "javascript", "c", "rust"][self as usize]
    }

    pub fn extension(self) -> &'static str {
        ["py", "mjs", "c", "rs"][self as usize]
    }

    pub(crate) fn comment(self, text: &str) -> String {
        let line = |line: &str| format!("{} {line}", if self == Python { "#" } else { "//" }).trim_end().to_owned();
        text.lines().map(line).collect::<Vec<_>>().join("\n")
    }

    /// A paragraph of constants under a comment.
    pub(crate) fn constants(self, heading: &str, constants: &[(&str, Constant)]) -> String {
        let lines = constants.iter().map(|(name, constant)| self.constant(name, constant));
        [self.comment(heading)].into_iter().chain(lines).collect::<Vec<_>>().join("\n")
    }

    pub(crate) fn number(self, number: f64) -> String {
        let infinity = ["math.inf", "Infinity", "INFINITY", "f64::INFINITY"][self as usize];
        match format!("{number:?}") {
            text if number.is_infinite() => text.replace("inf", infinity),
            text if matches!(self, Python | JavaScript) => text.trim_end_matches(".0").to_owned(),
            text => text,
        }
    }

    /// A function's or a variable's name, which is given in snake case.
    pub(crate) fn identifier(self, name: &str) -> String {
        let capital = |word: &str| word.split_at_checked(1).map(|(first, rest)| first.to_uppercase() + rest);
        match name.split_once('_').filter(|_| self == JavaScript) {
            Some((first, rest)) => first.to_owned() + &rest.split('_').filter_map(capital).collect::<String>(),
            None => name.to_owned(),
        }
    }

    pub(crate) fn constant(self, name: &str, constant: &Constant) -> String {
        let [open, close] = [["[", "]"], ["[", "]"], ["{", "}"], ["&[", "]"]][self as usize];
        let list = |rows: Vec<String>| match &rows[..] {
            [] | [_] => format!("{open}{}{close}", rows.concat()),
            _ => format!(
                "{open}\n{}{close}",
                self.indented(&rows.iter().map(|row| format!("{row},")).collect::<Vec<_>>())
            ),
        };
        let counted = |count: usize, listed: String| if self == C { format!("{{{count}, {listed}}}") } else { listed };
        let inline = |items: Vec<String>| counted(items.len(), format!("{open}{}{close}", items.join(", ")));
        let cell_list = |cells: &Vec<u8>| inline(cells.iter().map(u8::to_string).collect());
        let number_list = |numbers: &[f64]| inline(numbers.iter().map(|&number| self.number(number)).collect());
        let (value, [in_c, in_rust]) = match *constant {
            Constant::Number(number) => (self.number(number), ["double", "f64"]),
            Constant::Count(count) if self == C => return format!("enum {{ {name} = {count} }};"),
            Constant::Count(count) => (count.to_string(), ["int", "usize"]),
            Constant::Text(text) => (format!("\"{text}\""), ["char", "&str"]),
            Constant::Numbers(numbers, across) => {
                let row = |row: &[f64]| row.iter().map(|&number| self.number(number)).collect::<Vec<_>>().join(", ");
                (list(numbers.chunks(across.max(1)).map(row).collect()), ["double", "&[f64]"])
            }
            Constant::List(numbers) => (number_list(numbers), ["Tiles", "&[f64]"]),
            Constant::Table(rows) => {
                (counted(rows.len(), list(rows.iter().map(|row| number_list(row)).collect())), ["Lists", "&[&[f64]]"])
            }
            Constant::CellLists(lists) => {
                let across = (16 / lists.first().map_or(1, Vec::len)).clamp(1, 4);
                let row = |row: &[Vec<u8>]| row.iter().map(cell_list).collect::<Vec<_>>().join(", ");
                (list(lists.chunks(across).map(row).collect()), ["Cells", "&[&[usize]]"])
            }
        };
        match self {
            Python => format!("{name} = {value}"),
            JavaScript => format!("const {name} = {value};"),
            C if matches!(constant, Constant::Numbers(..) | Constant::CellLists(_) | Constant::Text(_)) => {
                format!("static const {in_c} {name}[] = {value};")
            }
            C => format!("static const {in_c} {name} = {value};"),
            // A caller hands it to `move_values`.
            Rust if name == "DEPTH" => format!("pub const {name}: {in_rust} = {value};"),
            Rust => format!("const {name}: {in_rust} = {value};"),
        }
    }

    /// A function that gives a number.
    pub(crate) fn function(self, name: &str, parameters: &[Local], body: Vec<String>, result: &str) -> String {
        self.function_of_kind(Kind::Number, name, (&[], parameters), body, result)
    }

    /// The same, with `counters` before its other parameters.
    pub(crate) fn function_of_place(
        self,
        name: &str,
        counters: &[&str],
        parameters: &[Local],
        body: Vec<String>,
        result: &str,
    ) -> String {
        self.function_of_kind(Kind::Number, name, (counters, parameters), body, result)
    }

    pub(crate) fn function_of_kind(
        self,
        kind: Kind,
        name: &str,
        (counters, parameters): (&[&str], &[Local]),
        mut body: Vec<String>,
        result: &str,
    ) -> String {
        let parameter = |(name, kind): &Local| match self {
            Python | JavaScript => name.clone(),
            C => format!("{} {name}", TYPES_IN_C[*kind as usize]),
            Rust => format!("{name}: {}", ["f64", "&[f64]", "&[impl AsRef<[f64]>]"][*kind as usize]),
        };
        let counter = |name: &&str| match self {
            Python | JavaScript => (*name).to_owned(),
            C => format!("int {name}"),
            Rust => format!("{name}: usize"),
        };
        let parameters =
            counters.iter().map(counter).chain(parameters.iter().map(parameter)).collect::<Vec<_>>().join(", ");
        body.push(if self == Rust { result.to_owned() } else { self.statement(&format!("return {result}")) });
        let head = match self {
            Python => format!("def {name}({parameters})"),
            JavaScript => format!("function {name}({parameters})"),
            C if parameters.is_empty() => format!("static {} {name}(void)", TYPES_IN_C[kind as usize]),
            C => format!("static {} {name}({parameters})", TYPES_IN_C[kind as usize]),
            Rust => format!("fn {name}({parameters}) -> {}", if kind == Kind::Number { "f64" } else { "Vec<f64>" }),
        };
        self.block(&head, &body)
    }

    pub(crate) fn statement(self, text: &str) -> String {
        format!("{text}{}", if self == Python { "" } else { ";" })
    }

    pub(crate) fn local(self, (name, kind): &Local, value: &str) -> String {
        self.statement(&match self {
            Python => format!("{name} = {value}"),
            JavaScript => format!("const {name} = {value}"),
            C => format!("const {} {name} = {value}", TYPES_IN_C[*kind as usize]),
            Rust => format!("let {name}{} = {value}", if *kind == Kind::List { ": &[f64]" } else { "" }),
        })
    }

    /// Declares a number that will change.
    pub(crate) fn mutable(self, name: &str, value: &str) -> String {
        self.statement(&format!("{}{name} = {value}", ["", "let ", "double ", "let mut "][self as usize]))
    }

    /// A loop in which `counter` runs from 0 to below `end`.
    pub(crate) fn counting(self, counter: &str, end: &str, body: &[String]) -> String {
        let head = match self {
            Python => format!("for {counter} in range({end})"),
            JavaScript => format!("for (let {counter} = 0; {counter} < {end}; {counter}++)"),
            C => format!("for (int {counter} = 0; {counter} < {end}; {counter}++)"),
            Rust => format!("for {counter} in 0..{end}"),
        };
        self.block(&head, body)
    }

    pub(crate) fn when(self, test: &str, body: &[String]) -> String {
        self.block(&if matches!(self, C | JavaScript) { format!("if ({test})") } else { format!("if {test}") }, body)
    }

    pub(crate) fn choice(self, test: &str, yes: &str, no: &str) -> String {
        match self {
            Python => format!("{yes} if {test} else {no}"),
            Rust => format!("if {test} {{ {yes} }} else {{ {no} }}"),
            JavaScript | C => format!("{test} ? {yes} : {no}"),
        }
    }

    pub(crate) fn equals(self) -> &'static str {
        if self == JavaScript { "===" } else { "==" }
    }

    /// A counter as a number of a formula.
    pub(crate) fn as_number(self, counter: &str) -> String {
        format!("{counter}{}", if self == Rust { " as f64" } else { "" })
    }

    /// The items of a list or a table, as a counter.
    pub(crate) fn count(self, list: &str) -> String {
        match self {
            Python => format!("len({list})"),
            JavaScript => format!("{list}.length"),
            C => format!("{list}.count"),
            Rust => format!("{list}.len()"),
        }
    }

    /// One item of a list or a table.
    pub(crate) fn item(self, sequence: &str, index: &str) -> String {
        format!("{sequence}{}[{index}]", if self == C { ".at" } else { "" })
    }

    /// A list or a table as a function's argument.
    pub(crate) fn argument(self, sequence: &str) -> String {
        format!("{}{sequence}", if self == Rust { "&" } else { "" })
    }

    fn block(self, head: &str, body: &[String]) -> String {
        let body = self.indented(body);
        if self == Python { format!("{head}:\n{}", body.trim_end()) } else { format!("{head} {{\n{body}}}") }
    }

    fn indented(self, statements: &[String]) -> String {
        let indent = if self == JavaScript { "  " } else { "    " };
        statements.iter().flat_map(|statement| statement.lines()).map(|line| format!("{indent}{line}\n")).collect()
    }
}
