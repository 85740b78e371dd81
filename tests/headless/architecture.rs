//! The imports point one way, and `docs/development/architecture.md` maps every folder.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// A module's path below the crate, such as `["gui", "kit", "task"]`.
type Module = Vec<String>;

/// Among the children of a module, one may import only those to its right. `*` is any game.
const ORDERS: [(&str, &[&str]); 4] = [
    ("", &["cli", "gui", "play", "store", "i18n", "base"]),
    ("", &["cli", "gui", "play", "games", "i18n", "base"]),
    ("games/*", &["text", "formats", "solver", "rules"]),
    ("gui", &["app", "games", "session", "board", "kit"]),
];
const GAMES: [&str; 3] = ["mines", "pairs", "cards"];

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
}

/// The source of every module but the tests.
fn modules(folder: &Path, parent: &[String]) -> BTreeMap<Module, String> {
    let mut found = BTreeMap::new();
    for path in entries(folder) {
        let name = path.file_stem().unwrap().to_string_lossy().into_owned();
        let own = [parent, std::slice::from_ref(&name)].concat();
        match name.as_str() {
            "tests" | "lib" | "main" => {}
            _ if path.is_dir() => found.extend(modules(&path, &own)),
            _ if path.extension().is_none_or(|it| it != "rs") => {}
            "mod" => _ = found.insert(parent.to_vec(), fs::read_to_string(path).unwrap()),
            _ => _ = found.insert(own, fs::read_to_string(path).unwrap()),
        }
    }
    found
}

/// Every path in the code that starts with `crate` or `super`. `prefix` is that of a `use` list.
fn paths(code: TokenStream, own: &[String], prefix: Option<&Module>, found: &mut Vec<Module>) {
    let mut path = prefix.cloned();
    let mut name = String::new();
    for token in code {
        match token {
            TokenTree::Ident(word) => {
                name = word.to_string();
                match (name.as_str(), &mut path) {
                    ("crate", _) => path = Some(Vec::new()),
                    ("super", Some(path)) => _ = path.pop(),
                    ("super", None) => path = Some(own[..own.len() - 1].to_vec()),
                    (_, Some(path)) => path.push(name.clone()),
                    (_, None) => {}
                }
            }
            TokenTree::Punct(sign) if sign.as_char() == ':' => {}
            TokenTree::Group(_) if name == "tests" => name.clear(),
            TokenTree::Group(list) if list.delimiter() == Delimiter::Brace && path.is_some() => {
                found.extend(path.clone());
                paths(list.stream(), own, path.take().as_ref(), found);
            }
            other => {
                found.extend(std::mem::replace(&mut path, prefix.cloned()));
                if let TokenTree::Group(group) = other {
                    paths(group.stream(), own, None, found);
                }
            }
        }
    }
    found.extend(path);
}

/// For each module, which of its children import which.
fn imports_among_children() -> BTreeMap<Module, BTreeSet<(String, String)>> {
    let modules = modules(&root().join("src"), &[]);
    let mut imports = BTreeMap::<_, BTreeSet<_>>::new();
    for (own, source) in &modules {
        let mut found = Vec::new();
        paths(source.parse().unwrap(), own, None, &mut found);
        for path in found {
            let shared = own.iter().zip(&path).take_while(|(a, b)| a == b).count();
            if let (Some(from), Some(to)) = (own.get(shared), path.get(shared))
                && modules.contains_key(&path[..=shared])
            {
                imports
                    .entry(own[..shared].to_vec())
                    .or_default()
                    .insert((from.clone(), to.clone()));
            }
        }
    }
    imports
}

fn is_forbidden(parent: &[String], from: &str, to: &str) -> bool {
    let place = match parent {
        [games, _] if games == "games" => "games/*".into(),
        _ => parent.join("/"),
    };
    let rank = |order: &[&str], name| order.iter().position(|known| *known == name);
    let mut orders = ORDERS.iter().filter(|(known, _)| *known == place);
    orders.any(|(_, order)| rank(order, to).is_some_and(|to| Some(to) < rank(order, from)))
        || place.is_empty() && [from, to].contains(&"store") && [from, to].contains(&"games")
        || place.ends_with("games") && GAMES.contains(&to) && from != "category"
}

#[test]
fn imports_point_one_way() {
    let imports = imports_among_children();
    assert!(imports[&Vec::new()].contains(&("gui".into(), "play".into())));
    let mut wrong = Vec::new();
    for (parent, pairs) in &imports {
        let forbidden = pairs
            .iter()
            .filter(|(from, to)| is_forbidden(parent, from, to));
        wrong.extend(forbidden.map(|(from, to)| format!("{}: {from} → {to}", parent.join("/"))));
    }
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn no_imports_run_in_a_circle() {
    let mut circles = imports_among_children();
    circles.retain(|_, pairs| {
        // What is left when every import without a way in or on is gone lies on a circle.
        for _ in 0..pairs.len() {
            let (froms, tos): (BTreeSet<_>, BTreeSet<_>) = pairs.iter().cloned().unzip();
            pairs.retain(|(from, to)| tos.contains(from) && froms.contains(to));
        }
        !pairs.is_empty()
    });
    assert!(circles.is_empty(), "{circles:?}");
}

#[test]
fn few_files_lie_loose() {
    for folder in ["src", "src/gui"] {
        let loose = entries(&root().join(folder)).filter(|path| path.is_file());
        assert!(loose.count() <= 5, "{folder}");
    }
}

#[test]
fn the_map_names_the_folders_that_there_are() {
    let text = fs::read_to_string(root().join("docs/development/architecture.md")).unwrap();
    let rows = text.lines().filter_map(|line| line.strip_prefix("| `src/"));
    let mapped: BTreeSet<_> = rows
        .filter_map(|row| row.split('`').next())
        .map(str::to_owned)
        .collect();
    let modules = modules(&root().join("src"), &[]);
    let folders = modules
        .keys()
        .filter(|module| root().join("src").join(module.join("/")).is_dir());
    let is_room = |module: &&Module| {
        module.len() <= 2 && module[0] != "cli" && module[0] != "store"
            || module.len() == 1
            || module.len() == 3 && module[..2] == ["games", "mines"]
    };
    let rooms: BTreeSet<_> = folders
        .filter(is_room)
        .map(|module| module.join("/"))
        .collect();
    assert_eq!(mapped, rooms);
}
