//! Tests of the manual. They stand apart because a crate's package does not hold it.

#[cfg(doctest)]
#[doc = include_str!("../terms.md")]
struct TermsManual;

#[test]
fn the_shipped_schema_is_current() {
    use tune2048_heuristic::Weights;
    use tune2048_heuristic::term::Registry;

    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../weights.schema.json");
    let schema = format!("{:#}\n", Weights::schema(&Registry::default()));
    if std::env::var_os("TUNE2048_UPDATE_SCHEMA").is_some() {
        std::fs::write(path, &schema).unwrap();
    }
    let shipped = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(shipped == schema, "rewrite it with TUNE2048_UPDATE_SCHEMA=1 cargo test -p tune2048-docs schema");
}
