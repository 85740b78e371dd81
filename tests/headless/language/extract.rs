//! Finds every translatable string in the source tree.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use super::{files, places, root};
use crate::support::facedown;

#[derive(Debug, Default, PartialEq)]
pub struct Text {
    pub one: String,
    pub many: Option<String>,
    pub comments: BTreeSet<String>,
    pub sources: BTreeSet<String>,
}

/// Each string once, in the order of first use, so that neighbours give a translator context.
#[derive(Default)]
pub struct Found {
    pub texts: Vec<Text>,
    index: HashMap<String, usize>,
}

pub fn everything() -> Vec<Text> {
    let mut found = Found::default();
    found.read_module(&root().join("src/lib.rs"));
    for file in files("ui", "ui") {
        found.read_xml(&file, interface_text);
    }
    for file in files("resources/desktop", "xml") {
        found.read_xml(&file, metadata_text);
    }
    for file in files("resources/desktop", "desktop") {
        found.read_desktop_entry(&file);
    }
    let help: Vec<String> = serde_json::from_str(&facedown(&["help-texts"]).stdout).unwrap();
    for text in help {
        let comment = "Shown by --help. Options and their values stay in English.";
        found.add(&root().join("src/cli/mod.rs"), text, None, Some(comment));
    }
    found.texts
}

impl Found {
    fn add(&mut self, file: &Path, one: String, many: Option<String>, comment: Option<&str>) {
        assert!(!one.is_empty(), "{} marks an empty string", file.display());
        let at = *self.index.entry(one.clone()).or_insert(self.texts.len());
        if at == self.texts.len() {
            let many = many.clone();
            self.texts.push(Text {
                one,
                many,
                ..Text::default()
            });
        }
        let text = &mut self.texts[at];
        assert_eq!(text.many, many, "{:?} has two plurals", text.one);
        let source = file.strip_prefix(root()).unwrap().to_string_lossy();
        text.sources.insert(source.replace('\\', "/"));
        text.comments.extend(comment.map(str::to_owned));
    }

    fn read_module(&mut self, file: &Path) {
        self.read_rust(file, &fs::read_to_string(file).unwrap());
    }

    /// Follows `mod` declarations, so that files which only tests use are left out.
    fn read_rust(&mut self, file: &Path, source: &str) {
        let lines: Vec<&str> = source.lines().collect();
        self.read_tokens(file, &lines, source.parse().unwrap());
    }

    fn read_tokens(&mut self, file: &Path, lines: &[&str], tokens: TokenStream) {
        use TokenTree::{Group, Ident, Punct};
        let tokens = without_test_items(tokens);
        for at in 0..tokens.len() {
            match &tokens[at..] {
                [Ident(word), Ident(name), Punct(end), ..]
                    if word == "mod" && end.as_char() == ';' =>
                {
                    self.read_module(&child_module(file, &name.to_string()));
                }
                [Ident(name), Punct(bang), Group(call), ..]
                    if bang.as_char() == '!'
                        && ["tr", "trn", "tr_later"].iter().any(|known| name == known) =>
                {
                    let comment = comment_above(lines, name.span().start().line);
                    self.read_call(file, &name.to_string(), call.stream(), comment);
                }
                [Group(group), ..] => self.read_tokens(file, lines, group.stream()),
                _ => {}
            }
        }
    }

    fn read_call(&mut self, file: &Path, name: &str, call: TokenStream, comment: Option<String>) {
        let site = format!("{}: {name}!({call})", file.display());
        let tokens: Vec<TokenTree> = call.into_iter().collect();
        let arguments: Vec<_> = tokens.split(|token| is_punctuation(token, ',')).collect();
        let literal = |at: usize| {
            let parsed = litrs::StringLit::parse(arguments[at][0].to_string());
            let parsed = parsed.unwrap_or_else(|_| panic!("{site} needs a string literal"));
            parsed.value().to_owned()
        };
        let one = literal(0);
        let many = (name == "trn").then(|| literal(1));
        if name != "tr_later" {
            let named = arguments.iter().filter_map(|argument| match argument {
                [place, equals, ..] if is_punctuation(equals, '=') => Some(place.to_string()),
                _ => None,
            });
            let given = named.chain(many.as_ref().map(|_| "n".to_owned())).collect();
            let mut wanted = many.iter().chain([&one]).map(|text| places(text));
            assert!(
                wanted.all(|places| places.is_subset(&given)),
                "{site} leaves a place empty"
            );
        }
        self.add(file, one, many, comment.as_deref());
    }

    fn read_xml(&mut self, file: &Path, text_of: fn(roxmltree::Node) -> Option<String>) {
        let source = fs::read_to_string(file).unwrap();
        for node in roxmltree::Document::parse(&source).unwrap().descendants() {
            if let Some(text) = text_of(node) {
                self.add(file, text, None, node.attribute("comments"));
            }
        }
    }

    fn read_desktop_entry(&mut self, file: &Path) {
        let source = fs::read_to_string(file).unwrap();
        for (key, value) in source.lines().filter_map(|line| line.split_once('=')) {
            let comment = (key == "Keywords").then_some("Search terms. Keep the semicolons.");
            if ["Name", "GenericName", "Comment", "Keywords"].contains(&key) && value != "Facedown"
            {
                self.add(file, value.to_owned(), None, comment);
            }
        }
    }
}

fn interface_text(node: roxmltree::Node) -> Option<String> {
    let marked = matches!(node.attribute("translatable"), Some("yes" | "true" | "1"));
    marked.then(|| node.text().unwrap_or_default().to_owned())
}

/// The AppStream and MIME elements that `msgfmt --xml` translates, spaced as it looks them up.
fn metadata_text(node: roxmltree::Node) -> Option<String> {
    let words = node.text()?.split_whitespace().collect::<Vec<_>>();
    let wanted = ["summary", "p", "li", "comment"].contains(&node.tag_name().name());
    wanted.then(|| words.join(" "))
}

fn is_punctuation(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(found) if found.as_char() == mark)
}

fn without_test_items(tokens: TokenStream) -> Vec<TokenTree> {
    let mut kept = Vec::new();
    let mut in_test = false;
    for token in tokens {
        let group = |delimiter| match &token {
            TokenTree::Group(group) if group.delimiter() == delimiter => Some(group.stream()),
            _ => None,
        };
        if in_test {
            in_test = !is_punctuation(&token, ';') && group(Delimiter::Brace).is_none();
        } else if let Some(inside) =
            group(Delimiter::Bracket).map(|inside| inside.to_string().replace(' ', ""))
            && (inside == "cfg(test)" || inside.starts_with("cfg(all(test,"))
        {
            in_test = true;
        } else {
            kept.push(token);
        }
    }
    kept
}

fn child_module(parent: &Path, name: &str) -> PathBuf {
    let folder = if parent.ends_with("mod.rs") || parent.ends_with("lib.rs") {
        parent.parent().unwrap().to_owned()
    } else {
        parent.with_extension("")
    };
    let file = folder.join(format!("{name}.rs"));
    if file.exists() {
        file
    } else {
        folder.join(name).join("mod.rs")
    }
}

/// The `// Translators:` comment that ends just above `line`, which counts from 1.
fn comment_above(lines: &[&str], line: usize) -> Option<String> {
    let above = lines[..line - 1].iter().rev();
    let mut comment: Vec<&str> = above
        .map_while(|line| Some(line.trim().strip_prefix("//")?.trim()))
        .collect();
    comment.reverse();
    let comment = comment.join(" ");
    Some(comment.split_once("Translators:")?.1.trim().to_owned())
}

#[test]
fn nested_calls_and_comments_are_found_and_test_code_is_not() {
    let mut found = Found::default();
    let source = r#"
        #[cfg(test)]
        mod absent;
        fn shown() {
            // Translators: a verb,
            // not a noun.
            println!("{}", tr!("Flag {what}", what = text::trn!("a \"cell\"", "{n} \
                cells", 2)));
            // tr!("In a comment")
        }
        #[cfg(test)]
        mod tests { fn hidden() { tr!("In a test"); } }
        const LATER: &str = tr_later!("Cat");"#;
    found.read_rust(&root().join("src/sample.rs"), source);
    let texts: Vec<_> = found
        .texts
        .iter()
        .map(|text| (text.one.as_str(), text.many.as_deref()))
        .collect();
    assert_eq!(
        texts,
        [
            ("Flag {what}", None),
            ("a \"cell\"", Some("{n} cells")),
            ("Cat", None)
        ]
    );
    assert!(found.texts[0].comments.contains("a verb, not a noun."));
}

#[test]
#[should_panic = "leaves a place empty"]
fn a_place_without_a_value_is_caught() {
    let source = r#"tr!("Time: {seconds}", second = 1)"#;
    Found::default().read_rust(&root().join("src/sample.rs"), source);
}
