//! Numbers and names as people read them. A number that is not finite reads `n/a`.

const MISSING: &str = "n/a";

/// `1,234,567`.
pub fn count(value: u64) -> String {
    separate_thousands(&value.to_string())
}

/// `1 game` or `1,200 games`.
pub fn counted(value: u64, noun: &str) -> String {
    format!("{} {noun}{}", count(value), if value == 1 { "" } else { "s" })
}

/// A whole number from 1,000 up and three significant digits below: `21,137`, `47.3`, `0.25`, `1.5e-7`.
pub fn number(value: f64) -> String {
    if !value.is_finite() || value == 0.0 {
        return fixed(value, 0);
    }
    if !is_plain(value) {
        return scientific(value, 2);
    }
    trim_zeros(&fixed(value, (2 - exponent(value)).max(0) as usize)).to_owned()
}

/// Two significant digits: `21,000`.
pub fn roughly(value: f64) -> String {
    number(format!("{value:.1e}").parse().unwrap_or(value))
}

/// A difference, with its sign: `+1,204`, `-3.5`, `0`.
pub fn signed(value: f64) -> String {
    let sign = if value > 0.0 && value.is_finite() { "+" } else { "" };
    format!("{sign}{}", number(value))
}

/// So many decimals, with thousands separators: `1,234.50`.
pub fn fixed(value: f64, decimals: usize) -> String {
    if !value.is_finite() {
        return MISSING.to_owned();
    }
    let digits = format!("{:.*}", decimals.min(30), value.abs());
    let (whole, fraction) = digits.split_at(digits.find('.').unwrap_or(digits.len()));
    let sign = if value < 0.0 && digits.contains(|c| matches!(c, '1'..='9')) { "-" } else { "" };
    format!("{sign}{}{fraction}", separate_thousands(whole))
}

/// Values with seven significant digits, or as many more as it takes for those that differ to read differently.
pub fn told_apart(values: &[f64]) -> Vec<String> {
    let largest = values.iter().fold(0.0, |largest: f64, value| largest.max(value.abs()));
    let shown = |digits: i32| {
        let text = |&value: &f64| match largest {
            0.0 => fixed(value, 0),
            1e-4..1e15 => fixed(value, (digits - 1 - exponent(largest)).max(0) as usize),
            _ => format!("{value:.*e}", digits as usize - 1),
        };
        values.iter().map(text).collect::<Vec<_>>()
    };
    let is_clear =
        |texts: &Vec<String>| (0..values.len()).all(|a| (0..a).all(|b| values[a] == values[b] || texts[a] != texts[b]));
    (7..=17).map(shown).find(is_clear).unwrap_or_else(|| values.iter().map(|value| format!("{value:e}")).collect())
}

/// `20,786 to 21,488`.
pub fn interval(low: f64, high: f64) -> String {
    format!("{} to {}", number(low), number(high))
}

/// A fraction as `87.5%`. Only exactly 0 and 1 read `0%` and `100%`; their neighbours read `<0.1%` and `>99.9%`.
pub fn percent(fraction: f64) -> String {
    let percent = fraction * 100.0;
    match percent {
        p if !p.is_finite() => MISSING.to_owned(),
        p if p > 0.0 && p < 0.1 => "<0.1%".to_owned(),
        p if p > 99.9 && p < 100.0 => ">99.9%".to_owned(),
        p if p == 0.0 || p.abs() >= 100.0 => format!("{}%", number(p)),
        p => format!("{}%", fixed(p, 1)),
    }
}

/// A size, such as `256 MiB` or `1.25 GiB`.
pub fn bytes(bytes: u64) -> String {
    let power = (bytes.max(1).ilog2() / 10).clamp(1, 4);
    format!("{} {}iB", number(bytes as f64 / (1_u64 << (10 * power)) as f64), ["K", "M", "G", "T"][power as usize - 1])
}

/// Seconds as `850 ns`, `12.4 µs`, `3.2 ms`, `41.5 s`, `2 min 05 s` or `1 h 30 min`.
pub fn duration(seconds: f64) -> String {
    duration_beside(seconds, seconds)
}

/// The same in the unit of a longer time, if both are under a minute.
pub fn duration_beside(seconds: f64, longer: f64) -> String {
    if !seconds.is_finite() || seconds < 0.0 {
        return MISSING.to_owned();
    }
    if seconds < 59.95 {
        let units = [(1e9, "ns"), (1e6, "µs"), (1e3, "ms")];
        let fitting = units.into_iter().find(|(factor, _)| longer > 0.0 && longer * factor < 999.5);
        let (factor, unit) = fitting.unwrap_or((1.0, "s"));
        return format!("{} {unit}", number(seconds * factor));
    }
    let (whole, minutes) = (seconds.round() as u64, (seconds / 60.0).round() as u64);
    if whole < 3600 {
        format!("{} min {:02} s", whole / 60, whole % 60)
    } else {
        format!("{} h {:02} min", count(minutes / 60), minutes % 60)
    }
}

/// Whether the value reads well without an exponent.
pub fn is_plain(value: f64) -> bool {
    (1e-4..1e12).contains(&value.abs())
}

/// The power of ten of the leading digit.
pub fn exponent(value: f64) -> i32 {
    libm::log10(value.abs()).floor() as i32
}

pub fn scientific(value: f64, decimals: usize) -> String {
    let text = format!("{value:.decimals$e}");
    match text.split_once('e') {
        Some((digits, power)) if value != 0.0 => format!("{}e{power}", trim_zeros(digits)),
        _ => fixed(value, 0),
    }
}

fn trim_zeros(digits: &str) -> &str {
    if digits.contains('.') { digits.trim_end_matches('0').trim_end_matches('.') } else { digits }
}

fn separate_thousands(digits: &str) -> String {
    let mut out = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            out.push(',');
        }
        out.push(digit);
    }
    out
}
