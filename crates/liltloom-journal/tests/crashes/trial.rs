//! Interrupts each step of a seeded script at each call, and holds the result against the model.

use liltloom_journal::disk::{Call, Chance, Disk, Simulated, SyncClass};
use liltloom_journal::{Error, Journal};

use crate::model::{Contents, LAYERS, Model, Step};
use crate::store::{contents, open, run, text};

const STEPS: usize = 24;

pub(crate) type Verdict<T = ()> = Result<T, String>;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mishap {
    PowerCut,
    /// The process dies and the machine runs on.
    Kill,
    FailedCall,
}

pub(crate) struct Trial {
    chance: Chance,
    mishap: Mishap,
    pub(crate) first_mishaps: usize,
    pub(crate) second_crashes: usize,
}

impl Trial {
    pub(crate) fn play(seed: u64, mishap: Mishap, ignored: Option<SyncClass>) -> Verdict<Self> {
        let (mut disk, mut model) = (Simulated::new(seed), Model::default());
        ignored.inspect(|&class| disk.ignore_syncs(class));
        let chance = Chance::new(seed);
        let mut trial = Self { chance, mishap, first_mishaps: 0, second_crashes: 0 };
        for number in 0..STEPS {
            let step = Step::choose(number, &mut trial.chance);
            let place = |why| format!("seed {seed}, step {number}, {step:?}: {why}");
            let calls = disk.rehearse(|disk| drop(run(&open(disk), &step)));
            for (nth, call) in calls.into_iter().enumerate() {
                if call.changes_disk() || mishap == Mishap::FailedCall {
                    (trial.interrupt(&disk, &model, &step, nth, call))
                        .map_err(|why| place(format!("at call {nth}, {call:?}: {why}")))?;
                }
            }
            run(&open(&disk), &step).map_err(|error| place(error.to_string()))?;
            model = model.after(&step, true);
            erased_is_gone(&disk, &model).map_err(place)?;

            // Now and then the script itself goes on from what a power cut left.
            let cut = trial.fork(&disk);
            cut.power_cut();
            let (_, seen) = observe(&cut, std::slice::from_ref(&model), true).map_err(place)?;
            if trial.chance.below(4) == 0 {
                (disk, model) = (cut, model.settled_at(seen));
            }
        }
        Ok(trial)
    }

    fn interrupt(
        &mut self,
        disk: &Simulated,
        before: &Model,
        step: &Step,
        nth: usize,
        call: Call,
    ) -> Verdict {
        self.first_mishaps += 1;
        let disk = self.fork(disk);
        let journal = open(&disk);
        match self.mishap {
            Mishap::FailedCall => disk.fail_at(nth),
            Mishap::PowerCut | Mishap::Kill => disk.crash_at(nth),
        }
        let outcomes = match run(&journal, step) {
            Ok(()) => vec![before.after(step, true)],
            Err(_) => vec![before.clone(), before.after(step, false)],
        };
        match self.mishap {
            Mishap::PowerCut => disk.power_cut(),
            Mishap::Kill | Mishap::FailedCall => disk.restart(),
        }
        let (standing, seen) = observe(&disk, &outcomes, self.mishap == Mishap::PowerCut)?;
        match self.mishap {
            Mishap::PowerCut => {
                self.recover(&disk, &open(&disk), &[outcomes[standing].settled_at(seen)], 0)
            }
            Mishap::Kill => {
                salvage_without_manifest_agrees(&disk, &seen)?;
                self.recover(&disk, &open(&disk), &outcomes, standing)
            }
            Mishap::FailedCall => {
                if matches!(step, Step::Append(..)) && standing != 0 {
                    return Err("a failed append was not rolled back".into());
                }
                let is_poisoned = matches!(journal.write(), Err(Error::Poisoned));
                if is_poisoned && !matches!(call, Call::Sync | Call::SyncNames) {
                    return Err("poisoned without a failed sync".into());
                }
                let journal = if is_poisoned { open(&disk) } else { journal };
                self.recover(&disk, &journal, &outcomes, standing)
            }
        }
    }

    /// The next writer sweeps, trims and appends, and is itself interrupted on a fork. Until it
    /// has synced, a power cut may still bring any of `outcomes`; `standing` is the one in sight.
    fn recover(
        &mut self,
        disk: &Simulated,
        journal: &Journal,
        outcomes: &[Model],
        standing: usize,
    ) -> Verdict {
        let steps = LAYERS.map(|layer| Step::Append(layer, vec![format!("<{layer} again>")]));
        let recovery = |journal: &Journal| steps.iter().try_for_each(|step| run(journal, step));

        let points = disk.crash_points(|disk| drop(recovery(&open(disk))));
        // The early calls are the sweep and the trim, so they are chosen more often.
        let early = self.chance.below(points.len()) + 1;
        let nth = points[self.chance.below(early)];
        let again = self.fork(disk);
        again.crash_at(nth);
        let (second, mut possible) = (open(&again), outcomes.to_vec());
        for step in &steps {
            let is_acknowledged = run(&second, step).is_ok();
            let after = possible.iter().map(|model| model.after(step, is_acknowledged));
            possible = after.collect();
            if !is_acknowledged {
                break;
            }
        }
        again.power_cut();
        self.second_crashes += 1;
        observe(&again, &possible, true).map_err(|why| format!("then at call {nth}: {why}"))?;

        recovery(journal).map_err(|error| format!("recovery failed: {error}"))?;
        let recovered =
            steps.iter().fold(outcomes[standing].clone(), |it, step| it.after(step, true));
        erased_is_gone(disk, &recovered)?;
        let leftovers = journal.audit().map_err(|error| error.to_string())?.leftovers;
        if !leftovers.is_empty() {
            return Err(format!("recovery left {leftovers:?}"));
        }
        disk.power_cut();
        observe(disk, &[recovered], false).map(drop).map_err(|why| format!("once recovered: {why}"))
    }

    fn fork(&mut self, disk: &Simulated) -> Simulated {
        disk.fork(self.chance.below(usize::MAX) as u64)
    }
}

/// What the store holds, and which of `outcomes` is the first to allow it.
fn observe(
    disk: &Simulated,
    outcomes: &[Model],
    after_power_cut: bool,
) -> Verdict<(usize, Contents)> {
    let read = |from_snapshots| contents(&open(disk), from_snapshots).map_err(|it| it.to_string());
    let seen = read(false)?;
    if read(true)? != seen {
        return Err("a snapshot disagrees with its journal".into());
    }
    match outcomes.iter().position(|model| model.allows(&seen, after_power_cut)) {
        Some(standing) => Ok((standing, seen)),
        None => Err(format!("found {seen:?}, expected one of {outcomes:?}")),
    }
}

fn erased_is_gone(disk: &Simulated, model: &Model) -> Verdict {
    model.erased.iter().try_for_each(|text| match disk.files_holding(text).as_slice() {
        [] => Ok(()),
        files => Err(format!("{text} was erased, but is in {files:?}")),
    })
}

fn salvage_without_manifest_agrees(disk: &Simulated, seen: &Contents) -> Verdict {
    let disk = disk.fork(0);
    let _ = disk.remove("manifest");
    let mut salvaged: Contents = LAYERS.map(|layer| (layer, Vec::new())).into();
    let salvage = open(&disk).salvage().map_err(|error| error.to_string())?;
    for layer in salvage.layers {
        // Unlike a reader, salvage also gives what is whole in a torn tail.
        let torn = salvage.audit.torn.iter().find(|torn| torn.file == layer.file);
        let read =
            layer.commits.iter().filter(|it| torn.is_none_or(|torn| it.offset < torn.offset));
        let texts = read.flat_map(|commit| commit.records.iter().map(text));
        salvaged.get_mut(layer.layer.as_str()).unwrap().extend(texts);
    }
    if salvaged == *seen { Ok(()) } else { Err(format!("salvaged {salvaged:?} from {seen:?}")) }
}
