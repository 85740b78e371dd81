//! From the user's locale settings to the names of catalogues.

/// The catalogues to try, best first. The list ends where the user prefers English.
pub fn wanted<P: Iterator<Item = String>>(
    variable: impl Fn(&str) -> Option<String>,
    platform: impl FnOnce() -> P,
) -> Vec<String> {
    let set = |name| variable(name).filter(|value| !value.is_empty());
    let locale = ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().find_map(set);
    // Scripts set these to get English. As in gettext, that overrules the list; C.UTF-8 does not.
    if matches!(locale.as_deref(), Some("C" | "POSIX")) {
        return Vec::new();
    }
    let list = set("LANGUAGE").unwrap_or_default();
    let mut locales: Vec<String> = list.split(':').map(str::to_owned).collect();
    match locale {
        Some(locale) => locales.push(locale),
        None => locales.extend(platform()),
    }
    locales
        .iter()
        .flat_map(|locale| names(locale))
        .take_while(|name| !["en", "c", "posix"].contains(&name.as_str()))
        .collect()
}

/// The catalogues that serve a POSIX locale (`de_AT.UTF-8@euro`) or a BCP 47 tag (`zh-Hans-CN`).
fn names(locale: &str) -> Vec<String> {
    let tag = locale.split(['.', '@']).next().unwrap_or_default();
    let tag = tag.trim().to_ascii_uppercase();
    let mut parts = tag.split(['_', '-']);
    let language = parts.next().unwrap_or_default().to_ascii_lowercase();
    let parts: Vec<&str> = parts.collect();
    if language.is_empty() {
        return Vec::new();
    }
    if language == "zh" {
        // The script decides; it comes before the region, which otherwise implies it.
        let traditional = matches!(parts.first(), Some(&("HANT" | "TW" | "HK" | "MO")));
        return vec![if traditional { "zh_TW" } else { "zh_CN" }.to_owned()];
    }
    match parts.iter().find(|part| part.len() == 2) {
        Some(region) => vec![format!("{language}_{region}"), language],
        None => vec![language],
    }
}

#[cfg(test)]
mod tests {
    /// `environment` is as a shell would set it. The platform's own setting is Canadian French.
    #[track_caller]
    fn check(environment: &str, expected: &str) {
        let variable = |name: &str| {
            let mut settings = environment
                .split(' ')
                .filter_map(|pair| pair.split_once('='));
            Some(settings.find(|(known, _)| *known == name)?.1.to_owned())
        };
        let platform = || ["fr-CA".to_owned()].into_iter();
        assert_eq!(super::wanted(variable, platform).join(" "), expected);
    }

    #[test]
    fn the_variables_rank_as_in_gettext() {
        check("LANGUAGE=it:es LANG=de", "it es de");
        check("LC_ALL=es LC_MESSAGES=it LANG=de", "es");
        check("LC_ALL= LC_MESSAGES=it LANG=de", "it");
        check("LANGUAGE=:es: LANG=C.UTF-8", "es");
        check("", "fr_CA fr");
    }

    #[test]
    fn english_ends_the_search() {
        check("LANGUAGE=it:en:de", "it");
        check("LANGUAGE=en_GB LANG=de", "en_GB");
        check("LC_ALL=C LANG=de", "");
        check("LANG=POSIX", "");
    }

    #[test]
    fn the_c_locale_overrules_the_list_of_languages() {
        check("LANGUAGE=de LC_ALL=C LANG=de", "");
        check("LANGUAGE=de LC_MESSAGES=POSIX", "");
        check("LANGUAGE=de LC_ALL=es LANG=C", "de es");
    }

    #[test]
    fn a_region_falls_back_to_its_language() {
        check("LANG=de_AT.UTF-8@euro", "de_AT de");
        check("LANG=DE-at", "de_AT de");
        check("LANG=es-419", "es");
    }

    #[test]
    fn chinese_goes_by_its_script() {
        for simplified in ["zh", "zh_CN.UTF-8", "zh_SG", "zh-Hans", "zh-Hans-HK"] {
            check(&format!("LANG={simplified}"), "zh_CN");
        }
        for traditional in ["zh_TW", "zh_HK.Big5", "zh-Hant", "zh-Hant-CN"] {
            check(&format!("LANG={traditional}"), "zh_TW");
        }
    }
}
