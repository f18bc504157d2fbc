//! How each language declares things.

use std::str::FromStr;

use Language::{C, JavaScript, Python, Rust};
use tune2048_heuristic::UnknownName;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Python,
    JavaScript,
    C,
    Rust,
}

/// A variable's name, and whether it holds a sequence of tiles rather than a number.
pub(crate) type Local = (String, bool);

pub(crate) enum Constant<'a> {
    Number(f64),
    Count(usize),
    Flag(bool),
    /// With so many on each line.
    Numbers(&'a [f64], usize),
    CellLists(&'a [Vec<u8>]),
    /// The names of functions that value a board.
    Functions(&'a [String]),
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
        format!("{} {text}", if self == Python { "#" } else { "//" }).trim_end().to_owned()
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
        let cell_list = |cells: &Vec<u8>| {
            let listed = format!("{open}{}{close}", cells.iter().map(u8::to_string).collect::<Vec<_>>().join(", "));
            if self == C { format!("{{{}, {listed}}}", cells.len()) } else { listed }
        };
        let (value, [in_c, in_rust]) = match *constant {
            Constant::Number(number) => (self.number(number), ["double", "f64"]),
            Constant::Count(count) if self == C => return format!("enum {{ {name} = {count} }};"),
            Constant::Count(count) => (count.to_string(), ["int", "usize"]),
            Constant::Flag(flag) if self == Python => (if flag { "True" } else { "False" }.to_owned(), ["", ""]),
            Constant::Flag(flag) => (flag.to_string(), ["bool", "bool"]),
            Constant::Numbers(numbers, across) => {
                let row = |row: &[f64]| row.iter().map(|&number| self.number(number)).collect::<Vec<_>>().join(", ");
                (list(numbers.chunks(across.max(1)).map(row).collect()), ["double", "&[f64]"])
            }
            Constant::Functions(names) if self == C => {
                return format!("static double (*const {name}[])(Tiles) = {{{}}};", names.join(", "));
            }
            Constant::Functions(names) => (list(vec![names.join(", ")]), ["", "&[fn(&[f64]) -> f64]"]),
            Constant::CellLists(lists) => {
                let across = (16 / lists.first().map_or(1, Vec::len)).clamp(1, 4);
                let row = |row: &[Vec<u8>]| row.iter().map(cell_list).collect::<Vec<_>>().join(", ");
                (list(lists.chunks(across).map(row).collect()), ["Cells", "&[&[usize]]"])
            }
        };
        match self {
            Python => format!("{name} = {value}"),
            JavaScript => format!("const {name} = {value};"),
            C => format!("static const {in_c} {name}{} = {value};", if in_rust.starts_with('&') { "[]" } else { "" }),
            Rust => format!("const {name}: {in_rust} = {value};"),
        }
    }

    /// A function that gives a number.
    pub(crate) fn function(self, name: &str, parameters: &[Local], mut body: Vec<String>, result: &str) -> String {
        let parameter = |(name, is_sequence): &Local| match self {
            Python | JavaScript => name.clone(),
            C => format!("{} {name}", if *is_sequence { "Tiles" } else { "double" }),
            Rust => format!("{name}: {}", if *is_sequence { "&[f64]" } else { "f64" }),
        };
        let parameters = parameters.iter().map(parameter).collect::<Vec<_>>().join(", ");
        body.push(if self == Rust { result.to_owned() } else { self.statement(&format!("return {result}")) });
        let head = match self {
            Python => format!("def {name}({parameters})"),
            JavaScript => format!("function {name}({parameters})"),
            C => format!("static double {name}({parameters})"),
            Rust => format!("fn {name}({parameters}) -> f64"),
        };
        self.block(&head, &body)
    }

    pub(crate) fn statement(self, text: &str) -> String {
        format!("{text}{}", if self == Python { "" } else { ";" })
    }

    pub(crate) fn local(self, (name, is_sequence): &Local, value: &str) -> String {
        let keyword =
            ["", "const ", if *is_sequence { "const Tiles " } else { "const double " }, "let "][self as usize];
        self.statement(&format!("{keyword}{name} = {value}"))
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

    /// One tile of a sequence.
    pub(crate) fn item(self, sequence: &str, index: &str) -> String {
        format!("{sequence}{}[{index}]", if self == C { ".at" } else { "" })
    }

    /// A sequence as a function's argument.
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
