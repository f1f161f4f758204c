//! Decides whose a submission is: a group's, a listed student's, or someone's who is not listed.

use super::cohort::MatchedSubmission;
use super::download::{HandIn, Layout};
use super::groups::{Groups, is_no_group};
use super::names::{Bearer, Names};
use super::people::{People, Person};
use super::sheet::squash;
use crate::model::{Concern, Doubt, text};
use crate::yaml::Problem;

pub(super) struct Owners<'a> {
    pub people: &'a mut People,
    groups: Groups,
    names: Names,
    layout: Layout,
    /// The worksheet is that of a group assignment, whose folders carry the groups' numbers.
    is_by_groups: bool,
}

impl<'a> Owners<'a> {
    /// `hand_ins` are all that the class has handed in.
    pub fn new<'h>(
        people: &'a mut People,
        layout: Layout,
        hand_ins: impl IntoIterator<Item = &'h HandIn>,
        is_by_groups: bool,
    ) -> Self {
        let (groups, names) = (Groups::of(people), Names::of(people, hand_ins));
        Self { people, groups, names, layout, is_by_groups }
    }

    /// The one student whom staff mean by a folder's name, unless that is a group's too.
    pub fn student_named(&self, name: &str) -> Result<Option<usize>, Problem> {
        let student = self.people.find(&[name]).map_err(Problem::error)?;
        Ok(student.filter(|_| self.groups.named(name, self.layout).is_empty()))
    }

    /// A submission with all who may have handed it in.
    pub fn claim(&mut self, mut hand_in: HandIn) -> Result<MatchedSubmission, Problem> {
        let group = self.group_of(&mut hand_in)?;
        let is_by_group = group.is_some() && matches!(self.layout, Layout::Moodle | Layout::Canvas);
        let students = group.unwrap_or_else(|| self.students_of(&mut hand_in));
        Ok(MatchedSubmission { is_by_group, ..MatchedSubmission::of(hand_in, students) })
    }

    /// The members of the group that handed this in, if a group did.
    fn group_of(&self, hand_in: &mut HandIn) -> Result<Option<Vec<usize>>, Problem> {
        let is_labelled =
            matches!(self.layout, Layout::Moodle | Layout::Canvas | Layout::Brightspace);
        let name = if is_labelled { &hand_in.label } else { &hand_in.id };
        if !hand_in.submitters.is_empty() || (is_no_group(name) && self.layout != Layout::Moodle) {
            return Ok(None);
        }
        let mut found = self.groups.named(name, self.layout);
        let with_the_id = self.people.named(&hand_in.id);
        let has_the_id = |members: &[usize]| with_the_id.iter().any(|at| members.contains(at));
        // Canvas gives a group's work the id of one of its members.
        if self.layout == Layout::Canvas && !with_the_id.is_empty() {
            found.retain(|members| has_the_id(members));
        }
        let members = match found[..] {
            [] => return Ok(None),
            [members] => members,
            _ => {
                let names = found.iter().map(|it| format!("`{}`", self.people.all[it[0]].group));
                let title =
                    format!("`{}` could be the group {}", text::clip(name), text::either(names));
                let help = "rename it, or the groups, to match exactly";
                return Err(Problem::error(title).help(help));
            }
        };
        let doubt = if is_no_group(name) {
            "it is the one submission that Moodle keeps for all who are in no group"
        } else if !is_labelled && !with_the_id.is_empty() && !has_the_id(members) {
            "its name is both a group's and another student's id, and it was taken for the group's"
        } else {
            return Ok(Some(members.into()));
        };
        hand_in.doubts.push(Doubt::new(Concern::Download, doubt));
        Ok(Some(members.into()))
    }

    /// Whose a submission is, if it is no listed group's. Adds those who are not yet known.
    fn students_of(&mut self, hand_in: &mut HandIn) -> Vec<usize> {
        if self.is_by_groups && self.layout == Layout::Moodle && !self.is_by_participant(hand_in) {
            let why = "the worksheet has no group of this name, so its number was not looked up";
            hand_in.doubts.push(Doubt::new(Concern::Download, why));
            if hand_in.id != hand_in.label {
                hand_in.id = format!("{}_{}", hand_in.label, hand_in.id);
            }
        }
        if self.layout == Layout::Brightspace
            && let Some(student) = self.by_name(hand_in)
        {
            return vec![student];
        }
        let mut submitters = std::mem::take(&mut hand_in.submitters);
        if submitters.is_empty() {
            submitters.extend(Person::known_by(&[&hand_in.id], &hand_in.label));
        }
        submitters.into_iter().map(|submitter| self.student(submitter, hand_in)).collect()
    }

    /// The one student with a Brightspace submission's name. Without one, its number is looked up
    /// as usual, but not among the ids of Brightspace's own exports, which are other numbers.
    fn by_name(&self, hand_in: &mut HandIn) -> Option<usize> {
        let holders = self.people.named(&hand_in.id);
        let has_holder = holders.iter().any(|&at| self.people.all[at].listed);
        let is_given = has_holder && !self.people.is_only_in_brightspace(&hand_in.id);
        let is_alike = holders.iter().any(|&at| self.people.all[at].is_called(&hand_in.label));
        let why = match self.names.bearer(&hand_in.label) {
            // A roster's number for someone of a like name is meant. Any other is chance.
            Bearer::One(student) if is_given && is_alike && !holders.contains(&student) => {
                let why = "the roster gives its number to one student, and its name is another's";
                hand_in.doubts.push(Doubt::new(Concern::Download, why));
                return None;
            }
            Bearer::One(student) => return Some(student),
            _ if is_given => return None,
            Bearer::Several => "more than one student has this name",
            Bearer::Nobody if has_holder => {
                "no student has this name, and its number is another's id"
            }
            Bearer::Nobody => return None,
        };
        let advice = format!("give the number {} as their `id` in a roster", hand_in.id);
        hand_in.doubts.push(Doubt::new(
            Concern::Download,
            format!("{why}, so it was matched to nobody: {advice}"),
        ));
        if has_holder {
            hand_in.id = format!("{}_{}", hand_in.label, hand_in.id);
        }
        None
    }

    /// Whether it has the whole name of the participant with its number, or Moodle's word for one.
    fn is_by_participant(&self, hand_in: &HandIn) -> bool {
        let (label, anonymous) =
            (squash(&hand_in.label), squash(&format!("{}{}", hand_in.label, hand_in.id)));
        self.people.named(&hand_in.id).into_iter().map(|at| &self.people.all[at]).any(|person| {
            (!label.is_empty() && squash(&person.name) == label)
                || person.keys.iter().any(|key| *key != hand_in.id && squash(key) == anonymous)
        })
    }

    fn student(&mut self, submitter: Person, hand_in: &mut HandIn) -> usize {
        let people = &mut *self.people;
        // Among those whom nobody listed, `7` and `007` are two.
        let is_same = |at: &usize| people.all[*at].listed || people.all[*at].id == submitter.id;
        // A platform's own number comes before a student number that looks the same.
        let mut holders = people.named(&submitter.id).into_iter();
        let by_id =
            holders.find(|&at| submitter.keys.len() == 1 && people.all[at].id == submitter.id);
        let found = by_id.map_or_else(|| people.find(&submitter.keys), |at| Ok(Some(at)));
        if let Err(why) = &found {
            hand_in.doubts.push(Doubt::new(Concern::Download, why));
        }
        let Some(at) = found.unwrap_or_default().filter(is_same) else {
            return people.add(submitter);
        };
        let person = &mut people.all[at];
        if !squash(&hand_in.label).is_empty()
            && !squash(&person.name).is_empty()
            && !person.is_called(&hand_in.label)
        {
            let doubt = "the download has another name for this id than the roster: if it is a \
                         group's, list its members in a `group` column";
            hand_in.doubts.push(Doubt::new(Concern::Download, doubt));
        }
        person.id.clone_from(&submitter.id);
        people.merge(at, submitter);
        at
    }
}
