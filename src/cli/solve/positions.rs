//! `analyse` and `hint`: commands that answer a question about each position.

use std::ffi::OsStr;
use std::io::{self, Write};

use rayon::prelude::*;
use serde::Serialize;

use super::batch::in_order;
use super::{Inputs, json_line};
use crate::base::grid::Pos;
use crate::base::io::shown;
use crate::cli::Failure;
use crate::cli::failure::for_each;
use crate::games::mines::formats::{self, Loaded};
use crate::games::mines::solver::{self, Control, Hint, Pattern, Proof, ProofKind, Verdict};
use crate::i18n::{in_english, tr};

pub struct Question<'a> {
    pub file: &'a str,
    pub loaded: &'a Loaded,
    pub json: bool,
    pub control: &'a Control,
}

/// The lines to print, or why there are none.
pub type Answer = Result<String, String>;

impl Inputs {
    pub fn answer(&self, ask: fn(&Question) -> Answer) -> Result<(), Failure> {
        let mut outcome = Ok(());
        in_order(
            self.files.len() as u64,
            |place, control| self.answer_file(&self.files[place as usize], ask, control),
            |answers| {
                let printed = for_each(&answers.concat(), |answer| {
                    let text = answer.as_ref().map_err(Failure::input)?;
                    Ok(io::stdout().write_all(text.as_bytes())?)
                });
                match printed {
                    Err(Failure::Batch) => outcome = printed,
                    other => other?,
                }
                Ok(())
            },
        )?;
        outcome
    }

    /// An answer for each board in the file.
    fn answer_file(
        &self,
        file: &OsStr,
        ask: fn(&Question) -> Answer,
        control: &Control,
    ) -> Vec<Answer> {
        let answer = |loaded: &Loaded| {
            let question = Question {
                file: &file.to_string_lossy(),
                loaded,
                json: self.json,
                control,
            };
            ask(&question).map_err(|cause| format!("{}: {cause}", shown(file)))
        };
        match formats::load_list(file) {
            Ok(boards) => boards.par_iter().map(answer).collect(),
            Err(error) => vec![Err(error.to_string())],
        }
    }
}

#[derive(Serialize)]
struct Odds<'a> {
    file: &'a str,
    probabilities: Vec<Vec<Option<f64>>>,
    safe: Vec<Pos>,
    mines: Vec<Pos>,
}

pub fn analyse(question: &Question) -> Answer {
    let Question { file, control, .. } = question;
    let (clues, _) = &question.loaded.position();
    let analysis = solver::analyse(clues, control).map_err(|error| error.to_string())?;
    let risks: Vec<_> = clues
        .size()
        .positions()
        .map(|at| analysis.risk(at))
        .collect();
    let rows = risks.chunks(clues.size().columns().into());
    if question.json {
        return Ok(json_line(&Odds {
            file,
            probabilities: rows.map(<[_]>::to_vec).collect(),
            safe: analysis.safe().collect(),
            mines: analysis.mines().collect(),
        }));
    }
    let legend = tr!("Chance of a mine in percent; 0 and 100 are certain, and - is open.");
    let table: String = rows
        .map(|row| row.iter().map(column).collect::<String>() + "\n")
        .collect();
    Ok(format!("{}\n{legend}\n{table}\n", shown(file)))
}

fn column(risk: &Option<f64>) -> String {
    match *risk {
        None => "   -".to_owned(),
        Some(risk @ (0.0 | 1.0)) => format!("{:4}", 100.0 * risk),
        Some(risk) => format!("{:4.0}", (100.0 * risk).clamp(1.0, 99.0)),
    }
}

#[derive(Serialize)]
struct Advice<'a> {
    file: &'a str,
    verdict: &'static str,
    cell: Pos,
    numbers: &'a [Pos],
    uses_total: bool,
    text: String,
    kind: Option<&'static str>,
    pattern: Option<&'static str>,
    wrong_flag: bool,
    risk: f64,
    reason: Option<&'static str>,
    win_chance: Option<f64>,
}

pub fn hint(question: &Question) -> Answer {
    let Question { file, control, .. } = question;
    let (clues, flags) = &question.loaded.position();
    let hint = solver::hint(clues, flags, control).map_err(|error| error.to_string())?;
    let hint = hint.ok_or_else(|| tr!("This board is finished, so there is no move."))?;
    let (verdict, risk, proof) = match &hint {
        Hint::Guess(guess) => ("guess", guess.risk, None),
        Hint::Certain(proof) if proof.verdict == Verdict::Safe => ("safe", 0.0, Some(proof)),
        Hint::Certain(proof) => ("mine", 1.0, Some(proof)),
    };
    let guess = match &hint {
        Hint::Guess(guess) => Some(guess),
        Hint::Certain(_) => None,
    };
    if !question.json {
        let steps = hint
            .slides()
            .into_iter()
            .map(|slide| format!("  {}\n", slide.spoken));
        return Ok(format!(
            "{}: {verdict} {}\n{}",
            shown(file),
            hint.cell(),
            steps.collect::<String>()
        ));
    }
    Ok(json_line(&Advice {
        file,
        verdict,
        cell: hint.cell(),
        numbers: proof.map_or(&[], |proof| &proof.numbers),
        uses_total: proof.is_some_and(|proof| proof.uses_total),
        text: in_english(|| hint.text()),
        kind: proof.map(|proof| match proof.kind() {
            ProofKind::Single => "single",
            ProofKind::Pair => "pair",
            ProofKind::Chain => "chain",
            ProofKind::MineCount => "mine count",
        }),
        pattern: proof.and_then(Proof::pattern).map(Pattern::id),
        wrong_flag: proof.is_some_and(|proof| proof.wrong_flag),
        risk,
        reason: guess.map(|guess| guess.reason.id()),
        win_chance: guess.and_then(|guess| guess.win_chance),
    }))
}
