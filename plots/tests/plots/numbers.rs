use tune2048_plots::Estimate;
use tune2048_text::format;

#[test]
fn numbers_keep_sensible_digits() {
    let values = [0.0, -0.0, 21_137.4, -1_234_567.0, 999.96, 47.349, 0.25, 100.0, 1.5e-7, 2e15, f64::NAN];
    let expected = ["0", "0", "21,137", "-1,234,567", "1,000", "47.3", "0.25", "100", "1.5e-7", "2e15", "n/a"];
    assert_eq!(values.map(format::number), expected);
    assert_eq!(format::count(u64::MAX), "18,446,744,073,709,551,615");
    assert_eq!([format::fixed(-0.001, 2), format::fixed(1234.5, 2)], ["0.00", "1,234.50"]);
    assert_eq!([1204.0, -3.5, 0.0].map(format::signed), ["+1,204", "-3.5", "0"]);
}

#[test]
fn values_that_differ_read_differently() {
    assert_eq!(format::told_apart(&[316.0, -2.5, 316.0]), ["316.0000", "-2.5000", "316.0000"]);
    assert_eq!(format::told_apart(&[2_048.25, 2_048.250_000_03]), ["2,048.25000000", "2,048.25000003"]);
    assert_eq!(format::told_apart(&[1e200, 1.000_000_01e200]), ["1.00000000e200", "1.00000001e200"]);
}

#[test]
fn percentages_never_round_to_certainty() {
    let expected = ["0%", "<0.1%", "87.5%", ">99.9%", "100%", "213%"];
    assert_eq!([0.0, 1e-5, 0.875, 0.99999, 1.0, 2.13].map(format::percent), expected);
}

#[test]
fn durations_carry_into_the_next_unit() {
    let seconds = [0.0, 8.5e-7, 1.24e-5, 0.99999, 41.5, 59.99, 125.0, 3599.9, 5400.0];
    let expected =
        ["0 s", "850 ns", "12.4 µs", "1 s", "41.5 s", "1 min 00 s", "2 min 05 s", "1 h 00 min", "1 h 30 min"];
    assert_eq!(seconds.map(format::duration), expected);
}

#[test]
fn estimates_show_a_margin_only_when_symmetric() {
    assert_eq!(Estimate::new(21_137.0, 21_101.6, 21_172.4).to_string(), "21,137 ± 35");
    assert_eq!(Estimate::new(12.0, 10.0, 19.0).to_string(), "12 (10 to 19)");
    assert_eq!(Estimate::new(12.0, f64::NAN, f64::NAN).to_string(), "12");
}
