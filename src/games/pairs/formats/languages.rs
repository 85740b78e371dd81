//! The language of a side of a deck, which decides the shapes of its letters and where its lines break.

use std::ops::RangeInclusive;

use super::heading;

const KANA: RangeInclusive<char> = '\u{3041}'..='\u{30fa}';
const HAN: RangeInclusive<char> = '\u{4e00}'..='\u{9fff}';
/// Scripts that one language has nearly to itself.
const SCRIPTS: [(&str, RangeInclusive<char>); 5] = [
    ("ja", KANA),
    ("ko", '\u{ac00}'..='\u{d7a3}'),
    ("th", '\u{e01}'..='\u{e5b}'),
    ("el", '\u{3ac}'..='\u{3ce}'),
    ("he", '\u{5d0}'..='\u{5ea}'),
];
/// Common characters in the forms that only simplified Chinese uses, and only traditional.
const SIMPLIFIED: &str = "这们说个为时对发过还么样见长门东车书买爱饭电话语汉鸟马鱼";
const TRADITIONAL: &str = "這們說學國會來對發麼樣關點體經讓與從當氣實變";

/// By its `heading`, or else by the script of its `text`. `context` is the text of all columns,
/// where readings in kana tell Japanese from Chinese.
pub fn detect(heading: &str, text: &str, context: &str) -> Option<String> {
    let count = |text: &str, script: &RangeInclusive<char>| {
        text.chars().filter(|it| script.contains(it)).count()
    };
    let count_of = |common: &str| text.chars().filter(|&it| common.contains(it)).count();
    let letters = text.chars().filter(|it| it.is_alphabetic()).count();
    let by_script = || {
        let mut scripts = SCRIPTS.iter();
        match scripts.find(|(_, script)| 5 * count(text, script) > letters) {
            Some((tag, _)) => Some(*tag),
            None if 5 * count(text, &HAN) <= letters => None,
            None if count(context, &KANA) > 0 && count_of(SIMPLIFIED) == 0 => Some("ja"),
            None => Some("zh"),
        }
    };
    let tag = match heading::language(heading).or_else(by_script)? {
        "zh" if count_of(TRADITIONAL) > count_of(SIMPLIFIED) => "zh-tw",
        "zh" => "zh-cn",
        tag => tag,
    };
    Some(tag.to_owned())
}
