//! The tag pairs that head a game.

use super::GameResult;

/// The tags that every game should have, in their order.
const ROSTER: [&str; 7] = ["Event", "Site", "Date", "Round", "White", "Black", "Result"];

/// A game's tags, in the order of the file. Names match in any letter case.
///
/// ```
/// let mut tags = ettu_records::pgn::Tags::default();
/// tags.set("Event", "Round one");
/// tags.set("EVENT", "Final");
/// assert_eq!((tags.get("event"), tags.iter().count()), (Some("Final"), 1));
/// ```
#[derive(Clone, Debug, Default, Eq)]
pub struct Tags {
    list: Vec<Tag>,
    /// Whether they are kept in the standard's order, which those of a file need not have.
    is_sorted: bool,
}

impl PartialEq for Tags {
    fn eq(&self, other: &Self) -> bool {
        self.list == other.list
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Tag {
    name: String,
    value: String,
    /// The value as it stands between the quotes. Programs disagree on escapes, so a file keeps its own. `None`
    /// where it is just the value.
    spelling: Option<String>,
}

impl Tags {
    /// The value of the first tag with this name.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.iter().find(|(other, _)| other.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// Replaces a tag's value, or adds the tag: in its place if the record is a [new](super::Record::new) one, and
    /// otherwise at the end.
    ///
    /// Any text is safe: a control character in the value becomes a space, and a character that a name cannot
    /// hold becomes `_`.
    pub fn set(&mut self, name: &str, value: impl AsRef<str>) {
        let name = name.replace(|c| !u8::try_from(c).is_ok_and(is_name_byte), "_");
        let name = if name.is_empty() { "_".to_owned() } else { name };
        let value = value.as_ref().replace(char::is_control, " ");
        let spelling = value.contains(['\\', '"']).then(|| value.replace('\\', r"\\").replace('"', r#"\""#));
        match self.list.iter_mut().find(|tag| tag.name.eq_ignore_ascii_case(&name)) {
            Some(tag) => (tag.value, tag.spelling) = (value, spelling),
            None => {
                let is_before = |tag: &Tag| !self.is_sorted || rank(&tag.name) < rank(&name);
                self.list.insert(self.list.partition_point(is_before), Tag { name, value, spelling });
            }
        }
    }

    /// Removes every tag with this name.
    pub fn remove(&mut self, name: &str) {
        self.list.retain(|tag| !tag.name.eq_ignore_ascii_case(name));
    }

    /// Each tag's name and value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.list.iter().map(|tag| (tag.name.as_str(), tag.value.as_str()))
    }

    /// The seven standard tags, as unknown.
    pub(super) fn roster() -> Self {
        let mut tags = Self { list: Vec::new(), is_sorted: true };
        ROSTER.iter().zip(["?", "?", "????.??.??", "?", "?", "?", "*"]).for_each(|(name, value)| tags.set(name, value));
        tags
    }

    pub(super) fn result(&self) -> Option<GameResult> {
        self.get("Result").and_then(GameResult::parse)
    }

    pub(super) fn len(&self) -> usize {
        self.list.len()
    }

    pub(super) fn push_spelled(&mut self, name: &str, spelling: &str) {
        let escaped = spelling.bytes().any(|byte| matches!(byte, b'\\' | b'"')).then(|| spelling.to_owned());
        let value = escaped.as_deref().map_or_else(|| spelling.to_owned(), unescape);
        self.list.push(Tag { name: name.to_owned(), value, spelling: escaped });
    }

    pub(super) fn spelled(&self) -> impl Iterator<Item = (&str, &str)> {
        self.list.iter().map(|tag| (tag.name.as_str(), tag.spelling.as_ref().unwrap_or(&tag.value).as_str()))
    }
}

fn rank(name: &str) -> (usize, &str) {
    (ROSTER.iter().position(|&known| known == name).unwrap_or(ROSTER.len()), name)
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
