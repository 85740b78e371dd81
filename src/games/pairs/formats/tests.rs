use std::collections::HashMap;
use std::fs;
use std::io::{Cursor, Write};

use encoding_rs::WINDOWS_1252;
use tempfile::TempDir;

use super::*;
use crate::base::game::{Game, Origin};
use crate::base::grid::Size;
use crate::games::matching::assert_even;
use crate::games::pairs::rules::{Face, Input, Options, Pairs, Set, Setup, Side};

fn read_in(folder: &TempDir, name: &str, bytes: &[u8], reading: &Reading) -> Result<List, Error> {
    let path = folder.path().join(name);
    fs::write(&path, bytes).unwrap();
    let list = Source::open(&path)?.read(reading)?;
    list.check_playable()?;
    Ok(list)
}

fn load_in(folder: &TempDir, bytes: impl AsRef<[u8]>) -> Result<List, Error> {
    read_in(folder, "words.csv", bytes.as_ref(), &Reading::default())
}

fn load(bytes: impl AsRef<[u8]>) -> Result<List, Error> {
    load_in(&TempDir::new().unwrap(), bytes)
}

fn load_as(name: &str, bytes: impl AsRef<[u8]>, reading: &Reading) -> Result<List, Error> {
    read_in(&TempDir::new().unwrap(), name, bytes.as_ref(), reading)
}

fn written(list: &List) -> String {
    let pairs = list.deck.pairs.iter();
    let pairs: Vec<_> = pairs
        .map(|[a, b]| format!("{}={}", a.text, b.text))
        .collect();
    pairs.join("|")
}

/// The proposal gives these pairs, and so does the reading that it reports.
#[track_caller]
fn check(bytes: impl AsRef<[u8]>, pairs: &str) -> List {
    let list = load(&bytes).unwrap();
    assert_eq!(written(&list), pairs);
    assert_eq!(
        written(&load_as("words.csv", bytes, &list.reading).unwrap()),
        pairs
    );
    list
}

#[track_caller]
fn check_refusal(loaded: Result<List, Error>, words: &str) {
    let message = loaded.unwrap_err().to_string();
    assert!(message.contains(words), "{message}");
}

fn left_out(list: &List) -> Vec<(usize, Reason)> {
    list.left_out
        .iter()
        .map(|it| (it.line, it.reason))
        .collect()
}

/// An archive of these names and contents.
fn zipped(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        archive
            .start_file(name, zip::write::SimpleFileOptions::default())
            .unwrap();
        archive.write_all(content.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn numbered(count: usize) -> String {
    (0..count).map(|n| format!("f{n},b{n}\n")).collect()
}

fn options(columns: u8, rows: u8) -> Options {
    Options {
        size: Size::of(columns, rows),
        set: Set::Deck,
        preview: 0,
        ..Options::USUAL
    }
}

fn fronts(
    deck: &Deck,
    mut options: Options,
    missed: &HashMap<[String; 2], u32>,
    seed: u64,
) -> Vec<String> {
    let hand = deck.draw(&mut options, missed, seed).unwrap().hand.unwrap();
    let front = |[front, _]: [Side; 2]| match front {
        Side::Text(text) => text,
        Side::Photo(_) => panic!("a picture"),
    };
    hand.pairs.into_iter().map(front).collect()
}

#[test]
fn a_deck_reads_the_same_however_a_spreadsheet_saved_it() {
    for (rows, pairs) in [
        (
            "foot|Fuß\n\n\"yes, no; \"\"so\"\"\"| schön \n|\n",
            "foot=Fuß|yes, no; \"so\"=schön",
        ),
        ("3 × 5|15\n8 ÷ 2|4", "3 × 5=15|8 ÷ 2=4"),
        ("to|à\nwhere|où", "to=à|where=où"),
    ] {
        for (separator, ending) in [(",", "\n"), (";", "\r\n"), ("\t", "\r")] {
            let text = rows.replace('|', separator).replace('\n', ending);
            let marked = format!("\u{feff}{text}");
            check(&text, pairs);
            check(&marked, pairs);
            let western = Reading {
                encoding: Some("windows-1252".into()),
                ..Reading::default()
            };
            let list = load_as("a.csv", WINDOWS_1252.encode(&text).0, &western).unwrap();
            assert_eq!(written(&list), pairs);
            check(
                marked
                    .encode_utf16()
                    .flat_map(u16::to_le_bytes)
                    .collect::<Vec<_>>(),
                pairs,
            );
        }
    }
    check("1,5;3/2\n0,5;1/2", "1,5=3/2|0,5=1/2");
    check("#separator:tab;\na;b\nc;d", "a=b|c=d");
    check("#separator:tab\na;b\nc;d", "a=b|c=d");
    check("sep=|\na,b|c\nd,e|f", "a,b=c|d,e=f");
    check(
        "\"two\nlines\",<i>x</i> &amp;\n=A1,@b",
        "two lines=<i>x</i> &amp;|=A1=@b",
    );
}

#[test]
fn titles_headings_and_idle_columns_are_not_pairs() {
    let pairs = "sun=Sonne|moon=Mond";
    for (top, headings) in [
        ("", &[][..]),
        ("Word,Translation\n", &[1]),
        ("ENGLISH (UK),Swahili\n", &[1]),
        ("Column 1,Column 2\n", &[1]),
        ("Week 3,\n\nFront,Back\n", &[1, 3]),
        ("# what, how\n", &[]),
    ] {
        let list = check(format!("{top}sun,Sonne\nmoon,Mond"), pairs);
        let titles = list.left_out.iter().map(|title| title.line);
        assert_eq!(
            titles.chain(list.heading_line).collect::<Vec<_>>(),
            headings
        );
    }
    check("Day\nEN,TH\nsun,Sonne\nNight\nEN,TH\nmoon,Mond", pairs);
    check("vocab,expl,memo\nsun,Sonne\nmoon,Mond,round", pairs);
    check(",sun,,Sonne,\n,moon,,Mond,", pairs);
    check("#,Word,Meaning\n1,sun,Sonne\n2,moon,Mond", pairs);
    check("en,de,fr\nsun,Sonne,soleil\nmoon,Mond,\n,,fin", pairs);
    check(
        "Sky, week 3\nid,word,meaning\n7,sun,Sonne\n9,moon,Mond",
        pairs,
    );
    check(
        "| this | that |\n|---|---|\n| sun | Sonne |\n| moon | Mond |",
        pairs,
    );
    check("## Day\nsun;Sonne\n## Night; later\nmoon;Mond", pairs);
    check("Times,Makes\n2x3,6\n2x4,8", "2x3=6|2x4=8");
}

#[test]
fn a_first_pair_that_looks_like_a_heading_is_kept() {
    check("word,Wort\nsun,Sonne", "word=Wort|sun=Sonne");
    check("of,de\nsun,sol", "of=de|sun=sol");
    check(
        "Spain,Spanish\nFrance,French",
        "Spain=Spanish|France=French",
    );
    check("one,1\ntwo,2\nthree,3", "one=1|two=2|three=3");
    check("#,hash\n&,and", "#=hash|&=and");
}

#[test]
fn ankis_export_gives_its_first_two_fields_as_plain_text() {
    let header = "#separator:tab\n#html:true\n#guid column:1\n#deck column:2\n#tags column:5\n";
    let notes = "x1\tD\t<b>R&amp;D</b>&nbsp;[sound:a.mp3]\t\"<div class=\"\"a\"\">1 < 2</div>caf&eacute;<br/>!\"\ttag\n\
        x2\tD\t[sound:b.mp3]\tonly heard\t\n\
        x3\tD\tFront\tBack\t\n";
    let list = check(format!("{header}{notes}"), "R&D=1 < 2 café !|Front=Back");
    assert_eq!(left_out(&list), [(7, Reason::SoundMissing)]);
    check(
        "#separator:Pipe\n#html:false\n<i>|a, b\n&lt;|c",
        "<i>=a, b|&lt;=c",
    );
}

#[test]
fn a_bad_deck_is_refused_with_the_cause_and_the_line() {
    for (text, words) in [
        ("\ncat\ndog\n", "line 2: There is only one column"),
        ("cat,\ndog,\n", "line 1: There is only one column"),
        (
            "#separator:tab\ncat\ndog\n",
            "line 2: There is only one column",
        ),
        (
            "Front,Back\na,b\n",
            "line 2: Too few pairs: the deck ends here with 1 pair, and the board needs 2.",
        ),
        ("a,b\nB,c\n", "share a text"),
        ("", "0 pairs"),
        ("PK\x03\x04\0\0", "The workbook cannot be read"),
        ("\x7fELF\0\0", "not a text file"),
        (&",".repeat(100_000), "0 pairs"),
        (
            &"a\n".repeat(MOST_ROWS + 1),
            "A deck can have at most 200000 rows",
        ),
    ] {
        check_refusal(load(text), words);
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(MOST_BYTES + 1).unwrap();
    let open = |path| Source::open(path)?.read(&Reading::default());
    check_refusal(open(file.path()), "at most 32 MB");
    check_refusal(open(file.path().parent().unwrap()), "must be a file");
}

#[test]
fn a_picture_must_be_in_the_decks_folder() {
    let folder = TempDir::new().unwrap();
    let elsewhere = TempDir::new().unwrap();
    let secret = elsewhere.path().join("secret.png");
    fs::create_dir(folder.path().join("more")).unwrap();
    for path in [
        &folder.path().join("100%.PNG"),
        &folder.path().join("more").join("b.jpg"),
        &secret,
    ] {
        fs::write(path, "picture").unwrap();
    }
    for text in [
        "Beast,Looks\na,100%.PNG\nb,.\\more\\b.jpg",
        "#html:true\na\t<img alt=x src='100%.PNG'>\nb\t<img src=more/b.jpg />",
    ] {
        let material =
            load_in(&folder, text)
                .unwrap()
                .deck
                .draw(&mut options(2, 2), &HashMap::new(), 0);
        let mut files = material.unwrap().photos.unwrap().files().to_vec();
        files.sort();
        assert_eq!(files, ["100%25.PNG", "more/b.jpg"]);
    }
    let mut outside = vec![
        secret.to_str().unwrap(),
        "../a.png",
        "more\\..\\..\\a.png",
        "C:a.png",
        "file:///a.png",
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&secret, folder.path().join("link.png")).unwrap();
        std::os::unix::fs::symlink(elsewhere.path(), folder.path().join("out")).unwrap();
        outside.extend(["link.png", "out/secret.png"]);
    }
    let reason = |name| left_out(&load_in(&folder, format!("a,b\nc,{name}\ne,f")).unwrap());
    for name in outside.drain(..) {
        assert_eq!(reason(name), [(2, Reason::PictureOutside)]);
    }
    assert_eq!(reason("d.png"), [(2, Reason::PictureMissing)]);
}

#[test]
fn sounds_are_kept_and_names_match_in_either_unicode_form() {
    let folder = TempDir::new().unwrap();
    for name in ["cafe\u{301}.png", "sol.mp3"] {
        fs::write(folder.path().join(name), "content").unwrap();
    }
    for text in [
        "sol,sun,sol.mp3\ncafé.png,cafe\u{301},../sol.mp3",
        "#html:true\nsol[sound:sol.mp3]\tsun\n<img src=café.png>\tcafé[sound:gone.mp3]",
    ] {
        let list = load_in(&folder, text).unwrap();
        assert_eq!(written(&list), "sol=sun|café.png=café");
        assert_eq!(list.deck.pairs[0][0].sound.as_deref(), Some("sol.mp3"));
        assert_eq!(
            list.files.keys().collect::<Vec<_>>(),
            ["café.png", "sol.mp3"]
        );
    }
}

#[test]
fn a_side_with_only_a_sound_is_that_sound_and_shows_no_name() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("sol.mp3"), "content").unwrap();
    for text in [
        "sol.mp3,sun\nluna,moon\ngone.mp3,star",
        "sun,sol.mp3\nmoon,luna\nstar,gone.mp3",
        "#html:true\n[sound:sol.mp3]\tsun\nluna\tmoon\n[sound:gone.mp3]\tstar",
    ] {
        let list = load_in(&folder, text).unwrap();
        assert_eq!(list.left_out[0].reason, Reason::SoundMissing, "{text}");
        let mut options = Options {
            set: Set::Deck,
            ..Options::USUAL
        };
        let material = list.deck.draw(&mut options, &Default::default(), 1);
        let setup = Setup::deal(options, material.unwrap(), 1, Origin::Dealt).unwrap();
        let faces = [Face::Front(0), Face::Back(0), Face::Front(1), Face::Back(1)];
        let mut tiles = faces.map(|face| (setup.name(face, &[]), setup.sound(face)));
        tiles.sort();
        let wanted = [
            ("Sound", Some("sol.mp3")),
            ("luna", None),
            ("moon", None),
            ("sun", None),
        ];
        assert_eq!(
            tiles,
            wanted.map(|(name, sound)| (name.to_owned(), sound)),
            "{text}"
        );
    }
}

#[test]
fn a_row_that_cannot_be_played_is_left_out_and_named() {
    let long = "d".repeat(LONGEST_TEXT + 1);
    let text = format!("a,b\r\n\r\n\"c\r\nd\",e\r\n\r\nf\r\ng,{long}\r\n,h");
    let list = check(text, "a=b|c d=e");
    assert_eq!(
        left_out(&list),
        [
            (6, Reason::NoPartner),
            (7, Reason::TooLong),
            (8, Reason::NoPartner)
        ]
    );
    assert_eq!(
        list.left_out[0].to_string(),
        "Left out, line 6: “f” has no partner."
    );
}

#[test]
fn the_separator_is_the_one_that_the_rows_have_evenly() {
    for separator in [
        " - ", " – ", " = ", "=", "---", " | ", " :: ", ": ", " -> ", "\t\t", "   ",
    ] {
        let rows = "to run@laufen, rennen\nice@Eis\nwell-off@reich; gut dran, satt";
        check(
            rows.replace('@', separator),
            "to run=laufen, rennen|ice=Eis|well-off=reich; gut dran, satt",
        );
    }
    check(
        "Who?\nAda\nHow far?\n1,000 km",
        "Who?=Ada|How far?=1,000 km",
    );
    check(
        "Week 1\na - b, c\nd – e, f\ng\u{a0}- h, i",
        "a=b, c|d=e, f|g=h, i",
    );
    check(
        "Question: a :: Answer: b\nc :: d",
        "Question: a=Answer: b|c=d",
    );
    check("sun Sonne\nmoon der Mond", "sun=Sonne|moon=der Mond");
    check(
        "hot,heiß; scharf\ncold,kalt; kühl",
        "hot=heiß; scharf|cold=kalt; kühl",
    );
    check("1 + 1 = 2\n5 - 2 = 3\n4 - 0 = 4", "1 + 1=2|5 - 2=3|4 - 0=4");
    check(
        "sun\t\t\tSonne\nrainbow\tRegenbogen",
        "sun=Sonne|rainbow=Regenbogen",
    );
    check("1. sun - Sonne\n2. moon - Mond", "sun=Sonne|moon=Mond");
    check(
        "1. Mai;May Day\n3. Oktober;Unity Day",
        "1. Mai=May Day|3. Oktober=Unity Day",
    );
}

#[test]
fn separators_and_quotation_marks_within_a_text_stay_there() {
    let list = check(
        "a,b\nyes, please,sí\nc,d, e\nf,g",
        "a=b|yes, please=sí|c=d, e|f=g",
    );
    assert_eq!(list.cut_once, [2, 3]);
    check("a - b\nc - d - e", "a=b|c=d - e");
    check("a,b\nc,\"d\ne,f\n", "a=b|c=\"d|e=f");
    check("a, \"b, c\"\n\"Hi\" he said, d", "a=b, c|\"Hi\" he said=d");
}

#[test]
fn the_columns_are_those_named_or_the_first_two_that_could_be_pairs() {
    for text in [
        "sun,n.,Sonne\nrun,v.,laufen\nred,adj.,rot",
        "w017,sun,/sʌn/,Sonne\nw004,run,/rʌn/,laufen\nw120,red,/rɛd/,rot",
        "1),sun,,Sonne\n2),run,fast,laufen\n3),red,,rot",
        "A1,sun,Sonne\nA1,run,laufen\nA1,red,rot",
        "Back,Lesson,Front\nSonne,a,sun\nlaufen,b,run\nrot,c,red",
        "word_id,english_word,Part of speech,Example,German\nx,sun,a,b,Sonne\ny,run,c,d,laufen\nz,red,e,f,rot",
    ] {
        check(text, "sun=Sonne|run=laufen|red=rot");
    }
    check("1,one\n2,two\n3,three", "1=one|2=two|3=three");
    check("Haus,das\nBaum,der", "Haus=das|Baum=der");
}

#[test]
fn each_choice_overrules_its_proposal() {
    let read = |text: &[u8], reading| written(&load_as("a.csv", text, &reading).unwrap());
    let open = Reading::default;
    let columns = |columns| Reading {
        columns: Some(columns),
        ..open()
    };
    assert_eq!(read(b"a,b,c\nd,e,f", columns([2, 0])), "c=a|f=d");
    check_refusal(
        load_as("a.csv", "a,b\nc,d", &columns([0, 4])),
        "no column 5",
    );
    let separator = Some(" is ".into());
    assert_eq!(
        read(
            b"a,b is c\nd,e is f",
            Reading {
                separator,
                ..open()
            }
        ),
        "a,b=c|d,e=f"
    );
    let heading = |heading| Reading {
        heading: Some(heading),
        ..open()
    };
    assert_eq!(read(b"State,Seat\na,b\nc,d", heading(true)), "a=b|c=d");
    assert_eq!(
        read(b"question,answer\na,b", heading(false)),
        "question=answer|a=b"
    );
    let encoding = Some("macintosh".into());
    assert_eq!(
        read(b"caf\x8e,a\nb,c", Reading { encoding, ..open() }),
        "café=a|b=c"
    );
}

#[test]
fn pasted_text_is_not_quoted_and_its_cards_may_span_lines() {
    let text = "\"Stop\tHalt\nnow!\"\tjetzt\nflag\tred\nwhite\n\nUnit 2\n\"Go\"\tLos";
    let pasted = Source::pasted(text.into()).read(&Reading::default());
    for list in [pasted, load_as("a.txt", text, &Reading::default())] {
        let list = list.unwrap();
        assert_eq!(
            written(&list),
            "\"Stop=Halt|now!\"=jetzt|flag=red white|\"Go\"=Los"
        );
        assert_eq!(list.continued, [4]);
    }
    for text in ["\"a\"\t\"b\"\n\"c\"\t\"d\"", "```\na\tb\nc\td\n```"] {
        let list = Source::pasted(text.into()).read(&Reading::default());
        assert_eq!(written(&list.unwrap()), "a=b|c=d");
    }
}

#[test]
fn ankis_markup_becomes_the_text_that_a_card_shows() {
    for (note, pairs) in [
        (
            "{{c1::Ice::cold}} is <b>{{c2::water}}</b>\tnote",
            "… is water=Ice|Ice is …=water",
        ),
        ("{{c1::a}} or {{c1::b}}", "… or …=a, b"),
        (
            "x<sup>2</sup> e<sup>iπ</sup>\tCO<sub>2</sub>",
            "x² e^(iπ)=CO₂",
        ),
        (
            "<ruby>空<rp>(</rp><rt>そら</rt><rp>)</rp></ruby>\tsky",
            "空=sky",
        ),
        ("<style>b{}</style>sun\tsun<hr id=answer>Sonne", "sun=Sonne"),
    ] {
        check(
            format!("#separator:tab\n#html:true\n{note}\ny\tz"),
            &format!("{pairs}|y=z"),
        );
    }
    check("a<br>b[sound:a.mp3]\tc\nd\te", "a b=c|d=e");
    check(
        "a<br>b [sound:a.mp3],c\nd [sound:,e",
        "a<br>b=c|d [sound:=e",
    );
}

#[test]
fn each_side_has_the_language_that_its_heading_or_script_shows() {
    for (text, languages) in [
        ("Deutsch,English\na,b\nc,d", ["de", "en"]),
        ("骨头,bone\n直,straight", ["zh-cn", ""]),
        ("學校,학교\n國,나라", ["zh-tw", "ko"]),
        (
            "word,reading,meaning\n骨,ほね,bone\n直,ちょく,straight",
            ["ja", ""],
        ),
    ] {
        let read = load(text).unwrap().deck.languages;
        assert_eq!(read.map(Option::unwrap_or_default), languages);
    }
}

fn xlsx(rows: &str) -> Vec<u8> {
    let link = |id, kind, target| {
        format!(
            "<Relationships><Relationship Id='{id}' Target='{target}' \
            Type='http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}'/></Relationships>"
        )
    };
    zipped(&[
        (
            "_rels/.rels",
            &link("a", "officeDocument", "xl/workbook.xml"),
        ),
        (
            "xl/workbook.xml",
            "<workbook><sheets><sheet name='One' r:id='b'/></sheets></workbook>",
        ),
        (
            "xl/_rels/workbook.xml.rels",
            &link("b", "worksheet", "worksheets/one.xml"),
        ),
        (
            "xl/worksheets/one.xml",
            &format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        ),
    ])
}

fn ods(rows: &str) -> Vec<u8> {
    let sheets = format!(
        "<office:spreadsheet><table:table table:name='Cover'></table:table>\
        <table:table table:name='Words'>{rows}</table:table></office:spreadsheet>"
    );
    zipped(&[
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        ("content.xml", &sheets),
    ])
}

#[test]
fn a_workbook_gives_what_its_cells_show_and_a_far_cell_costs_nothing() {
    let text = |at, text| format!("<c r='{at}' t='inlineStr'><is><t>{text}</t></is></c>");
    let rows = format!(
        "<row>{}{}</row><row>{}<c r='C3'><f>0.1+0.2</f><v>0.30000000000000004</v></c></row><row>{}</row>",
        text("B2", "sun"),
        text("C2", "Sonne"),
        text("B3", "sum"),
        text("XFD1048576", "stray"),
    );
    check(xlsx(&rows), "sun=Sonne|sum=0.3");

    let cell = |text| {
        format!(
            "<table:table-cell office:value-type='string'><text:p>{text}</text:p></table:table-cell>"
        )
    };
    let row = |times, a, b| {
        let cells = cell(a) + &cell(b);
        format!("<table:table-row table:number-rows-repeated='{times}'>{cells}</table:table-row>")
    };
    let list = check(ods(&(row(1, "a", "b") + &row(1, "c", "d"))), "a=b|c=d");
    assert_eq!(list.sheet.as_deref(), Some("Words"));
    check_refusal(
        load(ods(&row(1_040_000, "a", "b"))),
        "can unpack to at most",
    );
    check_refusal(
        load(zipped(&[("collection.anki2", "")])),
        "From Anki, export",
    );
}

#[test]
fn a_workbook_that_unpacks_past_the_limit_is_refused() {
    let mut bytes = xlsx("");
    // The size that the archive's directory states for its first part.
    let entry = bytes.windows(4).position(|it| it == b"PK\x01\x02").unwrap();
    bytes[entry + 24..entry + 28].copy_from_slice(&(MOST_UNPACKED_BYTES as u32 + 1).to_le_bytes());
    check_refusal(load(bytes), "can unpack to at most 64 MB");
}

#[test]
fn no_text_makes_the_reader_panic_or_gives_an_untidy_tile() {
    let pieces = [
        "a",
        "é",
        "山",
        "\"",
        "\"\"",
        ",",
        ";",
        "\t",
        " ",
        " - ",
        "|",
        "\n",
        "\r",
        "#",
        "1. ",
        "---",
        "<sup>",
        "</rt>",
        "{{c1::",
        "}}",
        "[sound:",
        "#html:true\n",
        "#tags column:1\n",
        "x.png",
    ];
    let mut chance = crate::base::chance::Chance::new(1);
    let mut pairs = 0;
    for _ in 0..1500 {
        let text: String = (0..30)
            .map(|_| pieces[chance.below(pieces.len())])
            .collect();
        let list = Source::pasted(text.clone()).read(&Reading::default());
        for pair in list.map(|list| list.deck.pairs).unwrap_or_default() {
            pairs += 1;
            let is_tidy =
                |cell: &Cell| !cell.text.is_empty() && !cell.text.contains(char::is_control);
            assert!(pair.iter().all(is_tidy), "{text:?}");
        }
    }
    assert!(pairs > 500, "{pairs}");
}

#[test]
fn no_tile_is_dealt_that_has_two_partners() {
    let deck =
        load("2x3,6\n1x6,6\nbank,Ufer\nshore,Ufer\nbank,Geldhaus\nup,auf\nAUF,on\nsun,Sonne")
            .unwrap()
            .deck;
    for seed in 0..50 {
        let fronts = fronts(&deck, options(8, 8), &HashMap::new(), seed);
        for rivals in [["2x3", "1x6"], ["bank", "shore"], ["up", "AUF"]] {
            assert_eq!(
                fronts
                    .iter()
                    .filter(|front| rivals.contains(&front.as_str()))
                    .count(),
                1
            );
        }
    }
}

#[test]
fn a_small_deck_gets_the_board_that_it_fills_and_a_large_one_is_drawn_from_evenly() {
    let mut small = options(4, 4);
    let material = load(numbered(6))
        .unwrap()
        .deck
        .draw(&mut small, &HashMap::new(), 0)
        .unwrap();
    assert_eq!(small.size, Size::of(4, 3));
    assert!(Setup::deal(small, material, 0, Origin::Dealt).is_some());
    let deck = load(numbered(20)).unwrap().deck;
    assert_even(
        (0..1000).flat_map(|seed| fronts(&deck, options(2, 2), &HashMap::new(), seed)),
        20,
    );
}

#[test]
fn the_pairs_missed_most_come_back_in_the_next_deal() {
    let deck = load(numbered(500)).unwrap().deck;
    let mut options = options(4, 2);
    let material = deck.draw(&mut options, &HashMap::new(), 1).unwrap();
    let mut game = Pairs::new(&Setup::deal(options, material, 1, Origin::Dealt).unwrap());
    game.play(0, &Input::Start);
    for place in [0, 1] {
        game.play(0, &Input::Pick(options.size.pos(place)));
    }
    let trouble = trouble_in(&game).into_iter();
    let missed: HashMap<_, _> = trouble.map(|(pair, it)| (pair, it.weight)).collect();
    assert_eq!(missed.len(), 2);
    for seed in 2..10 {
        let fronts = fronts(&deck, options, &missed, seed);
        assert!(missed.keys().all(|[front, _]| fronts.contains(front)));
    }
}

#[test]
fn deals_go_through_all_unseen_pairs_before_they_repeat_a_known_one() {
    let deck = load(numbered(20)).unwrap().deck;
    let mut known = HashMap::new();
    for seed in 0..5 {
        for front in fronts(&deck, options(4, 2), &known, seed) {
            let back = front.replace('f', "b");
            assert_eq!(known.insert([front, back], 0), None);
        }
    }
    assert_eq!(fronts(&deck, options(4, 2), &known, 5).len(), 4);
}
