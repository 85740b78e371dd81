//! Telling a heading from a pair, and what it says of its columns.

use super::media;
use super::table::Row;

/// Each language's tag, and its names.
const LANGUAGES: &[(&str, &str)] = &[
    (
        "en",
        "english en englisch inglés ingles anglais 英语 英文 الإنجليزية eng английский angielski 英語 영어",
    ),
    (
        "de",
        "german de deutsch alemán aleman allemand 德语 الألمانية ger deu немецкий niemiecki",
    ),
    (
        "es",
        "spanish es spanisch español espanol espagnol 西班牙语 الإسبانية spa",
    ),
    (
        "fr",
        "french fr französisch francés français francais 法语 الفرنسية fra",
    ),
    (
        "zh",
        "chinese zh mandarin chinesisch chino chinois 中文 汉语 الصينية cn",
    ),
    ("ar", "arabic ar arabisch árabe arabe 阿拉伯语 العربية عربي"),
    ("it", "italian italienisch italiano italien 意大利语 it"),
    (
        "pt",
        "portuguese portugiesisch português portugués portugais pt",
    ),
    (
        "nl",
        "dutch niederländisch nederlands neerlandés néerlandais nl",
    ),
    ("ru", "russian russisch ruso russe русский 俄语 ru"),
    ("uk", "ukrainian ukrainisch ucraniano ukrainien українська"),
    ("pl", "polish polnisch polski polaco polonais pl"),
    ("tr", "turkish türkisch türkçe turco turc"),
    ("sv", "swedish schwedisch svenska sueco suédois"),
    ("el", "greek griechisch griego grec ελληνικά"),
    ("la", "latin latein latín"),
    (
        "ja",
        "japanese japanisch japonés japonais 日本語 日语 ja jp",
    ),
    ("ko", "korean koreanisch coreano coréen 한국어 韩语 ko kr"),
    ("hi", "hindi हिन्दी"),
    ("he", "hebrew hebräisch hebreo hébreu עברית"),
    ("vi", "vietnamese vi"),
    ("th", "thai th ไทย"),
    ("id", "indonesian"),
    ("cs", "czech čeština"),
    ("da", "danish dansk"),
    ("no", "norwegian norsk"),
    ("fi", "finnish suomi"),
    ("hu", "hungarian magyar"),
    ("ro", "romanian română"),
    ("fa", "persian farsi فارسی"),
    ("ur", "urdu"),
    ("bn", "bengali bangla"),
    ("ca", "catalan català"),
    ("yue", "cantonese"),
];
/// Each entry is one thing in several languages. Two names for the same thing make a pair.
const FRONTS: &[&str] = &[
    "word words vocab vocabulary headword lemma wort vokabel palabra mot parola palavra woord słowo слово 单词 词语 單字 單詞 単語 단어 كلمة الكلمة",
    "term begriff término terme термин 术语 用語 مصطلح",
    "expression phrase idiom ausdruck expresión frase",
    "question questions prompt frage pregunta вопрос 问题 問題 문제 سؤال السؤال",
    "front vorderseite anverso recto 正面",
    "sum problem aufgabe suma operación calcul somme 算式 مسألة",
    "country land país pays страна 国家 دولة",
    "kanji hanzi character characters simplified traditional hangul 汉字 漢字",
    "infinitive infinitiv infinitivo infinitif",
    "source",
];
const BACKS: &[&str] = &[
    "translation translations übersetzung traducción traduction traduzione tradução vertaling tłumaczenie перевод 翻译 翻譯 訳 ترجمة الترجمة",
    "definition definitions def definición définition определение 定义 تعريف",
    "meaning meanings gloss bedeutung significado sens значение 意思 释义 意味 뜻 의미 معنى المعنى",
    "answer answers antwort respuesta réponse ответ 答案 答え 정답 جواب الجواب",
    "back rückseite reverso verso 背面",
    "result solution ergebnis lösung resultado résultat 结果 الناتج",
    "name text label nombre texto nom texte 名称 اسم",
    "capital hauptstadt capitale столица 首都 عاصمة",
    "target",
];
/// Columns that say something about a pair, but are neither of its sides.
const EXTRAS: &[&str] = &[
    "id # № no nr num number index rank guid nummer número numéro 序号 编号 番号 번호",
    "lesson chapter unit week day lektion kapitel lección leçon lecon урок 课",
    "tags tag category topic theme deck group set kategorie thema categoría catégorie",
    "level difficulty frequency score cefr hsk jlpt niveau nivel",
    "reading pronunciation phonetic phonetics ipa pinyin zhuyin kana hiragana furigana romaji romanization transliteration transcription aussprache 拼音 音标 読み",
    "pos type class speech wortart 词性 詞性 品詞 품사",
    "gender article plural genus artikel género genre",
    "example examples sentence context usage beispiel ejemplo exemple пример 例句 例文 예문",
    "note notes comment hint notiz nota remarque",
    "picture image photo file bild foto datei imagen 图片 صورة",
    "audio sound url link",
    "date datum fecha",
];

/// What a heading calls a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Name {
    /// With its tag.
    Language(&'static str),
    /// These three have their entry in the lists above.
    Front(&'static str),
    Back(&'static str),
    Extra(&'static str),
}

impl Name {
    /// Knows `English (UK)`, `german_word` and `Part of speech` too.
    pub fn of(text: &str) -> Option<Self> {
        let words = words_of(text);
        let known: Vec<Self> = words.iter().filter_map(|it| Self::of_word(it)).collect();
        if known.len() < words.len() && !text.contains('_') {
            return None;
        }
        // `word_id` is an ID, and `English meaning` a meaning.
        known.into_iter().min_by_key(|name| match name {
            Self::Extra(_) => 0,
            Self::Back(_) => 1,
            Self::Language(_) => 2,
            Self::Front(_) => 3,
        })
    }

    fn of_word(word: &str) -> Option<Self> {
        let has_word = |entry: &str| entry.split(' ').any(|name| name == word);
        let find = |entries: &[&'static str]| entries.iter().copied().find(|it| has_word(it));
        let language = LANGUAGES.iter().find(|(_, names)| has_word(names));
        language
            .map(|(tag, _)| Self::Language(tag))
            .or_else(|| find(FRONTS).map(Self::Front))
            .or_else(|| find(BACKS).map(Self::Back))
            .or_else(|| find(EXTRAS).map(Self::Extra))
    }
}

/// In lower case, and without a remark in brackets or words that say nothing.
fn words_of(text: &str) -> Vec<String> {
    let text = text.split(['(', '（']).next().unwrap_or_default();
    let text = text.to_lowercase().replace("partofspeech", "pos");
    let words = text.split([' ', '_', '.', '/', ':']);
    let words = words.filter(|word| !["", "in", "part", "of"].contains(word));
    words.take(8).map(str::to_owned).collect()
}

/// The tag of the language that a column's heading names.
pub fn language(text: &str) -> Option<&'static str> {
    words_of(text)
        .iter()
        .find_map(|it| match Name::of_word(it) {
            Some(Name::Language(tag)) => Some(tag),
            _ => None,
        })
}

/// Whether the words of a row name its columns.
pub fn is_named(row: Row) -> bool {
    let names: Vec<Name> = row.filled().filter_map(Name::of).collect();
    let differ = names.iter().any(|name| *name != names[0]);
    // "no,number" and "en,day" are likelier pairs than headings.
    let is_extra = |name: &Name| matches!(name, Name::Extra(_));
    let is_doubtful = row.filled().count() == 2
        && names.iter().any(is_extra)
        && row.filled().any(|cell| cell.len() < 3);
    differ && !is_doubtful && (names.len() > 2 || 2 * names.len() >= row.filled().count())
}

/// Whether the first row names the columns: by its words, or by standing as text above a column
/// of nothing but numbers or pictures.
pub fn is_first(rows: &[Row]) -> bool {
    let [first, second, ..] = *rows else {
        return false;
    };
    let rest = &rows[1..];
    let names_language = |row: Row| {
        // "en", "de" and "es" are words too.
        let mut words = row.filled().filter(|cell| cell.len() > 3);
        words.any(|cell| matches!(Name::of(cell), Some(Name::Language(_))))
    };
    let names: Vec<Name> = first.filled().filter_map(Name::of).collect();
    let has_one_language = names.len() == 1 && names_language(first) && !names_language(second);
    let is_numbered = first.cell(0).strip_suffix(['1', 'A']).is_some_and(|start| {
        start.len() > 2 && first.cell(1).strip_suffix(['2', 'B']) == Some(start)
    });
    let stands_out = |is_data: fn(&str) -> bool| {
        let is_all_data = |column| rest.iter().all(|row| is_data(row.cell(column)));
        !first.cells().any(is_data) && (0..first.width()).any(is_all_data)
    };
    // In a wide table, one name is enough unless the row translates it.
    let has_one_name = first.filled().count() > 2 && matches!(names[..], [Name::Front(_)]);
    is_named(first)
        || has_one_name
        || has_one_language
        || is_numbered
        || is_rule(second)
        || rest.len() > 1 && (stands_out(has_digit) || stands_out(media::is_picture_name))
}

/// Whether it is a line drawn with dashes, as under the heading of a Markdown table.
pub fn is_rule(row: Row) -> bool {
    let is_drawn = |cell: &str| cell.len() > 2 && cell.chars().all(|it| "-=:+".contains(it));
    row.filled().all(is_drawn)
}

fn has_digit(text: &str) -> bool {
    text.contains(char::is_numeric)
}
