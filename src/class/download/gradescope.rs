//! Gradescope's export: a folder for each submission, and one YAML file that says whose it is.
//!
//! That file also holds every result of every attempt, so it is read as a stream.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::io::{self, BufRead, BufReader, Read};

use base64::Engine as _;
use saphyr_parser::{Event, Parser, ScalarStyle};

use super::HandIn;
use crate::class::dates::Calendar;
use crate::class::listing::{Contents, Item, Items};
use crate::class::people::Person;
use crate::model::{Legacy, decode};
use crate::submission::MAX_SIZE;
use crate::yaml::Problem;

pub(super) const METADATA: &str = "submission_metadata.yml";

/// What the YAML file says of one submission.
#[derive(Default)]
struct Listed {
    created_at: String,
    /// The keys and values of each student who handed it in.
    submitters: Vec<BTreeMap<String, String>>,
}

pub(super) fn hand_ins(items: &mut Items) -> Result<Vec<HandIn>, Problem> {
    let Some(Item::File(origin)) = items.remove(METADATA) else { return Ok(Vec::new()) };
    let mut entries = origin.read(entries).map_err(|error| {
        Problem::error(format!("cannot read {METADATA}: {error}")).help("export it again")
    })?;
    drop_shared_ids(&mut entries);
    let hand_in = |(key, entry): (String, Listed)| {
        let contents = match items.remove(&key) {
            Some(Item::Folder(contents)) => contents,
            Some(Item::File(origin)) => Contents::Files(vec![(key.clone(), origin)]),
            None => Contents::Files(Vec::new()),
        };
        let submitters: Vec<Person> = entry.submitters.iter().filter_map(person).collect();
        let id = if let [only] = &submitters[..] { only.id.clone() } else { key };
        let at = Calendar::default().moment(&entry.created_at).ok();
        HandIn { submitters, at, ..HandIn::new(&id, "", contents) }
    };
    Ok(entries.into_iter().map(hand_in).collect())
}

/// Drops any `:sid` that two students have, as they type their own. They then go by address.
fn drop_shared_ids(entries: &mut BTreeMap<String, Listed>) {
    let mut holders: HashMap<String, BTreeSet<String>> = HashMap::new();
    for fields in entries.values().flat_map(|entry| &entry.submitters) {
        if let Some(id) = fields.get(":sid") {
            let who = fields.get(":email").or(fields.get(":name")).cloned().unwrap_or_default();
            holders.entry(id.trim().into()).or_default().insert(who.to_lowercase());
        }
    }
    for fields in entries.values_mut().flat_map(|entry| &mut entry.submitters) {
        fields.retain(|key, id| key != ":sid" || holders[id.trim()].len() == 1);
    }
}

fn person(fields: &BTreeMap<String, String>) -> Option<Person> {
    let field = |key: &str| fields.get(key).map(|it| it.trim()).filter(|it| !it.is_empty());
    let keys: Vec<&str> = field(":sid").into_iter().chain(field(":email")).collect();
    Person::known_by(&keys, field(":name").unwrap_or_default())
}

/// A list or a map that has not ended yet.
enum Open {
    List,
    /// A map, with the key whose value comes next.
    Map(Option<String>),
}

fn entries(file: &mut dyn Read) -> io::Result<BTreeMap<String, Listed>> {
    let mut failure = None;
    let mut file = BufReader::new(file);
    // The file may be of any length, but a line is held whole.
    let lines = std::iter::from_fn(|| {
        let mut line = Vec::new();
        failure = file.by_ref().take(MAX_SIZE.0 / 8).read_until(b'\n', &mut line).err();
        (failure.is_none() && !line.is_empty()).then_some(line)
    });
    let characters = lines
        .fuse()
        .flat_map(|line| decode(&line, Legacy::Accepted).text.chars().collect::<Vec<_>>());
    let mut entries = BTreeMap::<String, Listed>::new();
    let (mut open, mut anchors) = (Vec::new(), HashMap::new());
    for event in Parser::new_from_iter(characters) {
        let text = match event.map_err(io::Error::other)?.0 {
            Event::MappingStart(..) => {
                if let [Open::Map(Some(id)), Open::Map(Some(key)), Open::List] = &open[..]
                    && key == ":submitters"
                {
                    entries.entry(id.clone()).or_default().submitters.push(BTreeMap::new());
                }
                open.push(Open::Map(None));
                continue;
            }
            Event::SequenceStart(..) => {
                open.push(Open::List);
                continue;
            }
            Event::MappingEnd | Event::SequenceEnd => open.pop().map(|_| String::new()),
            Event::Alias(anchor) => anchors.get(&anchor).cloned(),
            Event::Scalar(text, style, anchor, tag) => {
                let text = match &*text {
                    _ if tag.is_some_and(|tag| tag.to_string().ends_with("binary")) => {
                        base64(&text)
                    }
                    "~" | "null" if style == ScalarStyle::Plain => String::new(),
                    text => text.into(),
                };
                anchors.extend((anchor > 0).then(|| (anchor, text.clone())));
                Some(text)
            }
            _ => continue,
        };
        note(&mut entries, &mut open, text.unwrap_or_default());
    }
    failure.map_or(Ok(entries), Err)
}

/// Takes in a key, or a value that has ended.
fn note(entries: &mut BTreeMap<String, Listed>, open: &mut [Open], text: String) {
    use Open::{List, Map};
    match &mut *open {
        [.., Map(key @ None)] => return *key = Some(text),
        [Map(Some(id)), Map(Some(key))] if key == ":created_at" => {
            entries.entry(id.clone()).or_default().created_at = text;
        }
        [Map(Some(id)), Map(Some(list)), List, Map(Some(key))] if list == ":submitters" => {
            let submitter = entries.get_mut(id).and_then(|entry| entry.submitters.last_mut());
            if let Some(fields) = submitter {
                fields.insert(key.clone(), text);
            }
        }
        _ => {}
    }
    if let [.., Map(key)] = open {
        *key = None;
    }
}

/// Decodes base64, in which older exports write a name that is not ASCII.
fn base64(text: &str) -> String {
    let digits = text.replace(char::is_whitespace, "");
    match base64::engine::general_purpose::STANDARD.decode(&digits) {
        Ok(bytes) => decode(&bytes, Legacy::Accepted).text,
        Err(_) => digits,
    }
}
