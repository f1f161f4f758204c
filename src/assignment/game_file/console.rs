//! The `console` of a game file: which of its fields a screen shows, and what its moves mean there.

use std::sync::Arc;

use serde_json::Value;

use crate::console::dialect::is_key;
use crate::model::console::{
    Aim, Axis, Blank, Effect, Fillings, Lines, Pieces, Size, Spelling, Typed,
};
use crate::model::{
    Call, Console, Field, Grid, NEW, Name, Operation, Type, Vocabulary, as_key, text,
};
use crate::oracle::{Domain, Rule};
use crate::yaml::{Key, Keys, Reader, Shape, Span};

/// The most values of an argument, and the most moves of a kind, that are listed.
const MAX_LISTED: usize = 20_000;

#[rustfmt::skip]
const KEYS: &[Key] = &[
    Key::new("grid", Shape::Text, "The state field that is drawn as the board."),
    Key::new("turn", Shape::Text, "The state field that says who is to move."),
    Key::new("result", Shape::Text, "The state field that says how the game has ended."),
    Key::new("row", Shape::Text, "The argument of the move that is a row."),
    Key::new("column", Shape::Text, "The argument of the move that is a column."),
    Key::new("cell", Shape::Text, "The argument of the move that is the number of a cell."),
    Key::new("nonsense", Shape::Text, "An operation whose one argument is typed in place of a move."),
    Key::new("share_reference", Shape::Switch, "Student kits include the reference, without which no screen can be read."),
];

pub(super) const CONSOLE: Shape = Shape::Or(&Shape::Switch, KEYS);

/// Reads `console` from the keys of the whole file. `None` also if it is `false`.
pub(super) fn read(
    reader: &mut Reader,
    file: Keys<'_>,
    game: &Vocabulary,
    rules: &[Rule],
    moves: &[Name],
) -> Option<Console> {
    let node = file.get("console")?;
    let keys = match file.has_map("console") {
        true => file.map(reader, "console")?,
        false if file.switch(reader, "console") => Keys::unchecked(node, KEYS),
        false => return None,
    };
    if moves.is_empty() {
        return reader.fail(node.span, "a console needs a move to type", "add `move: OPERATION`");
    }
    let shown = shown_fields(reader, keys, game)?;
    let ops = game.operations.iter().map(|operation| &*operation.name);
    let nonsense =
        named(reader, keys, "nonsense", "operation", ops)?.and_then(|it| game.operation(it));
    if let Some(operation) =
        nonsense.filter(|it| it.parameters.len() != 1 || moves.contains(&it.name))
    {
        let title = format!("`{}` cannot stand for nonsense", operation.name);
        return reader.fail(
            node.span,
            title,
            "name an operation that is no move, and takes one text",
        );
    }
    let is_typed = |it: &&Operation| moves.contains(&it.name) || it.name == NEW;
    let operations: Vec<Operation> = game.operations.iter().filter(is_typed).cloned().collect();
    check_operations(reader, node.span, &operations, game.field(&shown.result).map(|it| &it.of))?;

    let domains =
        |op: &str| rules.iter().find(|rule| rule.op == op).map_or(&[][..], |it| &it.domains);
    let aim = match moves {
        [only] => aim(reader, keys, game.operation(only)?, domains(only))?,
        _ => None,
    };
    let calls = moves.iter().flat_map(|op| {
        let all = Domain::product(domains(op), MAX_LISTED).unwrap_or_default();
        all.into_iter().map(|args| Call::new(op.clone(), args))
    });
    let options: Vec<Call> = calls.collect();
    let blanks = blanks(&operations, &domains, aim.as_ref());
    let typed = typed(&operations, nonsense, &moves[0], aim.as_ref());
    let of_a_move = blanks.iter().filter(|blank| blank.op != NEW).map(|blank| blank.name.clone());
    let filler = Filler {
        nonsense: nonsense.map(|operation| (operation.name.clone(), of_a_move.collect())),
        aim: aim.clone(),
        operations,
    };
    Some(Console {
        typed,
        blanks,
        fill: Box::new(move |call, size| Some(filler.fill(call, size))),
        options: Box::new(move |_| options.clone()),
        aim,
        ..shown
    })
}

/// Whether student kits include the reference. `file` has the keys of the whole file.
pub(super) fn shares_reference(reader: &mut Reader, file: Keys<'_>) -> bool {
    file.get("console")
        .is_some_and(|node| Keys::unchecked(node, KEYS).switch(reader, "share_reference"))
}

/// Has the board drawn with its rows and columns numbered from 1, if moves count so.
pub(super) fn number_as_moves_do(game: &mut Vocabulary) {
    let Some(Console { grid, aim: Some(aim), .. }) = game.console.as_deref() else { return };
    let field = game.fields.iter_mut().find(|field| field.name == *grid).and_then(Arc::get_mut);
    if let Some(field) = field.filter(|_| aim.args.iter().all(|(_, first)| *first == 1)) {
        field.draw = Grid::draw_from_one;
    }
}

/// The word under a key, which must be one of the `known`. The inner `None` is for no such key.
fn named<'n, 'k>(
    reader: &mut Reader,
    keys: Keys<'n>,
    key: &str,
    what: &str,
    known: impl Iterator<Item = &'k str> + Clone,
) -> Option<Option<&'n str>> {
    let Some(node) = keys.get(key) else { return Some(None) };
    let word = keys.text(reader, key)?;
    reader.among((word, node.span), what, known).map(|_| Some(word))
}

/// A console that knows what is on the screen, but not yet what is typed.
fn shown_fields(reader: &mut Reader, keys: Keys<'_>, game: &Vocabulary) -> Option<Console> {
    let names = game.fields.iter().map(|field| &*field.name);
    let mut field = |key: &str| -> Option<Option<&Field>> {
        let name = named(reader, keys, key, "field", names.clone())?;
        Some(game.field(name.unwrap_or(key)).map(|field| &**field))
    };
    let (grid, turn, result) =
        (field(Console::GRID)?, field(Console::TURN)?, field(Console::RESULT)?);
    let grid = grid.or_else(|| game.fields.iter().map(|it| &**it).find(|it| it.of.is_grid()));
    let Some((grid, Type::Grid(cells))) = grid.map(|grid| (grid, grid.of.core())) else {
        return reader.fail(
            keys.span,
            "a console needs a board",
            "add `grid: {grid: [X, O]}` to `state`",
        );
    };
    let seats = turn.map_or(Some(vec![Console::WIN.into()]), |turn| words_of(&turn.of));
    let Some(seats) = seats else {
        return reader.fail(
            keys.span,
            "`turn` does not list the players",
            "give it a type like `{optional: [X, O]}`",
        );
    };
    let others = if turn.is_some() { Console::DRAW } else { Console::LOSS };
    let is_known = |word: &Name| seats.contains(word) || word == others;
    if result.is_some_and(|result| words_of(&result.of).is_none_or(|all| !all.iter().all(is_known)))
    {
        let help = format!(
            "give it the type `{{optional: [{}, {others}]}}`, or fewer of those",
            seats.join(", ")
        );
        return reader.fail(keys.span, "a screen cannot show every value of `result`", help);
    }
    let pieces = match turn {
        _ if cells.words.is_empty() || cells.are_numbers && turn.is_none() => Pieces::Written,
        Some(turn) if seats.iter().all(|seat| cells.words.contains(seat)) => {
            Pieces::Next(turn.name.clone())
        }
        _ => Pieces::Found,
    };
    let name = |field: Option<&Field>| field.map_or(Name::default(), |field| field.name.clone());
    let (grid, turn, result) = (grid.name.clone(), name(turn), name(result));
    Some(Console { grid, turn, result, ..Console::new(seats, pieces) })
}

fn words_of(of: &Type) -> Option<Vec<Name>> {
    let Type::Choice(words) = of.core() else { return None };
    Some(words.clone())
}

/// Checks that a dialect can name each move, and that a screen can show what it returns.
fn check_operations(
    reader: &mut Reader,
    span: Span,
    all: &[Operation],
    result: Option<&Type>,
) -> Option<()> {
    let moves = all.iter().filter(|operation| operation.name != NEW);
    let checked = reader.each(moves, |reader, Operation { name, returns, .. }| {
        if is_key(name) || name == Console::QUIT {
            let help = format!("give the move another name, and add `method: {name}` to it");
            return reader.fail(span, format!("`{name}` is a key of every dialect"), help);
        }
        let is_result =
            words_of(returns).is_some() && words_of(returns) == result.and_then(words_of);
        if !returns.core().is_nothing() && !is_result {
            let title = format!("a screen cannot show what `{name}` returns");
            return reader.fail(span, title, "let it return nothing, or the same as `result`");
        }
        Some(())
    });
    checked.map(drop)
}

/// How a move says where it goes. The inner `None` is for one whose arguments mean something else.
fn aim(
    reader: &mut Reader,
    keys: Keys<'_>,
    operation: &Operation,
    domains: &[Domain],
) -> Option<Option<Aim>> {
    let names = operation.parameters.iter().map(|(name, _)| &**name);
    let mut args = vec![None; operation.parameters.len()];
    let mut is_asked_for = false;
    for axis in Axis::ALL {
        let given = named(reader, keys, axis.name(), "argument", names.clone())?;
        let is_usual = |name: &str| name == axis.name() || (axis == Axis::Column && name == "col");
        let at = names.clone().position(|name| given.map_or(is_usual(name), |given| given == name));
        if let Some((at, Domain::Range(first, _))) = at.and_then(|at| Some((at, domains.get(at)?)))
        {
            args[at] = Some((axis, i64::from(*first)));
        }
        is_asked_for |= given.is_some();
    }
    let args: Vec<(Axis, i64)> = args.into_iter().collect::<Option<_>>().unwrap_or_default();
    let axes: Vec<Axis> = args.iter().map(|(axis, _)| *axis).collect();
    match axes[..] {
        [Axis::Column | Axis::Cell] | [Axis::Row, Axis::Column] | [Axis::Column, Axis::Row] => {
            Some(Some(Aim { op: operation.name.clone(), args }))
        }
        _ if is_asked_for => {
            let forms = text::either(["a row and a column", "a column", "a cell"]);
            let help = format!("give it only {forms}, each with a range like `1..3`");
            reader.fail(keys.span, format!("`{}` does not say where it goes", operation.name), help)
        }
        _ => Some(None),
    }
}

fn blanks<'d>(
    operations: &[Operation],
    domains: &dyn Fn(&str) -> &'d [Domain],
    aim: Option<&Aim>,
) -> Vec<Blank> {
    let mut blanks = Vec::new();
    for Operation { name: op, parameters, .. } in operations {
        let values = domains(op).iter().map(|domain| domain.all(MAX_LISTED).unwrap_or_default());
        if let Some(aim) = aim.filter(|aim| aim.op == *op) {
            let counts: Vec<usize> = values.map(|values| values.len()).collect();
            let count = |axis| aim.args.iter().position(|it| it.0 == axis).map(|at| counts[at]);
            // A cell's number does not tell how many rows there are, only that there are no more.
            let cells = counts.iter().product();
            let blank = |&axis: &Axis| {
                Blank::new(
                    axis.name(),
                    op.clone(),
                    1..=count(axis).unwrap_or(cells),
                    Spelling::Counted,
                )
            };
            blanks.extend(aim.axes().iter().map(blank));
        } else {
            blanks.extend(parameters.iter().zip(values).map(|((name, _), values)| {
                Blank::new(name.clone(), op.clone(), values.iter().map(as_key), Spelling::AsItIs)
            }));
        }
    }
    blanks
}

/// What can be typed. A move is its arguments unless the dialect says otherwise, or else its name.
fn typed(
    operations: &[Operation],
    nonsense: Option<&Operation>,
    first: &Name,
    aim: Option<&Aim>,
) -> Vec<Typed> {
    let moves = operations.iter().filter(|operation| operation.name != NEW).map(|operation| {
        let names: Vec<&str> = match aim {
            Some(aim) => aim.args.iter().map(|(axis, _)| axis.name()).collect(),
            None => operation.parameters.iter().map(|(name, _)| &**name).collect(),
        };
        let line = Vec::from_iter(names.iter().map(|name| format!("{{{name}}}"))).join(" ");
        let usually = if names.is_empty() { &operation.name } else { &*line };
        Typed::new(operation.name.clone(), Effect::Marks, Some(usually))
    });
    let nonsense = nonsense.map(|it| Typed {
        op: it.name.clone(),
        effect: Effect::Marks,
        lines: Lines::Of(first.clone()),
    });
    moves.chain(nonsense).chain([Typed::new(Console::QUIT, Effect::Quits, None)]).collect()
}

struct Filler {
    operations: Vec<Operation>,
    aim: Option<Aim>,
    /// The operation for nonsense, and all the blanks of a move.
    nonsense: Option<(Name, Vec<Name>)>,
}

impl Filler {
    fn fill(&self, call: &Call, size: Size) -> Fillings {
        if let Some((_, blanks)) = self.nonsense.as_ref().filter(|(op, _)| *op == call.op) {
            let text = as_key(call.args.first().unwrap_or(&Value::Null));
            return blanks.iter().map(|blank| (blank.clone(), text.clone())).collect();
        }
        if let Some(aim) = &self.aim
            && let Some(place) = aim.place_of(call, size)
        {
            let numbers = aim.numbers(place, size).into_iter();
            return numbers
                .map(|(axis, number)| (axis.name().into(), number.to_string()))
                .collect();
        }
        let operation = self.operations.iter().find(|operation| operation.name == call.op);
        let names = operation.into_iter().flat_map(|operation| &operation.parameters);
        names.zip(&call.args).map(|((name, _), value)| (name.clone(), as_key(value))).collect()
    }
}
