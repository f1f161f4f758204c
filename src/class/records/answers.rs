//! Reads the quiz answers that staff collected.

use super::rows::{IdsBy, Lines, Records, meant};
use crate::check::quiz::Question;
use crate::class::sheet::{Sheet, squash};
use crate::grading::Circumstances;
use crate::yaml::Problem;

impl Records<'_> {
    /// Reads `--answers`. A form's export has many columns for no question, which are passed over.
    pub(super) fn answers(&mut self, sheet: &Sheet<'_>) -> Result<(), Problem> {
        let fit = |id: &str| {
            let answers = vec![(id.into(), String::new())];
            Circumstances { answers, ..Circumstances::default() }.check_against(self.assignment)
        };
        let others = (0..sheet.header.cells.len()).filter(|at| !sheet.ids.contains(at));
        let questions = Vec::from_iter(self.assignment.quizzes().flat_map(|quiz| &quiz.questions));
        let id_at = |at: usize| {
            let header = sheet.header.cell(at);
            let is_its = |one: &&&Question| {
                sheet.renamed(&one.id).is_some_and(|it| squash(it) == squash(header))
            };
            let usual =
                questions.iter().map(|one| &*one.id).filter(|id| sheet.renamed(id).is_none());
            questions.iter().find(is_its).map_or_else(|| meant(header, usual), |one| &one.id)
        };
        let (columns, passed_over): (Vec<_>, Vec<_>) =
            others.map(|at| (id_at(at), at)).partition(|(id, _)| fit(id).is_ok());
        let is_repeated =
            |&&(id, at): &&(&str, usize)| columns.iter().any(|it| it.0 == id && it.1 != at);
        if let Some((id, _)) = columns.iter().find(is_repeated) {
            let problem = sheet.at(&sheet.header, format!("two columns are headed `{id}`"));
            return Err(problem.help("remove one"));
        }
        if columns.is_empty() {
            let why = passed_over.last().and_then(|(id, _)| fit(id).err()).unwrap_or_default();
            let problem = sheet.at(&sheet.header, "no column is headed with a question's id");
            return Err(problem.help(why));
        }
        // A misspelt heading would cost every student that question.
        let has_column = |question: &Question| columns.iter().any(|(id, _)| *id == question.id);
        let begun = self.assignment.quizzes().filter(|quiz| quiz.questions.iter().any(has_column));
        let lacking = begun.flat_map(|quiz| &quiz.questions).find(|one| !has_column(one));
        if let Some(Question { id, .. }) = lacking {
            let problem = sheet.at(&sheet.header, format!("no column is headed `{id}`"));
            return Err(
                problem.help(format!("head its column so, or name it with `--column {id}=HEADER`"))
            );
        }
        let mut lines = Lines::default();
        self.each_row(&sheet.rows, sheet, IdsBy::Platform, |row, student, _| {
            let answers = columns.iter().map(|&(id, at)| (id.into(), row.cell(at).into()));
            student.circumstances.answers = answers.collect();
            lines.once(student.row.title(), sheet, row)
        });
        Ok(())
    }
}
