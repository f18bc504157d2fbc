//! The one writer of CSV.

/// One record, with its line ending.
pub fn csv_line(fields: impl IntoIterator<Item = impl ToString>) -> String {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
    // Writing to memory cannot fail.
    _ = writer.write_record(fields.into_iter().map(|field| field.to_string()));
    String::from_utf8(writer.into_inner().unwrap_or_default()).unwrap_or_default()
}

/// A name as a field. A leading apostrophe stops a spreadsheet from running one that starts like a formula.
pub fn csv_text(name: &str) -> String {
    let name = name.replace(char::is_control, " ");
    if name.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{name}") } else { name }
}
