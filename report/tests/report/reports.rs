use roxmltree::{Document, ParsingOptions};
use tune2048_plots::chart::{Lines, Point, Series, Style};
use tune2048_report::page::Report;
use tune2048_report::table::{Cell, Table};

use crate::AWKWARD_NAME;

#[test]
fn a_page_is_self_contained_and_keeps_names_as_text() {
    let name = AWKWARD_NAME;
    let mut table = Table::new([name]);
    table.row([Cell::text(name)]);
    let mut report = Report::new(name);
    report.summary(name).warning(name).section(name).paragraph(name).code(name).table(table);
    let series = vec![Series::new(name, Style::Markers, [Point::new(1.0, 2.0).labelled(name)])];
    report.chart(name, Lines { title: name.to_owned(), series, ..Lines::default() }.draw().unwrap());
    let html = report.to_html().unwrap();
    assert!(!html.contains(|c: char| c.is_control() && c != '\n'));
    assert!(!html.contains("url(") && !html.contains("@import"));

    let page = Document::parse_with_options(&html, ParsingOptions { allow_dtd: true, ..Default::default() }).unwrap();
    let all = |tag: &'static str| page.descendants().filter(move |node| node.tag_name().name() == tag);
    assert_eq!([all("figure").count(), all("script").count(), all("b").count()], [1, 0, 0]);
    for tag in ["title", "h1", "h2", "p", "code", "th", "td"] {
        assert!(all(tag).next().unwrap().text().unwrap().starts_with("=<b>&\"x\""), "{tag}");
    }
    let links: Vec<_> =
        page.descendants().filter_map(|node| node.attribute("href").or(node.attribute("src"))).collect();
    assert_eq!(links, ["data:,"]);
}

#[test]
fn chart_files_get_plain_and_distinct_names() {
    let mut report = Report::new("a");
    for name in ["fitness", "../Fitness", "名前"] {
        report.chart(name, Lines::default().draw().unwrap());
    }
    let files = report.chart_files().unwrap();
    let names: Vec<&str> = files.iter().map(|file| file.name.as_str()).collect();
    assert_eq!(names, ["fitness.svg", "fitness.png", "fitness-2.svg", "fitness-2.png", "chart.svg", "chart.png"]);
    assert!(files[0].bytes.starts_with(b"<svg") && files[1].bytes.starts_with(b"\x89PNG"));
}
