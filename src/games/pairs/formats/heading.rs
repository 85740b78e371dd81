//! Telling a heading from a pair.

use super::pictures;
use super::table::Row;

/// More lines of one cell than this at the top are no title, but a deck that lacks a column.
pub const MOST_TITLES: usize = 3;

/// Each entry is one thing in several languages. Two names for the same thing make a pair.
const LANGUAGES: [&str; 20] = [
    "english en englisch inglés ingles anglais 英语 英文 الإنجليزية",
    "german de deutsch alemán aleman allemand 德语 الألمانية",
    "spanish es spanisch español espanol espagnol 西班牙语 الإسبانية",
    "french fr französisch francés français francais 法语 الفرنسية",
    "chinese zh mandarin chinesisch chino chinois 中文 汉语 الصينية",
    "arabic ar arabisch árabe arabe 阿拉伯语 العربية عربي",
    "italian italienisch italiano italien 意大利语",
    "portuguese portugiesisch português portugués portugais",
    "dutch niederländisch nederlands neerlandés néerlandais",
    "russian russisch ruso russe русский 俄语",
    "ukrainian ukrainisch ucraniano ukrainien українська",
    "polish polnisch polski polaco polonais",
    "turkish türkisch türkçe turco turc",
    "swedish schwedisch svenska sueco suédois",
    "greek griechisch griego grec ελληνικά",
    "latin latein latín",
    "japanese japanisch japonés japonais 日本語 日语",
    "korean koreanisch coreano coréen 한국어 韩语",
    "hindi हिन्दी",
    "hebrew hebräisch hebreo hébreu עברית",
];
const COLUMNS: [&str; 17] = [
    "word words wort vokabel palabra mot 单词 词语 كلمة الكلمة",
    "translation übersetzung traducción traduction 翻译 ترجمة الترجمة",
    "term begriff término terme 术语 مصطلح",
    "definition definición définition 定义 تعريف",
    "meaning bedeutung significado sens 意思 释义 معنى المعنى",
    "question prompt frage pregunta 问题 سؤال السؤال",
    "answer antwort respuesta réponse 答案 جواب الجواب",
    "front vorderseite anverso recto 正面",
    "back rückseite reverso verso 背面",
    "sum problem aufgabe suma operación calcul somme 算式 مسألة",
    "result solution ergebnis lösung resultado résultat 结果 الناتج",
    "picture image photo file bild foto datei imagen 图片 صورة",
    "name text label nombre texto nom texte 名称 اسم",
    "country land país pays 国家 دولة",
    "capital hauptstadt capitale 首都 عاصمة",
    "source",
    "target",
];

/// Whether the first row names the columns: by its words, or by standing as text above a column
/// of nothing but numbers or pictures.
pub fn is_first(rows: &[Row]) -> bool {
    let [first, rest @ ..] = rows else {
        return false;
    };
    let Some(second) = rest.first() else {
        return false;
    };
    let names = |row: &Row| [0, 1].map(|column| meaning(row.cell(column)));
    let has_language = |row| {
        names(row)
            .iter()
            .flatten()
            .any(|entry| LANGUAGES.contains(entry))
    };
    let is_named = match names(first) {
        [Some(a), Some(b)] => a != b,
        // "en", "de" and "es" are words too.
        _ => {
            has_language(first)
                && !has_language(second)
                && (0..2).all(|column| first.cell(column).len() > 2)
        }
    };
    let is_numbered = first.cell(0).strip_suffix(['1', 'A']).is_some_and(|start| {
        start.len() > 2 && first.cell(1).strip_suffix(['2', 'B']) == Some(start)
    });
    let stands_out = |is_data: fn(&str) -> bool| {
        (0..2).all(|column| !is_data(first.cell(column)))
            && (0..2).any(|column| rest.iter().all(|row| is_data(row.cell(column))))
    };
    is_named
        || is_numbered
        || rest.len() > 1 && (stands_out(has_digit) || stands_out(pictures::is_file_name))
}

fn has_digit(text: &str) -> bool {
    text.contains(char::is_numeric)
}

/// A remark in brackets, as in "English (UK)", does not count.
fn meaning(text: &str) -> Option<&'static str> {
    let text = text.split(['(', ':']).next()?.trim().to_lowercase();
    let mut entries = LANGUAGES.into_iter().chain(COLUMNS);
    entries.find(|entry| entry.split(' ').any(|name| name == text))
}
