//! Translates loops. Python has them as they are written, and in the other languages each is a statement or a function.

use tune2048_formula::{Fold, Kind, List, Loop, Source, Value};

use super::{Level, MAX, MIN, Translator};
use crate::Language::{C, JavaScript, Python, Rust};
use crate::language::Local;
use crate::template::words;

impl Translator<'_> {
    /// The fold of a loop's numbers, or with none their list. Outside Python, `all` and `any` give 0 or 1.
    pub(super) fn looped(&mut self, fold: Option<Fold>, looped: &Loop) -> String {
        if self.language == Python {
            self.comprehension_in_python(fold, looped)
        } else if self.statements.is_some() && !matches!(fold, Some(Fold::All | Fold::Any)) {
            self.inline_loop(fold, looped)
        } else {
            self.loop_function(fold, looped)
        }
    }

    fn comprehension_in_python(&mut self, fold: Option<Fold>, looped: &Loop) -> String {
        let (first_slot, mut clauses) = (self.slots.len(), String::new());
        for clause in &looped.clauses {
            let source = match &clause.source {
                Source::Each(value) => self.value(value),
                Source::Numbered(value) => format!("enumerate({})", self.value(value)),
                Source::Windows(list, width) => format!("{}({})", ["pairs", "triples"][width - 2], self.list(list)),
                Source::Zipped(one, other) => format!("zip({}, {})", self.list(one), self.list(other)),
                Source::Unpacked(table) => self.table(table),
            };
            let names: Vec<String> = self.bind(&clause.names).into_iter().map(|(name, _)| name).collect();
            clauses += &format!(" for {} in {source}", names.join(", "));
            clauses.extend(clause.filter.iter().map(|filter| format!(" if {}", self.condition(filter, Level::Or))));
        }
        let inner = self.number(&looped.value, Level::If) + &clauses;
        self.unbind(first_slot);
        match fold {
            None => format!("[{inner}]"),
            Some(Fold::Sum) => format!("sum({inner})"),
            Some(Fold::Min) => format!("min(({inner}), default=0)"),
            Some(Fold::Max) => format!("max(({inner}), default=0)"),
            Some(Fold::All) => format!("all({inner})"),
            Some(Fold::Any) => format!("any({inner})"),
        }
    }

    fn inline_loop(&mut self, fold: Option<Fold>, looped: &Loop) -> String {
        self.inline_loops += 1;
        let word = match fold {
            None => "list",
            Some(Fold::Min) => "least",
            Some(Fold::Max) => "most",
            _ => "sum",
        };
        let name = if self.inline_loops == 1 { word.to_owned() } else { format!("{word}{}", self.inline_loops) };
        let (mut statements, result) = self.loop_statements(fold, looped, &name);
        statements.extend((result != name).then(|| format!("{name} = {result};")));
        self.statements.iter_mut().for_each(|before| before.append(&mut statements));
        name
    }

    fn loop_function(&mut self, fold: Option<Fold>, looped: &Loop) -> String {
        let read_outside = std::mem::take(&mut self.read);
        let (body, result) = self.loop_statements(fold, looped, "result");
        let (name, parameters) = (self.names.function(&format!("{} loop", self.label)), self.captured());
        let kind = if fold.is_some() { Kind::Number } else { Kind::List };
        self.functions.push(self.language.function_of_kind(kind, &name, (&[], &parameters), body, &result));
        self.read.extend(read_outside);
        format!("{name}({})", self.arguments(&parameters).join(", "))
    }

    /// The statements that gather a loop's numbers in the variable `name`, and the code of its result.
    fn loop_statements(&mut self, fold: Option<Fold>, looped: &Loop, name: &str) -> (Vec<String>, String) {
        let language = self.language;
        let starting = |number| vec![language.mutable(name, &language.number(number))];
        let is_own_tiles = |source: &Source| matches!(source, Source::Each(Value::List(List::Slot(0) | List::Cells)));
        let has_items = looped.clauses.iter().all(|clause| clause.filter.is_none() && is_own_tiles(&clause.source));
        let unless_infinite = |number| {
            if has_items {
                return name.to_owned();
            }
            let test = format!("{name} {} {}", language.equals(), language.number(number));
            language.choice(&test, &language.number(0.0), name)
        };
        let (mut statements, result) = match fold {
            None => {
                let empty = ["", "const NAME = [];", "Tiles NAME = {0, {0}};", "let mut NAME = Vec::new();"];
                (vec![empty[language as usize].replace("NAME", name)], name.to_owned())
            }
            Some(Fold::Sum) => (starting(0.0), name.to_owned()),
            Some(Fold::Min) => (starting(f64::INFINITY), unless_infinite(f64::INFINITY)),
            Some(Fold::Max) => (starting(f64::NEG_INFINITY), unless_infinite(f64::NEG_INFINITY)),
            Some(fold) => (Vec::new(), language.number(f64::from(fold == Fold::All))),
        };
        statements.extend(self.as_expression(|it| it.turns((fold, name), 0, looped)));
        (statements, result)
    }

    /// The statements of the loops from the clause `number` on.
    fn turns(&mut self, gathered: (Option<Fold>, &str), number: usize, looped: &Loop) -> Vec<String> {
        let Some(clause) = looped.clauses.get(number) else { return vec![self.gather(gathered, looped)] };
        let (language, first_slot, mut statements) = (self.language, self.slots.len(), Vec::new());
        let counter = ["i", "j", "k"].get(number).map_or(format!("i{number}"), |&letter| letter.to_owned());
        let source = match &clause.source {
            Source::Each(value) | Source::Numbered(value) => value.clone(),
            Source::Windows(list, _) | Source::Zipped(list, _) => Value::List(list.clone()),
            Source::Unpacked(table) => Value::Table(table.clone()),
        };
        let items = self.named(&source, &mut statements);
        let item = |step: usize| {
            language.item(&items, &if step == 0 { counter.clone() } else { format!("{counter} + {step}") })
        };
        let mut end = language.count(&items);
        let values = match &clause.source {
            Source::Each(_) => vec![item(0)],
            Source::Numbered(_) => vec![language.as_number(&counter), item(0)],
            Source::Windows(_, width) => {
                end += &if language == Rust {
                    format!(".saturating_sub({})", width - 1)
                } else {
                    format!(" - {}", width - 1)
                };
                (0..*width).map(item).collect()
            }
            Source::Zipped(_, other) => {
                let others = self.named(&Value::List(other.clone()), &mut statements);
                let least = ["", "Math.min", "lesser", "usize::min"][language as usize];
                end = format!("{least}({end}, {})", language.count(&others));
                vec![item(0), language.item(&others, &counter)]
            }
            Source::Unpacked(_) => {
                let list = if language == Rust { format!("AsRef::<[f64]>::as_ref(&{})", item(0)) } else { item(0) };
                (0..clause.names.len()).map(|it| language.item(&list, &it.to_string())).collect()
            }
        };
        let locals = self.bind(&clause.names);
        let filter = clause.filter.as_ref().map(|filter| self.condition(filter, Level::If));
        let inner = self.turns(gathered, number + 1, looped);
        let declare = |(local, value): (&Local, String)| match local {
            (_, Kind::List) if language == Rust => language.local(local, &format!("{value}.as_ref()")),
            _ => language.local(local, &value),
        };
        let mut steps: Vec<String> =
            locals.iter().zip(values).filter(|(it, _)| self.read.contains(&it.0)).map(declare).collect();
        self.unbind(first_slot);
        steps.extend(filter.map_or(inner.clone(), |filter| vec![language.when(&filter, &inner)]));
        statements.push(language.counting(&counter, &end, &steps));
        statements
    }

    /// A variable that holds a list or a table. A new one is declared in `statements`.
    fn named(&mut self, sequence: &Value, statements: &mut Vec<String>) -> String {
        let code = self.value(sequence);
        let bare = code.trim_start_matches('&');
        if words(bare).count() == 1 {
            return bare.to_owned();
        }
        self.named_sequences += 1;
        let name =
            if self.named_sequences == 1 { "items".to_owned() } else { format!("items{}", self.named_sequences) };
        statements.push(self.language.local(&(name.clone(), sequence.kind()), &code));
        name
    }

    fn gather(&mut self, (fold, name): (Option<Fold>, &str), Loop { value, .. }: &Loop) -> String {
        let language = self.language;
        if let Some(fold @ (Fold::All | Fold::Any)) = fold {
            let test = if fold == Fold::All {
                format!("!{}", self.condition(value, Level::Atom))
            } else {
                self.condition(value, Level::If)
            };
            return language.when(&test, &[format!("return {};", language.number(f64::from(fold == Fold::Any)))]);
        }
        let value = self.number(value, Level::If);
        let extreme = |names: [&str; 4]| format!("{name} = {}({name}, {value});", names[language as usize]);
        match (fold, language) {
            (None, C) => format!("{name}.at[{name}.count++] = {value};"),
            (None, JavaScript | Rust | Python) => format!("{name}.push({value});"),
            (Some(Fold::Min), _) => extreme(MIN),
            (Some(Fold::Max), _) => extreme(MAX),
            _ => format!("{name} += {value};"),
        }
    }
}
