//! The one writer of CSV.

/// One record, with its line ending.
pub fn csv_line(fields: impl IntoIterator<Item = impl ToString>) -> String {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
    // Writing to memory cannot fail.
    _ = writer.write_record(fields.into_iter().map(|field| field.to_string()));
    String::from_utf8(writer.into_inner().unwrap_or_default()).unwrap_or_default()
}

/// A name as a field. A leading apostrophe stops a spreadsheet from running one that starts like a formula. Some split
/// fields at semicolons, so each part between those gets one too.
pub fn csv_text(name: &str) -> String {
    let as_text = |part: &str| {
        let is_formula =
            part.trim_start_matches(|c: char| c.is_whitespace() || c == '"').starts_with(['=', '+', '-', '@']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    name.replace(char::is_control, " ").split(';').map(as_text).collect::<Vec<_>>().join(";")
}

/// A game's seed as a field. A spreadsheet keeps 15 digits of a number, so underscores make it text.
pub fn csv_seed(seed: u64) -> String {
    let digits = format!("{seed:020}");
    format!("{}_{}", &digits[..10], &digits[10..])
}
