//! The tag pairs that head a game.

use super::GameResult;

/// A game's tags, in the order of the file. Names match in any letter case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags(Vec<Tag>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Tag {
    name: String,
    value: String,
    /// The value as it stands between the quotes. Programs disagree on escapes, so a file keeps its own.
    spelling: String,
}

impl Tags {
    /// The value of the first tag with this name.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.iter().find(|(other, _)| other.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// Replaces a tag's value, or adds the tag at the end.
    ///
    /// Any text is safe: a control character in the value becomes a space, and a character that a name cannot
    /// hold becomes `_`.
    pub fn set(&mut self, name: &str, value: impl AsRef<str>) {
        let name = name.replace(|c| !u8::try_from(c).is_ok_and(is_name_byte), "_");
        let name = if name.is_empty() { "_".to_owned() } else { name };
        let value = value.as_ref().replace(char::is_control, " ");
        let spelling = value.replace('\\', r"\\").replace('"', r#"\""#);
        match self.0.iter_mut().find(|tag| tag.name.eq_ignore_ascii_case(&name)) {
            Some(tag) => (tag.value, tag.spelling) = (value, spelling),
            None => self.0.push(Tag { name, value, spelling }),
        }
    }

    /// Removes every tag with this name.
    pub fn remove(&mut self, name: &str) {
        self.0.retain(|tag| !tag.name.eq_ignore_ascii_case(name));
    }

    /// Each tag's name and value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|tag| (tag.name.as_str(), tag.value.as_str()))
    }

    pub(super) fn result(&self) -> Option<GameResult> {
        self.get("Result").and_then(GameResult::parse)
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn push_spelled(&mut self, name: &str, spelling: &str) {
        self.0.push(Tag { name: name.to_owned(), value: unescape(spelling), spelling: spelling.to_owned() });
    }

    pub(super) fn spelled(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|tag| (tag.name.as_str(), tag.spelling.as_str()))
    }
}

pub(super) fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"_+#=:-".contains(&byte)
}

/// Only `\\` and `\"` are escapes, so a Windows path keeps its backslashes.
fn unescape(spelling: &str) -> String {
    let mut value = String::with_capacity(spelling.len());
    let mut chars = spelling.chars().peekable();
    while let Some(c) = chars.next() {
        value.push(chars.next_if(|&next| c == '\\' && matches!(next, '\\' | '"')).unwrap_or(c));
    }
    value
}
