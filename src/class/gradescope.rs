//! Gradescope's export: a folder for each submission, and one YAML file that says whose it is.
//!
//! That file also holds every result of every attempt, so it is read as a stream.

use std::collections::{BTreeMap, HashMap};
use std::io::{self, BufRead, BufReader, Read};

use saphyr_parser::{Event, Parser, ScalarStyle};

use super::dates::Calendar;
use super::download::HandIn;
use super::listing::{Contents, Item, Items, Package};
use super::people::Person;
use crate::spec::Problem;

pub(super) const METADATA: &str = "submission_metadata.yml";

#[derive(Default)]
struct Entry {
    created_at: String,
    /// The keys and values of each.
    submitters: Vec<BTreeMap<String, String>>,
}

pub(super) fn hand_ins(package: &Package, items: &mut Items) -> Result<Vec<HandIn>, Problem> {
    let Some(Item::File(origin)) = items.remove(METADATA) else { return Ok(Vec::new()) };
    let entries = package.read(&origin, entries).map_err(|error| {
        Problem::error(format!("cannot read {METADATA}: {error}")).help("export it again")
    })?;
    let hand_in = |(key, entry): (String, Entry)| {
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

fn person(fields: &BTreeMap<String, String>) -> Option<Person> {
    let field = |key: &str| fields.get(key).map(|it| it.trim()).filter(|it| !it.is_empty());
    let keys: Vec<&str> = field(":sid").into_iter().chain(field(":email")).collect();
    Person::known_by(&keys, field(":name").unwrap_or_default())
}

/// A list or a map that has not ended yet.
enum Open {
    List,
    /// With the key whose value comes next.
    Map(Option<String>),
}

fn entries(file: &mut dyn Read) -> io::Result<BTreeMap<String, Entry>> {
    let mut failure = None;
    let lines = BufReader::new(file).split(b'\n');
    let lines = lines.map_while(|line| line.map_err(|error| failure = Some(error)).ok());
    let characters = lines
        .flat_map(|line| String::from_utf8_lossy(&line).chars().chain(['\n']).collect::<Vec<_>>());
    let mut entries = BTreeMap::<String, Entry>::new();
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
fn note(entries: &mut BTreeMap<String, Entry>, open: &mut [Open], text: String) {
    use Open::{List, Map};
    match &mut *open {
        [.., Map(key @ None)] => return *key = Some(text),
        [Map(Some(id)), Map(Some(key))] if key == ":created_at" => {
            entries.entry(id.clone()).or_default().created_at = text;
        }
        [Map(Some(id)), Map(Some(list)), List, Map(Some(key))] if list == ":submitters" => {
            let submitter = entries.get_mut(id).and_then(|entry| entry.submitters.last_mut());
            submitter.into_iter().for_each(|fields| drop(fields.insert(key.clone(), text.clone())));
        }
        _ => {}
    }
    if let [.., Map(key)] = open {
        *key = None;
    }
}

/// Older exports write a name that is not ASCII this way.
fn base64(text: &str) -> String {
    const DIGITS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let digits: Vec<usize> = text.chars().filter_map(|c| DIGITS.find(c)).collect();
    let bytes = digits.chunks(4).flat_map(|group| {
        let bits = group.iter().fold(0, |bits, digit| bits << 6 | digit) << (6 * (4 - group.len()));
        (0..group.len() - 1).map(move |at| (bits >> (16 - 8 * at)) as u8)
    });
    String::from_utf8_lossy(&bytes.collect::<Vec<_>>()).into()
}
