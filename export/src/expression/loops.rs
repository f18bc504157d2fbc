//! Translates loops. Python has them as they are written, and the other languages get a function for each.

use tune2048_formula::{Clause, Fold, Kind, Loop, Source, Value};

use super::{Level, Translator};
use crate::Language::{C, JavaScript, Python, Rust};
use crate::language::Local;

impl Translator<'_> {
    /// The fold of a loop's numbers, or with none their list. Outside Python, `all` and `any` give 0 or 1.
    pub(super) fn looped(&mut self, fold: Option<Fold>, looped: &Loop) -> String {
        if self.language == Python {
            self.comprehension_in_python(fold, looped)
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

    fn loop_function(&mut self, fold: Option<Fold>, looped: &Loop) -> String {
        let (language, read_outside) = (self.language, std::mem::take(&mut self.read));
        let starting = |number| vec![language.mutable("result", &language.number(number))];
        let unless_infinite = |number| {
            let (test, zero) =
                (format!("result {} {}", language.equals(), language.number(number)), language.number(0.0));
            language.choice(&test, &zero, "result")
        };
        let (mut body, result) = match fold {
            None => {
                let empty = ["", "const result = [];", "Tiles result = {0, {0}};", "let mut result = Vec::new();"];
                (vec![empty[language as usize].to_owned()], "result".to_owned())
            }
            Some(Fold::Sum) => (starting(0.0), "result".to_owned()),
            Some(Fold::Min) => (starting(f64::INFINITY), unless_infinite(f64::INFINITY)),
            Some(Fold::Max) => (starting(f64::NEG_INFINITY), unless_infinite(f64::NEG_INFINITY)),
            Some(fold) => (Vec::new(), language.number(f64::from(fold == Fold::All))),
        };
        body.extend(self.turns(fold, &looped.clauses, looped));
        let (name, parameters) = (self.names.function(&format!("{} loop", self.label)), self.captured());
        let kind = if fold.is_some() { Kind::Number } else { Kind::List };
        self.functions.push(language.function_of_kind(kind, &name, &parameters, body, &result));
        self.read.extend(read_outside);
        format!("{name}({})", self.arguments(&parameters).join(", "))
    }

    /// The statements of the loops of these clauses.
    fn turns(&mut self, fold: Option<Fold>, clauses: &[Clause], looped: &Loop) -> Vec<String> {
        let Some((clause, inner)) = clauses.split_first() else { return vec![self.gather(fold, looped)] };
        let (language, first_slot) = (self.language, self.slots.len());
        let [items, others, counter] = ["items", "others", "i"].map(|name| format!("{name}{first_slot}"));
        let item = |step: usize| {
            language.item(&items, &if step == 0 { counter.clone() } else { format!("{counter} + {step}") })
        };
        let (mut end, mut statements) = (language.count(&items), Vec::new());
        let (source, values) = match &clause.source {
            Source::Each(value) => (value.clone(), vec![item(0)]),
            Source::Numbered(value) => (value.clone(), vec![language.as_number(&counter), item(0)]),
            Source::Windows(list, width) => {
                end = if language == Rust {
                    format!("{end}.saturating_sub({})", width - 1)
                } else {
                    format!("{end} - {}", width - 1)
                };
                (Value::List(list.clone()), (0..*width).map(item).collect())
            }
            Source::Zipped(one, other) => {
                statements.push(language.local(&(others.clone(), Kind::List), &self.list(other)));
                end = format!(
                    "{}({end}, {})",
                    ["", "Math.min", "fmin", "usize::min"][language as usize],
                    language.count(&others)
                );
                (Value::List(one.clone()), vec![item(0), language.item(&others, &counter)])
            }
            Source::Unpacked(table) => {
                let list = if language == Rust { format!("AsRef::<[f64]>::as_ref(&{})", item(0)) } else { item(0) };
                (
                    Value::Table(table.clone()),
                    (0..clause.names.len()).map(|it| language.item(&list, &it.to_string())).collect(),
                )
            }
        };
        statements.insert(0, language.local(&(items.clone(), source.kind()), &self.value(&source)));
        let locals = self.bind(&clause.names);
        let filter = clause.filter.as_ref().map(|filter| self.condition(filter, Level::If));
        let inner = self.turns(fold, inner, looped);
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

    fn gather(&mut self, fold: Option<Fold>, Loop { value, .. }: &Loop) -> String {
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
        let extreme =
            |name| format!("result = {}{name}(result, {value});", ["", "Math.", "f", "f64::"][language as usize]);
        match (fold, language) {
            (None, C) => format!("result.at[result.count++] = {value};"),
            (None, JavaScript | Rust | Python) => format!("result.push({value});"),
            (Some(Fold::Min), _) => extreme("min"),
            (Some(Fold::Max), _) => extreme("max"),
            _ => format!("result += {value};"),
        }
    }
}
