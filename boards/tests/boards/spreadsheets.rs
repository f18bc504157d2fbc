//! Tables with a board in each record.

#[allow(dead_code, reason = "other tests use the rest")]
use crate::samples::{BOARD, assert_files_read, assert_refused, file};

/// The headings and the cells of the board, each in the order given.
fn columns(order: impl Iterator<Item = usize> + Clone, heading: impl Fn(usize) -> String) -> [String; 2] {
    let cells = Vec::from_iter(BOARD.split([' ', '/']).filter(|cell| !cell.is_empty()));
    [Vec::from_iter(order.clone().map(heading)).join(","), Vec::from_iter(order.map(|cell| cells[cell])).join(",")]
}

fn plain() -> [String; 2] {
    columns(0..16, |cell| format!("c{cell}"))
}

#[test]
fn further_columns_stand_anywhere() {
    let [head, cells] = plain();
    let [pandas, _] = columns(0..16, |cell| cell.to_string());
    let table = format!("{head},points,seconds,bot,move\n{cells},900,0.41,mine,LEFT\n");
    let files = [
        table.clone(),
        table.replace(',', ";").replace('.', ","),
        table.replace(',', "\t"),
        table.replace(',', ", "),
        table.replace(",0,", ",,").replace("mine", "\"a, \"\"b\"\"\nup # c\""),
        table.replace("mine", "bot # 2").replace("LEFT", "LEFT # good"),
        format!("sep=,\nMy games,,,\n,,,\n{table},,,,,,,,,,,,,,,,,,,\nTotal,900\n{head},points,seconds,bot,move\n"),
        table.replacen('\n', &format!("\n{},,\n", ["-"; 18].join(",")), 1),
        format!("game,move,direction,{head}\n2,4,left,{cells}"),
        format!(",{pandas},score,choice\n0,{cells},4,a"),
        format!("{pandas},action\n0,{cells},left").replace(',', "  "),
        format!("# {head},score,move\n{cells},4,left"),
        format!("|{head},move|\n|--|--|\n|{cells},left|").replace(',', "|"),
        format!("{head},last_move,best_move,move\n{cells},up,down,left"),
        format!("{head},move\n{cells},left,12,checked"),
        "id,board,score,what it did\n2,TEXT,4,left".into(),
        ",state,action\n0,\"[[ROW]\n [ROW]\n [ROW]\n [ROW]]\",left".into(),
        "board,value,best,depth,left,right,played\nTEXT,4.0,up,2,8.0,,left".into(),
        "board,move\nFLAT,left".into(),
        "Games,,,\n,,,\nid,board,score,move\n1,TEXT,4,ｌｅｆｔ".into(),
    ];
    assert_files_read(&files, &["TEXT left"]);
    assert_files_read(&["board,value,best,depth\nTEXT,4.0,up,2".into(), format!("{head},bot\n{cells},A")], &["TEXT"]);
}

#[test]
fn headings_give_the_order_of_the_cells() {
    let by_columns = (0..16).map(|cell| cell % 4 * 4 + cell / 4);
    let mut alphabetical = Vec::from_iter(0..16_usize);
    alphabetical.sort_by_key(usize::to_string);
    let tables = [
        columns((0..16).rev(), |cell| format!("c{cell}")),
        columns(alphabetical.into_iter(), |cell| format!("Cell {cell}")),
        columns(by_columns.clone(), |cell| format!("r{}c{}", cell / 4, cell % 4)),
        columns(0..16, |cell| format!("x{}y{}", cell % 4, cell / 4)),
        columns(0..16, |cell| format!("cell_{}_{}", cell / 4 + 1, cell % 4 + 1)),
        columns(0..16, |cell| format!("{}{}", ["a", "b", "c", "d"][cell % 4], cell / 4 + 1)),
    ];
    assert_files_read(&tables.map(|table| table.join("\n")), &["TEXT"]);
    let unnamed = columns(by_columns, |cell| format!("cell_{}_{}", cell / 4, cell % 4)).join("\n");
    assert_refused(&[&unnamed, "c3,c2,c1,c0\nGRID", "d,c,b,a\nGRID"], "the headings above do not count up");
}

#[test]
fn a_header_that_does_not_tell_the_board_is_blamed() {
    let ([letters, cells], [head, _]) = (columns(0..16, |cell| char::from(b'a' + cell as u8).into()), plain());
    let files = [
        format!("{letters},score\n{cells},900"),
        format!("{cells},900,left"),
        format!("id,{letters}\n4,{cells}"),
        format!("{head},{}\n{cells},{cells}", head.replace('c', "next")),
    ];
    assert_refused(&files.each_ref().map(String::as_str), "which columns are the board");
}

#[test]
fn a_faulty_record_is_reported() {
    let [head, cells] = plain();
    assert_refused(&[&format!("{head}\n0,{cells}")], "line 2: this row has 17 columns, and the header has 16");
    assert_refused(&[&format!("{head}\n2,0,0,4,0,0,0,0,0")], "line 2: this row has 9 columns");
    assert_refused(&[&format!("{head},n\n{},7", cells.replace("64", "65"))], "line 2, cell 14: \"65\"");
    assert_refused(&[&format!("{head},move\n{cells},sideways")], "\"sideways\" is not clear as a move");
    assert_refused(&[&format!("{head},note\n{cells},\"open\n{cells},")], "line 2: a quote is not closed");
    assert_refused(&["board,move\nTEXT,влево"], "is not clear as a move");
    assert_refused(&["id,board\n1,TEXT\n2,oops"], "line 3");
}

#[test]
fn empty_rows_between_drawings_are_no_cells() {
    let grid = BOARD.replace(" / ", "\n").replace(' ', ",");
    assert_files_read(&[format!("Boards,,,\n,,,\n{grid}\n,,,\n{grid}\n,,,\n")], &["TEXT"; 2]);
    assert_eq!(file(",\n2,\n", None), ["0 0 / 2 0"]);
}

#[test]
fn grouped_digits_are_one_tile_only_in_a_field_of_their_own() {
    for row in [r#""2,048","16,384""#, "2.048;16.384", "2 048,16\u{202f}384"] {
        assert_eq!(file(&format!("{row}\n0,2"), None), ["2048 16384 / 0 2"], "{row}");
    }
    assert_eq!(file("r0c0,r0c1,r1c0,r1c1,score\n2,0,0,8,192", None), ["2 0 / 0 8"]);
}

#[test]
fn lettered_headings_are_no_moves() {
    assert_eq!(file("a,b,c\n2,0,0\n0,0,0\n0,0,4", None), ["2 0 0 / 0 0 0 / 0 0 4"]);
}
