//! Names from users' files, as parts of files and of their names.

use std::collections::HashSet;

use tune2048_text::escape::visible;

pub fn markdown(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for c in visible(text).chars() {
        if r"\`*_[]<>|~&$:@".contains(c) {
            out.push('\\');
        }
        out.push(c);
    }
    out
}

/// Returns `name`, or else the first of `name-2`, `name-3`, ... that is not taken, and takes it.
pub fn unique(name: &str, taken: &mut HashSet<String>) -> String {
    let (mut candidate, mut copy) = (name.to_owned(), 1);
    while !taken.insert(candidate.clone()) {
        copy += 1;
        candidate = format!("{name}-{copy}");
    }
    candidate
}

/// What to show for each player, given as its name and its title: the title, unless that could mean another player too.
pub fn shown(players: &[[&str; 2]]) -> Vec<String> {
    let is_clear = |title: &str| players.iter().filter(|other| other.contains(&title)).count() == 1;
    players.iter().map(|&[name, title]| if is_clear(title) { title } else { name }.to_owned()).collect()
}
