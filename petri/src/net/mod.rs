//! The net that runs: one set of places and transitions, without pages.

mod binding;
mod firing;
mod instances;
mod levels;
mod rule;
pub(crate) mod terms;
mod time;

use std::sync::Arc;

pub(crate) use binding::{Binding, Placed};
pub(crate) use instances::Instance;
use ludii_agents::{Chance, Random};
use rule::Rule;
use rustc_hash::FxHashMap;
use terms::Term;
pub(crate) use time::next_firing;

use crate::error::Site;
use crate::limits::MAX_MARKING_PARTS;
use crate::marking::{self, Bag};
use crate::ml::{Colour, Machine, Uses, World};
use crate::read::{self, Document, Page};
use crate::{Error, Level, Result, Skin, fuel};

/// A Petri net, with the skin that makes a game of it.
///
/// It implements [`Rules`](ludii_agents::Rules), where a move is a binding element, and can be
/// [explored](Self::explore).
#[derive(Debug)]
pub struct Net {
    pub(crate) name: String,
    pub(crate) places: Vec<Place>,
    pub(crate) transitions: Vec<Transition>,
    pub(crate) initial: Vec<Bag>,
    /// The places whose initial tokens are drawn by chance, with their terms. `initial` has just a sample of those.
    drawn: Vec<(usize, Arc<[Term]>)>,
    /// The clock and the references at the start.
    pub(crate) world: World,
    /// The transitions whose bindings depend on the clock or on references.
    pub(crate) watchers: Vec<usize>,
    is_timed: bool,
    /// The [parts](marking::parts) of the initial marking.
    initial_parts: usize,
    /// Each place of each instance as the report names it, and the place of the net that it is.
    pub(crate) place_instances: Vec<(String, usize)>,
    pub(crate) levels: Vec<Level>,
    pub(crate) skin: Skin,
    pub(crate) warnings: Vec<Error>,
}

#[derive(Debug)]
pub(crate) struct Place {
    /// Its name on the outermost level that shows it.
    pub(crate) name: String,
    pub(crate) level: usize,
    pub(crate) colour: Arc<Colour>,
    /// The transitions whose bindings depend on it.
    pub(crate) readers: Vec<usize>,
}

#[derive(Debug)]
pub(crate) struct Transition {
    pub(crate) name: String,
    /// `Page'Name 1`, which no other has.
    pub(crate) full_name: String,
    /// Whether another has the same name.
    pub(crate) has_namesake: bool,
    pub(crate) level: usize,
    /// The number of that instance of its page.
    instance: usize,
    pub(crate) rule: Arc<Rule>,
    /// Whether it takes timed tokens.
    waits: bool,
    /// For each place of its page, the place of the net.
    places: Arc<[usize]>,
    /// The places that its bindings depend on.
    pub(crate) reads: Vec<usize>,
    /// The places that disable it when they are empty.
    pub(crate) needs: Vec<usize>,
    /// The places that it empties, in order.
    pub(crate) resets: Vec<usize>,
}

impl Net {
    /// A net that has no skin yet, and the instances of its pages.
    pub(crate) fn build(name: &str, document: &Document) -> Result<(Self, Vec<Instance>)> {
        let (instances, members) = instances::instantiate(document)?;
        let (places, transitions, initial, place_instances, levels, skin_default) = Default::default();
        let (name, warnings) = (name.into(), document.warnings.clone());
        let mut net = Self {
            name,
            places,
            transitions,
            initial,
            drawn: Vec::new(),
            world: document.environment.world.clone(),
            watchers: Vec::new(),
            is_timed: false,
            initial_parts: 0,
            place_instances,
            levels,
            skin: skin_default,
            warnings,
        };
        let markings = document.pages.iter().map(|page| markings(document, page)).collect::<Result<Vec<_>>>()?;
        for members in &members {
            net.add_place(document, &instances, &markings, members)?;
        }
        let rules = document.pages.iter().map(|page| rules(document, page)).collect::<Result<Vec<_>>>()?;
        let mut names = Names::default();
        for (level, instance) in instances.iter().enumerate() {
            net.add_instance(level, instance, &document.pages[instance.page], &rules[instance.page], &mut names);
        }
        let mut uses = FxHashMap::<String, usize>::default();
        net.transitions.iter().for_each(|transition| *uses.entry(transition.name.clone()).or_default() += 1);
        net.transitions.iter_mut().for_each(|transition| transition.has_namesake = uses[&transition.name] > 1);
        net.levels = levels::levels(document, &instances);
        Ok((net, instances))
    }

    /// Adds the place that some places of instances are together. A port's own marking does not count.
    fn add_place(
        &mut self,
        document: &Document,
        instances: &[Instance],
        markings: &[Vec<Initial>],
        members: &[(usize, usize)],
    ) -> Result<()> {
        let (level, position) = members[0];
        let (first, mut initial) = (instances[level].place(document, position), Initial::default());
        for &(instance, position) in members {
            let (instance, place) = (&instances[instance], instances[instance].place(document, position));
            let (own, other) = (&markings[instance.page][position], &first.site.words);
            if (&place.colour.of, place.colour.is_timed) != (&first.colour.of, first.colour.is_timed) {
                let (ours, theirs) = (&place.colour.name, &first.colour.name);
                return Err(place
                    .site
                    .error(format!("its colour set is `{ours}`, but it is one with {other}, which has `{theirs}`")));
            }
            if !own.is_empty() && !instance.is_assigned(document, instances, position) {
                fuel::burn(marking::parts(own.sample.piles())).map_err(|fault| place.site.error(fault))?;
                if !initial.is_empty() && initial.sample != own.sample {
                    return Err(place
                        .site
                        .error(format!("it is fused with {other}, but their initial markings differ")));
                }
                initial = own.clone();
            }
        }
        self.initial_parts += marking::parts(initial.sample.piles());
        if self.initial_parts > MAX_MARKING_PARTS {
            return Err(first.site.error(marking::too_large()));
        }
        self.places.push(Place {
            name: first.name.clone(),
            level,
            colour: Arc::clone(&first.colour),
            readers: Vec::new(),
        });
        self.is_timed |= first.colour.is_timed;
        self.drawn.extend(initial.drawn.map(|terms| (self.initial.len(), terms)));
        self.initial.push(initial.sample);
        Ok(())
    }

    fn add_instance(
        &mut self,
        level: usize,
        instance: &Instance,
        page: &Page,
        rules: &[(usize, Arc<Rule>)],
        names: &mut Names,
    ) {
        let places: Arc<[usize]> = instance.places.as_slice().into();
        let named = page.places.iter().zip(&instance.places);
        self.place_instances
            .extend(named.map(|(place, &number)| (names.unique(page, &place.name, instance, true), number)));
        let set = |positions: &mut dyn Iterator<Item = usize>| {
            Vec::from_iter(positions.map(|position| places[position]).collect::<std::collections::BTreeSet<_>>())
        };
        for (position, rule) in rules {
            let name = &page.transitions[*position].name;
            let reads =
                set(&mut rule.inputs.iter().map(|input| input.0).chain(rule.inhibitors.iter().map(|arc| arc.0)));
            reads.iter().for_each(|&place| self.places[place].readers.push(self.transitions.len()));
            let watches = rule.enabling_uses.has(Uses::CLOCK | Uses::REFERENCES);
            self.watchers.extend(watches.then_some(self.transitions.len()));
            self.transitions.push(Transition {
                name: name.clone(),
                full_name: names.unique(page, name, instance, false),
                has_namesake: false,
                level,
                instance: instance.number,
                rule: Arc::clone(rule),
                waits: reads.iter().any(|&place| self.places[place].colour.is_timed),
                places: Arc::clone(&places),
                reads,
                needs: set(&mut rule.inputs.iter().filter(|(_, term)| term.is_never_empty()).map(|input| input.0)),
                resets: set(&mut rule.resets.iter().copied()),
            });
        }
    }

    /// The initial marking. It draws only if the net says so.
    pub(crate) fn draw_marking(&self, machine: &mut Machine, chance: &mut impl Chance) -> Result<Vec<Bag>> {
        let mut marking = self.initial.clone();
        for (place, terms) in &self.drawn {
            machine.world.seed(chance);
            marking[*place] = terms::bag(terms, &self.places[*place].colour, machine)?;
        }
        Ok(marking)
    }

    /// The first initial marking or transition that may draw by chance.
    pub(crate) fn first_draw(&self) -> Option<&Site> {
        let mut rules = self.transitions.iter().map(|transition| &*transition.rule);
        let drawing = rules.find(|rule| (rule.enabling_uses | rule.firing_uses).has(Uses::CHANCE));
        self.drawn.first().map(|(_, terms)| &*terms[0].site).or(drawing.map(|rule| &rule.site))
    }

    /// Whether some place has a timed colour set, so that the net has a clock.
    pub fn is_timed(&self) -> bool {
        self.is_timed
    }

    /// The slips that did not stop the net from loading.
    pub fn warnings(&self) -> &[Error] {
        &self.warnings
    }

    /// A level for each instance of a page, parents first.
    pub fn levels(&self) -> &[Level] {
        &self.levels
    }

    /// What the `.properties` file says of the game as a whole.
    pub fn skin(&self) -> &Skin {
        &self.skin
    }

    /// The number of places, where a port and its socket, or a fusion set, are one.
    pub fn place_count(&self) -> usize {
        self.places.len()
    }

    /// The number of transition instances that can fire.
    pub fn transition_count(&self) -> usize {
        self.transitions.len()
    }
}

/// The initial marking of a place.
#[derive(Clone, Default)]
struct Initial {
    sample: Bag,
    /// Its terms, if they depend on chance.
    drawn: Option<Arc<[Term]>>,
}

impl Initial {
    fn is_empty(&self) -> bool {
        self.sample.is_empty() && self.drawn.is_none()
    }
}

fn markings(document: &Document, page: &Page) -> Result<Vec<Initial>> {
    let marking = |place: &read::Place| {
        let Some(marking) = &place.marking else { return Ok(Initial::default()) };
        let terms = terms::closed(&document.environment, marking, &place.colour)?;
        let mut machine = Machine::new(document.environment.world.clone());
        machine.world.seed(&mut Random::new(0));
        let (sample, draws) = (
            terms::bag(&terms, &place.colour, &mut machine)?,
            terms.iter().any(|term| term.all_uses().has(Uses::CHANCE)),
        );
        Ok(Initial { sample, drawn: draws.then(|| terms.into()) })
    };
    page.places.iter().map(marking).collect()
}

/// The position and the rule of each transition of a page that stands for no subpage.
fn rules(document: &Document, page: &Page) -> Result<Vec<(usize, Arc<Rule>)>> {
    let mut arcs = vec![Vec::new(); page.transitions.len()];
    page.arcs.iter().for_each(|arc| arcs[arc.transition].push(arc));
    let plain = page.transitions.iter().enumerate().filter(|(_, transition)| transition.substitution.is_none());
    plain
        .map(|(at, transition)| Ok((at, Arc::new(Rule::new(&document.environment, page, transition, &arcs[at])?))))
        .collect()
}

/// How often each name of a place, or of a transition, has been given out.
#[derive(Default)]
struct Names(FxHashMap<(String, bool), usize>);

impl Names {
    fn unique(&mut self, page: &Page, name: &str, instance: &Instance, is_place: bool) -> String {
        let (name, number) = (format!("{}'{name}", page.name).replace(' ', "_"), instance.number);
        match self.0.entry((format!("{name} {number}"), is_place)).and_modify(|uses| *uses += 1).or_insert(1) {
            1 => format!("{name} {number}"),
            uses => format!("{name} #{uses} {number}"),
        }
    }
}
