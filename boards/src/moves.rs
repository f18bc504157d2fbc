//! Finds the move that a piece of a log names, behind any label.

use tune2048_game::Direction;

use crate::pattern::pattern;

/// A name, as a word or as a constant such as `KEY_UP` and `Move.UP`, or a letter, or an arrow.
pub(crate) const MOVE: &str = r"(?:\b(?:arrow|(?:key|move|swipe|dir|action)_?|v?k_|arrow_|[a-z]+(?:\.|::))?(?:left|right|up|down|front|back)(?:_?arrow)?\b|\b[lrudwas]\b|\baxis[4-8][+-]|[←→↑↓])";
/// The key and the column under which `analyze` writes its own advice.
pub(crate) const OWN_ADVICE: &str = "best";
/// A label is looked for in so many bytes before its move.
const LONGEST_LABEL: usize = 80;

pattern!(ANY_MOVE = &format!("(?i){MOVE}"));
pattern!(LABEL = r#"([^,;|:="{}\[\]]*)"?\s*(?:[:=?>]|[-=]>|→)[\s"'(\[<*]*$"#);
pattern!(
    /// A label that needs no colon.
    VERB = r#"(?i)[^,;|:="{}\[\]]*\b(?:mov(?:e[sd]?|ing)|play(?:s|ed|ing)?|cho(?:se|sen|oses?|osing|ice)|(?:pick|select|press|shift|push|tilt)\w*|go|goes|going|went|swip\w+|slid\w*|action|direction|key|turn|step)\b[\d ,#]*(?: (?:to|the|all|tiles))*[ "'(\[<*]*$"#
);
pattern!(
    /// What may stand before a move that has no label: nothing but numbers, or the columns before its own.
    NO_LABEL = r#"(?i)^[^a-z#/=]*(?:=>[^a-z#/=]*)?$|[,;|\t][ "']*$"#
);
pattern!(
    /// What may follow a move. Other words make it part of a sentence.
    END = r#"^["'*]*(?:[.!\s]*$|\s*(?:[,;|()\[\]{}>\t]|[-=]>|→|[-+]? ?\d|[\w ]+[:=]))"#
);
pattern!(IS_KEY = r#"^["']?\s*(?::|=[^>])"#);
pattern!(
    /// Such as `3 moves left`, `top left`, `0.2 s` and the end of `a, b, c, d`.
    OTHER_SENSE = r"(?i)(?:\b(?:(?:\d+|no|more|legal|empty|free) (?:move|cell|tile)s?|time|seconds|top|bottom|upper|lower|giving|gave)[ -]\w+|\d\.\d+ s|\bc\W+d)$"
);
pattern!(SEQUENCE = r"(?i)\bmoves *[:=] *(?:[lrud]{2,}|[wasd]{2,})\s*$");
pattern!(THEN_B = r"(?i)^\W+b\b");
pattern!(
    NOT_PLAYED =
        r"(?i)\b(?:(?:il)?legal|(?:in)?valid|available|possible|can't|cannot|not|no [a-z]+|per)\b|\bcorner\W*$"
);
pattern!(EARLIER = r"(?i)\b(?:last|prev|previous)(?:\b|move|action)");
pattern!(ADVISED = r"(?i)\b(?:best|suggest|recommend|hint)");
pattern!(MOVE_KEY = r"(?i)(?:^|[^/\w]|best|last)(move|played|action|direction|dir|choice)\W*$");
pattern!(NAMES_A_THING = r"(?i)\b(?:bot|player|agent|model|name|id|game|board|team|group|run)\W*$");
pattern!(
    /// The value of a key for a move, whatever it is.
    KEYED = r#"(?i)(?:move|played|action|direction|dir|choice)["']? *[:=] *["']?(\d+(?:,\d{3})+|[^\s"',;|()\[\]{}]+)"#
);
pattern!(
    /// Directions of the compass and of other languages. They are refused wherever they stand.
    FOREIGN = r"(?i)\b(?:north|south|east|west|links|rechts|oben|unten|hoch|runter|gauche|droite|haut|bas|izquierda|derecha|arriba|abajo|esquerda|direita|cima|baixo|sinistra|destra)\b"
);
pattern!(
    /// A label with one word as its value.
    LABELLED_WORD = r#"([^,;|:="{}\[\]]+)(?:[:=]|[-=]>) *([^\x00-@\[-`{-\x7f]+)[.!]? *(?:$|[,;|(\t]|\w+ *[:=])"#
);
pattern!(STATUS = r"(?i)\b(?:status|state|result|outcome|over|won|mode|level|title|note|info|debug|warning|error)\W*$");

/// A move as it is written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    Named(Direction),
    /// In lower case. `d` means what the log's other letters say.
    Letter(char),
    /// The number of a turn, or of a direction.
    Number(u64),
    Unknown(String),
}

/// What its label says of a move. Of several moves for one board, the last in this order counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    /// A number that may count the turns.
    Counter,
    /// An unknown word behind an unknown label, in a log that may name its moves so.
    Doubtful,
    /// It led to the board.
    Earlier,
    Advised,
    /// It stands where a move does, and names none.
    Unclear,
    /// Behind any label, or none.
    Given,
    UnderMoveKey,
    Played,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Mention {
    pub written: Move,
    pub role: Role,
}

impl Mention {
    /// Whether it is a direction's name or letter.
    pub fn is_direction(&self) -> bool {
        matches!(self.written, Move::Named(_) | Move::Letter(_))
    }

    fn unclear(text: &str) -> Self {
        Self { written: Move::Unknown(text.trim().to_owned()), role: Role::Unclear }
    }
}

impl Move {
    fn of(word: &str) -> Option<Self> {
        pattern!(ONE_MOVE = &format!("(?i)^{MOVE}$"));
        let word = ONE_MOVE.find(word)?.as_str().to_lowercase();
        let stem = word.trim_end_matches("arrow").trim_end_matches('_');
        let by_name = ["left", "right", "up", "down", "front", "back"].into_iter().find(|name| stem.ends_with(name));
        let by_arrow = [("←", "left"), ("→", "right"), ("↑", "up"), ("↓", "down")].into_iter().find(|it| it.0 == word);
        let name = by_name.or(by_arrow.map(|it| it.1)).unwrap_or(&word);
        Direction::named(name).map(Self::Named).or(word.chars().next().map(Self::Letter))
    }
}

pub(crate) fn is_move(word: &str) -> bool {
    Move::of(word).is_some()
}

/// Whether a label is one for moves, such as `action` and `chosen_move`.
pub(crate) fn is_move_key(label: &str) -> bool {
    MOVE_KEY.is_match(&label.replace('_', " "))
}

/// What a value says of the move, behind a label or in a column with that heading.
pub(crate) fn labelled(label: &str, value: &str) -> Option<Mention> {
    let label = label.replace('_', " ");
    let key = MOVE_KEY.captures(&label).map(|key| key[1].to_lowercase());
    let (is_earlier, is_advised) = (EARLIER.is_match(&label), ADVISED.is_match(&label));
    if NOT_PLAYED.is_match(&label) && !(is_advised && key.is_some()) || value == "A" && NAMES_A_THING.is_match(&label) {
        return None;
    }
    let Some(written) = Move::of(value.trim_end_matches(['.', '!'])) else {
        let is_foreign = FOREIGN.find(value).is_some_and(|word| word.len() == value.len());
        let keyed = key.filter(|_| !is_earlier).and_then(|key| not_a_direction(&key, value));
        return keyed.or_else(|| (is_foreign && !NAMES_A_THING.is_match(&label)).then(|| Mention::unclear(value)));
    };
    let role = match key.as_deref() {
        _ if is_earlier => Role::Earlier,
        _ if is_advised => Role::Advised,
        Some("played") => Role::Played,
        Some(_) => Role::UnderMoveKey,
        None => Role::Given,
    };
    Some(Mention { written, role })
}

fn not_a_direction(key: &str, value: &str) -> Option<Mention> {
    pattern!(NO_MOVE = r"(?i)^(?:[-–—.?]*|none|null|nil|nan?|n/a|undefined|start|true|false|-1)$");
    pattern!(AMOUNT = r"^\d[\d,./]*(?:m?s)?$");
    // Spreadsheets and pandas write `2.0`.
    match value.trim_end_matches(".0").parse() {
        Ok(number) if matches!(key, "move" | "played") => {
            Some(Mention { written: Move::Number(number), role: Role::Counter })
        }
        // A folder is no move.
        Err(_) if key == "dir" || AMOUNT.is_match(value) => None,
        _ => (!NO_MOVE.is_match(value)).then(|| Mention::unclear(value)),
    }
}

/// The mention that counts. Two directions of equal standing leave the move unclear.
pub(crate) fn foremost(mentions: impl IntoIterator<Item = Mention>) -> Option<Mention> {
    let mentions = Vec::from_iter(mentions);
    let first = mentions.iter().rev().max_by_key(|it| it.role)?;
    let rival = mentions.iter().find(|it| it.role == first.role && it.written != first.written);
    let text = |it: &Mention| match it.written {
        Move::Named(direction) => direction.to_string(),
        Move::Letter(letter) => letter.to_string(),
        _ => String::new(),
    };
    Some(match rival.filter(|it| it.is_direction()) {
        Some(rival) => Mention::unclear(&format!("{} or {}", text(first), text(rival))),
        None => first.clone(),
    })
}

/// The move that a line between boards names.
pub(crate) fn on_its_own(line: &str) -> Option<Mention> {
    pattern!(
        /// A prompt's `(up, down, left, right)`, and the number in Python's `<Action.LEFT: 3>`.
        NOISE = &format!(r"(?i)\({MOVE}(?:[,/| ]+(?:or )?{MOVE}){{3}}\)|: \d+>")
    );
    let line = &NOISE.replace_all(line, "");
    foremost(mentions(line).into_iter().map(|(_, mention)| mention).chain(doubtful(line)))
}

/// The first word that may be a move, since its label does not say what else it is.
fn doubtful(line: &str) -> Option<Mention> {
    LABELLED_WORD.captures_iter(line).find_map(|found| {
        let (label, word) = (found[1].replace('_', " "), &found[2]);
        let is_known = is_move(word) || [&STATUS, &NAMES_A_THING, &NOT_PLAYED].iter().any(|it| it.is_match(&label));
        Some(Mention { role: Role::Doubtful, ..not_a_direction("", word).filter(|_| !is_known)? })
    })
}

/// The move in the text on both sides of a board.
pub(crate) fn beside(before: &str, after: &str) -> Option<Mention> {
    // In `UP: board` the move is the label, and in `A: board` a name is.
    let leading = before.trim_end().strip_suffix(':').filter(|label| !label.ends_with(['a', 'A', 's', 'S']));
    let (before, after) = (leading.unwrap_or(before), after.trim_start_matches(['"', '\'']));
    let (text, board) = (format!("{before} {after}"), before.len());
    let mut found = mentions(before);
    found.extend(mentions(after).into_iter().map(|(start, mention)| (board + 1 + start, mention)));
    found.sort_by_key(|(start, _)| *start);
    let ([lists, objects], mut depth, mut counted) = (depths(before), [0, 0], 0);
    foremost(found.into_iter().filter_map(|(start, mut mention)| {
        let step = depths(&text[std::mem::replace(&mut counted, start)..start]);
        depth = [depth[0] + step[0], depth[1] + step[1]];
        // An inner object's move gives way to the board's own, and a list holds those of other boards.
        mention.role = if depth[1] > objects { mention.role.min(Role::Advised) } else { mention.role };
        (depth[0] <= lists || objects == 0).then_some(mention)
    }))
}

/// The move of each board, if a list of moves stands beside the list of so many boards.
pub(crate) fn listed(text: &str, boards: usize) -> Option<Vec<Option<Mention>>> {
    pattern!(LIST = r#"(?i)\b(?:moves|actions|directions)["']? *[:=] *\[\s*([^\]\s][^\]]*)\]"#);
    let list = LIST.captures(text)?.get(1)?.as_str();
    let values = list.split(',').map(|value| value.trim().trim_matches(['"', '\'']));
    let moves = Vec::from_iter(values.map(|value| labelled("action", value)));
    // The last board may have no move.
    let fits = moves.len() == boards || moves.len() + 1 == boards;
    Some(if fits { moves } else { vec![Some(Mention::unclear(list))] })
}

/// How many lists and how many objects a text leaves open.
fn depths(text: &str) -> [isize; 2] {
    [('[', ']'), ('{', '}')]
        .map(|(open, close)| text.matches(open).count() as isize - text.matches(close).count() as isize)
}

fn end_of(text: &str) -> &str {
    let starts = text.len().saturating_sub(LONGEST_LABEL)..;
    starts.filter_map(|start| text.get(start..)).next().unwrap_or_default()
}

/// Each move in a text, with its place.
fn mentions(text: &str) -> Vec<(usize, Mention)> {
    let label_of = |before| Some(LABEL.captures(before)?.get(1)?.as_str().trim_matches([' ', '\'']));
    let (mut found, mut latest) = (Vec::new(), None);
    let is_quoted = text.contains('"');
    for word in ANY_MOVE.find_iter(text) {
        let (before, after) = (end_of(&text[..word.start()]), &text[word.end()..]);
        let is_pointer = word.as_str() == "→" && after.trim_start().starts_with(char::is_alphanumeric);
        let is_lettering = word.as_str().eq_ignore_ascii_case("a") && THEN_B.is_match(after);
        if is_pointer || is_lettering || IS_KEY.is_match(after) || OTHER_SENSE.is_match(end_of(&text[..word.end()])) {
            continue;
        }
        // The moves of a list share its label.
        let listed = latest.filter(|&(end, _)| text[end..word.start()].chars().all(|c| " ,'\"/".contains(c)));
        let label = listed.map(|(_, label)| label).or_else(|| label_of(before));
        let label = label.or_else(|| Some(VERB.find(before)?.as_str())).or(NO_LABEL.is_match(before).then_some(""));
        let is_name = word.len() > 1;
        let mention = match label {
            Some(label) if END.is_match(after) || is_name && (VERB.is_match(label) || NOT_PLAYED.is_match(label)) => {
                latest = Some((word.end(), label));
                labelled(label, word.as_str()).filter(|_| !is_quoted || label != OWN_ADVICE)
            }
            // A quoted note may use a direction's name freely.
            _ if !is_quoted && (is_name || after.trim().is_empty() && !"AsS".contains(word.as_str())) => {
                Some(Mention::unclear(text))
            }
            _ => None,
        };
        found.extend(mention.map(|mention| (word.start(), mention)));
    }
    for value in KEYED.captures_iter(text).filter_map(|keyed| keyed.get(1)).filter(|value| !is_move(value.as_str())) {
        let mention = label_of(end_of(&text[..value.start()])).and_then(|label| labelled(label, value.as_str()));
        found.extend(mention.map(|mention| (value.start(), mention)));
    }
    for word in FOREIGN.find_iter(text).filter(|word| END.is_match(&text[word.end()..])) {
        let mention = labelled(label_of(end_of(&text[..word.start()])).unwrap_or_default(), word.as_str());
        found.extend(mention.map(|mention| (word.start(), mention)));
    }
    found.extend(SEQUENCE.find(text).map(|moves| (moves.start(), Mention::unclear(moves.as_str()))));
    found
}
