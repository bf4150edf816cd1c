//! What to do with a pool: a pure function of its members, its targets and the clock.

use std::collections::BTreeMap;

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

/// One unclaimed prebuild.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Member {
    /// The workspace's id, which it keeps when it is claimed.
    pub id: Uuid,
    pub preset: String,
    /// A hash of the template's files.
    pub template_version: String,
    pub created: Timestamp,
    /// Zero means that it never expires. A change of TTL is a new template version, so this is never out of date.
    pub ttl_seconds: u32,
    /// Its start succeeded, and no delete has begun.
    pub ready: bool,
}

/// Why a member is deleted, in the order in which that is done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    Expired,
    Outdated,
    Unfinished,
    Surplus,
}

impl Reason {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Expired => "expired",
            Self::Outdated => "outdated",
            Self::Unfinished => "unfinished",
            Self::Surplus => "surplus",
        }
    }
}

impl Member {
    pub fn expires(&self) -> Option<Timestamp> {
        let ttl = SignedDuration::from_secs(self.ttl_seconds.into());
        self.created.checked_add(ttl).ok().filter(|_| self.ttl_seconds > 0)
    }

    /// What keeps it from being claimed, if anything.
    pub fn flaw(&self, template_version: &str, now: Timestamp) -> Option<Reason> {
        if self.expires().is_some_and(|expires| now > expires) {
            Some(Reason::Expired)
        } else if self.template_version != template_version {
            Some(Reason::Outdated)
        } else {
            (!self.ready).then_some(Reason::Unfinished)
        }
    }
}

/// One cycle's work. Deletes come first.
#[derive(Debug, Default, PartialEq)]
pub struct Decision<'a> {
    pub delete: Vec<(Reason, &'a Member)>,
    /// How many to create, by preset.
    pub create: BTreeMap<&'a str, usize>,
}

/// The members that a start of `preset` may take, oldest first.
pub fn claimable<'a>(members: &'a [Member], preset: &str, template_version: &str, now: Timestamp) -> Vec<&'a Member> {
    let mut usable: Vec<_> = members
        .iter()
        .filter(|member| member.preset == preset && member.flaw(template_version, now).is_none())
        .collect();
    usable.sort_by_key(|member| (member.created, member.id));
    usable
}

/// Brings each preset to its `wanted` count. One that is not listed wants none.
pub fn decide<'a>(
    members: &'a [Member],
    wanted: &'a BTreeMap<String, usize>,
    template_version: &str,
    now: Timestamp,
) -> Decision<'a> {
    let mut decision = Decision::default();
    for member in members {
        let unlisted = (!wanted.contains_key(&member.preset)).then_some(Reason::Surplus);
        decision.delete.extend(member.flaw(template_version, now).or(unlisted).map(|reason| (reason, member)));
    }
    for (preset, &count) in wanted {
        let usable = claimable(members, preset, template_version, now);
        let surplus = usable.iter().take(usable.len().saturating_sub(count));
        decision.delete.extend(surplus.map(|&member| (Reason::Surplus, member)));
        if count > usable.len() {
            decision.create.insert(preset, count - usable.len());
        }
    }
    decision.delete.sort_by_key(|(reason, member)| (*reason, member.created, member.id));
    decision
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const NOW: Timestamp = Timestamp::constant(1_800_000_000, 0);

    fn member(preset: &str, age: i64, ttl_seconds: u32) -> Member {
        let created = NOW - SignedDuration::from_secs(age);
        Member {
            id: Uuid::new_v4(),
            preset: preset.into(),
            template_version: "now".into(),
            created,
            ttl_seconds,
            ready: true,
        }
    }

    fn pools() -> impl Strategy<Value = Vec<Member>> {
        let ages = prop_oneof![-10..10_000_i64, 3599..3602_i64];
        let one =
            ("[abc]", ages, prop::sample::select(&[0, 3600][..]), prop::bool::weighted(0.9), prop::bool::weighted(0.9));
        let one = one.prop_map(|(preset, age, ttl, ready, current)| Member {
            ready,
            template_version: if current { "now" } else { "before" }.into(),
            ..member(&preset, age, ttl)
        });
        prop::collection::vec(one, 0..20)
    }

    fn targets() -> impl Strategy<Value = BTreeMap<String, usize>> {
        prop::collection::btree_map("[abc]", 0..6_usize, 0..4)
    }

    /// Written apart from `flaw`, so that the properties do not take the code's word for it.
    fn sound(member: &Member) -> bool {
        let age = NOW.as_second() - member.created.as_second();
        member.ready
            && member.template_version == "now"
            && (member.ttl_seconds == 0 || age <= member.ttl_seconds.into())
    }

    fn carry_out(members: &[Member], decision: &Decision) -> Vec<Member> {
        let kept = members.iter().filter(|member| decision.delete.iter().all(|(_, gone)| gone.id != member.id));
        let made = decision.create.iter().flat_map(|(preset, &count)| (0..count).map(|_| member(preset, 0, 3600)));
        kept.cloned().chain(made).collect()
    }

    #[test]
    fn an_expired_member_is_not_also_counted_as_surplus() {
        let members = [member("a", 3601, 3600), member("a", 3600, 3600), member("a", 5, 3600)];
        let wanted = BTreeMap::from([("a".into(), 2)]);
        let expected = Decision { delete: vec![(Reason::Expired, &members[0])], create: BTreeMap::new() };
        assert_eq!(decide(&members, &wanted, "now", NOW), expected);
    }

    proptest! {
        #[test]
        fn one_cycle_reaches_the_counts_and_the_next_does_nothing(members in pools(), wanted in targets()) {
            let after = carry_out(&members, &decide(&members, &wanted, "now", NOW));
            prop_assert!(after.iter().all(sound));
            for preset in ["a", "b", "c"] {
                let count = after.iter().filter(|member| member.preset == preset).count();
                prop_assert_eq!(count, wanted.get(preset).copied().unwrap_or(0));
            }
            prop_assert_eq!(decide(&after, &wanted, "now", NOW), Decision::default());
        }

        #[test]
        fn a_sound_member_goes_only_as_the_oldest_surplus(members in pools(), wanted in targets()) {
            let decision = decide(&members, &wanted, "now", NOW);
            let after = carry_out(&members, &decision);
            prop_assert!(decision.delete.is_sorted_by_key(|(reason, _)| reason));
            prop_assert_eq!(after.len() + decision.delete.len(), members.len() + decision.create.values().sum::<usize>());
            for (reason, gone) in &decision.delete {
                prop_assert_eq!(*reason == Reason::Surplus, sound(gone));
                if sound(gone) {
                    prop_assert!(!decision.create.contains_key(gone.preset.as_str()));
                    prop_assert!(after.iter().all(|kept| kept.preset != gone.preset || kept.created >= gone.created));
                }
            }
        }

        #[test]
        fn the_order_of_members_does_not_matter(members in pools(), wanted in targets()) {
            let reversed: Vec<_> = members.iter().rev().cloned().collect();
            prop_assert_eq!(decide(&members, &wanted, "now", NOW), decide(&reversed, &wanted, "now", NOW));
        }

        #[test]
        fn only_sound_members_of_the_preset_are_claimable(members in pools()) {
            let offered = claimable(&members, "a", "now", NOW);
            prop_assert!(offered.is_sorted_by_key(|member| member.created));
            for member in &members {
                prop_assert_eq!(offered.contains(&member), member.preset == "a" && sound(member));
            }
        }
    }
}
