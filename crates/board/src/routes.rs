//! The routes, which the page's `api.js` calls.

use ettu_core::{Color, Kind, Rules};
use ettu_tables::Tables;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::answer::Answer;
use crate::import::{self, Import};
use crate::line::{self, Line};
use crate::notes::SortedNotes;
use crate::opponent::{self, Clock};
use crate::refused::Refused;
use crate::rule_set::RuleSet;
use crate::sheet::Sheet;
use crate::view::PositionView;
use crate::{analysis, book, endings, practice, puzzles};

/// Answers the page.
#[derive(Clone, Debug)]
pub struct Board {
    first_game: Rules,
    tables: Tables,
}

#[derive(Deserialize)]
struct RulesRequest {
    rules: Option<String>,
}

#[derive(Deserialize)]
struct MoveRequest {
    line: Line,
    text: String,
}

#[derive(Deserialize)]
struct NotesRequest {
    sheet: Sheet,
    index: usize,
}

#[derive(Deserialize)]
struct ReplyRequest {
    line: Line,
    level: u8,
    clock: Option<Clock>,
}

#[derive(Deserialize)]
struct DrawRequest {
    line: Line,
    ettu: Side,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Side {
    White,
    Black,
}

#[derive(Deserialize)]
struct AnalysisRequest {
    line: Line,
    lines: usize,
}

#[derive(Deserialize)]
struct PracticeRequest {
    rules: String,
    piece: char,
}

impl Board {
    /// A new visitor gets a game under `first_game`.
    pub fn new(first_game: Rules) -> Self {
        Self { first_game, tables: Tables::new() }
    }

    /// The same, with more endings than those that need no files.
    pub fn with_tables(self, tables: Tables) -> Self {
        Self { tables, ..self }
    }

    /// `body` is JSON or, where PGN is read, the file.
    pub fn answer(&self, route: &str, body: &[u8]) -> Result<Answer, Refused> {
        let unknown = || Refused::Route(route.to_owned());
        Ok(match *route.split('/').collect::<Vec<_>>() {
            ["rules"] => Answer::ready(&RuleSet::new(self.rules(read(body)?)?)),
            ["position"] => position(&read(body)?)?,
            ["move"] => play(&read(body)?)?,
            ["sheet"] => sheet(&read(body)?)?,
            ["pgn", "read", rules, index] => {
                Answer::ready(&Import::read(body, index.parse().map_err(|_| unknown())?, rules.parse()?)?)
            }
            ["pgn", "games", rules] => Answer::ready(&import::every_game(body, rules.parse()?)?),
            ["pgn", "write"] => Answer::ready(&read::<Sheet>(body)?.record()?.to_string()),
            ["notes"] => notes(&read(body)?)?,
            ["book"] => Answer::ready(&book::moves(&read::<Line>(body)?.game()?)),
            ["puzzles"] => Answer::ready(&puzzles::of(self.rules(read(body)?)?)?),
            ["reply"] => reply(read(body)?)?,
            ["hint"] => hint(&read(body)?)?,
            ["draw"] => draw(read(body)?)?,
            ["analyse"] => analyse(read(body)?)?,
            ["review"] => review(&read(body)?)?,
            ["solve"] => self.solve(&read(body)?)?,
            ["practice"] => self.practice(&read(body)?)?,
            _ => return Err(unknown()),
        })
    }

    fn rules(&self, request: RulesRequest) -> Result<Rules, Refused> {
        Ok(request.rules.map_or(Ok(self.first_game), |text| text.parse())?)
    }

    fn solve(&self, line: &Line) -> Result<Answer, Refused> {
        let (game, tables) = (line.game()?, self.tables.clone());
        if game.position().occupied().len() > tables.max_men(game.position().rules()) {
            return Ok(Answer::ready(&()));
        }
        Ok(Answer::search(move |engine| endings::solve(engine.page, &tables, &game)))
    }

    fn practice(&self, request: &PracticeRequest) -> Result<Answer, Refused> {
        let (rules, tables) = (request.rules.parse()?, self.tables.clone());
        let kind = Kind::from_letter(request.piece).filter(|&kind| kind != Kind::King);
        let kind = kind.ok_or(Refused::Piece(request.piece))?;
        Ok(Answer::search(move |engine| practice::find(engine.page, &tables, rules, kind)))
    }
}

fn read<T: DeserializeOwned>(body: &[u8]) -> Result<T, Refused> {
    Ok(serde_json::from_slice(body)?)
}

fn position(line: &Line) -> Result<Answer, Refused> {
    let game = line.game()?;
    let warnings = if line.has_moves() { Vec::new() } else { line.warnings(game.start()) };
    Ok(Answer::ready(&PositionView::new(&game, line.ending(&game), warnings)))
}

fn play(MoveRequest { line, text }: &MoveRequest) -> Result<Answer, Refused> {
    let mut game = line.game()?;
    game.play(line::typed_move(game.position(), text)?)?;
    Ok(Answer::ready(&PositionView::new(&game, line.ending(&game), Vec::new())))
}

fn sheet(line: &Line) -> Result<Answer, Refused> {
    let record = line.record()?;
    let warnings = line.warnings(record.start());
    Ok(Answer::ready(&Sheet::new(record, warnings)?))
}

fn notes(NotesRequest { sheet, index }: &NotesRequest) -> Result<Answer, Refused> {
    Ok(Answer::ready(&SortedNotes::new(&sheet.record()?, *index)?))
}

fn reply(ReplyRequest { line, level, clock }: ReplyRequest) -> Result<Answer, Refused> {
    let game = line.game()?;
    Ok(Answer::search(move |engine| opponent::reply(engine, &game, level, clock)))
}

fn hint(line: &Line) -> Result<Answer, Refused> {
    let game = line.game()?;
    Ok(Answer::search(move |engine| opponent::hint(engine, &game)))
}

fn draw(DrawRequest { line, ettu }: DrawRequest) -> Result<Answer, Refused> {
    let game = line.game()?;
    let ettu = if matches!(ettu, Side::White) { Color::White } else { Color::Black };
    Ok(Answer::search(move |engine| opponent::answer_draw_offer(engine, &game, ettu)))
}

fn analyse(AnalysisRequest { line, lines }: AnalysisRequest) -> Result<Answer, Refused> {
    let game = line.game()?;
    Ok(Answer::search(move |engine| analysis::analyse(engine, &game, lines)))
}

fn review(line: &Line) -> Result<Answer, Refused> {
    let (earlier, game) = line.stretches()?;
    let has_ended = line.ending(&game).is_some();
    Ok(Answer::search(move |engine| analysis::review(engine, earlier, game, has_ended)))
}
