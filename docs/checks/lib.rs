//! Tests of the manual. They stand apart because a crate's package does not hold it.

#[cfg(doctest)]
#[doc = include_str!("../terms.md")]
struct TermsManual;

#[cfg(test)]
mod tests {
    use tune2048_search::Weights;
    use tune2048_search::term::Registry;

    #[test]
    fn the_shipped_schema_is_current() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../weights.schema.json");
        let schema = format!("{:#}\n", Weights::schema(&Registry::default()));
        if std::env::var_os("TUNE2048_UPDATE_SCHEMA").is_some() {
            std::fs::write(path, &schema).unwrap();
        }
        let shipped = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
        assert!(shipped == schema, "rewrite it with TUNE2048_UPDATE_SCHEMA=1 cargo test -p tune2048-docs schema");
    }

    #[test]
    fn weights_are_opened_and_written_as_the_manual_says() {
        let (path, registry) = (concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/bot.json"), Registry::default());
        let weights = Weights::open(path, &registry).unwrap();
        assert_eq!(Weights::read(weights.to_json().as_bytes(), &registry).unwrap(), weights);
    }
}
