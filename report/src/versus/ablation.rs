//! The results of `ablate`.

use tune2048_text::format;
use tune2048_tuner::Objective;
use tune2048_tuner::ablate::Losses;
use tune2048_tuner::stats::Verdict;

use super::pairs::{advised, difference, p_value};
use super::{Results, Section, conditions, search_words};
use crate::objective;
use crate::summary::capped_warning;
use crate::table::{Cell, Table};

/// What a verdict says of a term.
pub fn verdict(with_against_without: Verdict) -> &'static str {
    match with_against_without {
        Verdict::Better => "helps",
        Verdict::Worse => "hurts",
        Verdict::Undecided => "undecided",
    }
}

/// The words and the table for the player called `name`.
pub fn results(name: &str, losses: &Losses) -> Results {
    let (by, title) = (losses.objective, objective::title(losses.objective));
    let whole = objective::estimate(by, &losses.whole);
    let without = if by == Objective::Mean { "Score without it".to_owned() } else { format!("{title} without it") };
    let mut table = Table::new(["Term", &without, "Loss", "Share", "p-value", "Verdict"]);
    for removal in &losses.terms {
        let verdict = verdict(removal.loss.verdict);
        table.row([
            Cell::text(&removal.term),
            objective::cell(by, objective::estimate(by, &removal.without)),
            objective::cell(by, difference(&removal.loss)),
            if whole.value > 0.0 { Cell::percent(removal.loss.difference / whole.value) } else { Cell::empty() },
            p_value(removal.loss.p_value),
            Cell::text(verdict).shown_as(advised(verdict, &removal.loss)),
        ]);
    }
    let note = match losses.terms.len() {
        1 => "Without its only term, a player values all boards alike but for its loss rule.".to_owned(),
        count => format!("The losses' 95% intervals and p-values are corrected for {count} terms."),
    };
    let played =
        format!("{name}, whole and without each term: {} each", format::counted(losses.whole.moments.count(), "game"));
    let figure = if by == Objective::Mean { whole.or_no_interval() } else { objective::cell(by, whole).shown };
    let summaries = [&losses.whole].into_iter().chain(losses.terms.iter().map(|removal| &removal.without));
    Results {
        title: format!("Ablation of {name}"),
        conditions: conditions::sentence(played, search_words(&losses.search), &losses.rules, losses.seed),
        headlines: vec![format!("With every term, the {} is {figure}.", title.to_lowercase())],
        warnings: summaries.filter_map(|summary| capped_warning(name, summary)).take(1).collect(),
        sections: vec![Section::new("Terms", table.clone(), note)],
        exports: vec![("terms", table)],
    }
}
