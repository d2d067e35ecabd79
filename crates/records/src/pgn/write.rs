//! Writes PGN.

use std::fmt::{self, Write};

use ettu_core::{Color, Position};

use super::wrap::{self, WIDTH};
use super::{Line, Record, move_number};

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut tags = self.tags.clone();
        // A Result tag that says something else, such as a forfeit's `+/-`, stays unless there is a result to give.
        if tags.get("Result").is_none() || tags.result().unwrap_or_default() != self.result {
            tags.set("Result", self.result.to_string());
        }
        for (name, spelling) in tags.spelled() {
            writeln!(f, "[{name} \"{spelling}\"]")?;
        }
        writeln!(f)?;
        let mut page = Page { out: f, column: 0, opens: 0 };
        page.line(&self.line, &self.start)?;
        page.comments(&self.line.comments_after)?;
        page.word(&self.result.to_string())?;
        f.write_str("\n\n")
    }
}

/// Fills lines with words. A comment counts as one word, unless it is longer than a line.
struct Page<'a, W> {
    out: &'a mut W,
    column: usize,
    /// How many `(` wait for the next word.
    opens: usize,
}

impl<W: Write> Page<'_, W> {
    fn line(&mut self, line: &Line, start: &Position) -> fmt::Result {
        self.comments(&line.comments)?;
        let mut position = *start;
        let mut interrupted = true;
        for node in &line.moves {
            let san = node.mv.map_or_else(|| "--".to_owned(), |mv| position.san(mv));
            let is_numbered = interrupted || position.turn() == Color::White;
            self.word(&if is_numbered { format!("{} {san}", move_number(&position)) } else { san })?;
            node.nags.iter().try_for_each(|nag| self.word(&format!("${nag}")))?;
            self.comments(&node.comments)?;
            node.variations.iter().try_for_each(|variation| self.variation(variation, &position))?;
            interrupted = !node.comments.is_empty() || !node.variations.is_empty();
            position = node.play(&position);
        }
        Ok(())
    }

    fn variation(&mut self, line: &Line, start: &Position) -> fmt::Result {
        self.opens += 1;
        self.line(line, start)?;
        if self.opens > 0 || self.column >= WIDTH {
            self.word(")")?;
        } else {
            self.column += 1;
            self.out.write_char(')')?;
        }
        self.comments(&line.comments_after)
    }

    fn comments(&mut self, comments: &[String]) -> fmt::Result {
        comments.iter().try_for_each(|comment| self.comment(comment))
    }

    fn comment(&mut self, text: &str) -> fmt::Result {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        if text.contains('}') {
            // Braces cannot hold a `}`, but the form that runs to the end of the line can.
            return text.lines().try_for_each(|line| {
                self.word(&format!("; {line}"))?;
                self.column = 0;
                self.out.write_char('\n')
            });
        }
        // A tag at the start of a line and then a `{` would read as a comment that was cut off by the next game.
        let text = if text.contains('{') { text.replace("\n[", "\n [") } else { text };
        wrap::parts(&format!("{{{text}}}")).try_for_each(|part| self.word(part))
    }

    fn word(&mut self, word: &str) -> fmt::Result {
        if self.column > 0 {
            let fits = wrap::fits(self.column + self.opens, word);
            self.out.write_char(if fits { ' ' } else { '\n' })?;
            self.column = if fits { self.column + 1 } else { 0 };
        }
        self.column = word.rfind('\n').map_or(self.column + self.opens + word.len(), |at| word.len() - at - 1);
        write!(self.out, "{}{word}", "(".repeat(std::mem::take(&mut self.opens)))
    }
}
