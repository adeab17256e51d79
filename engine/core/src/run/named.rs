//! A game's own types in a form that names their fields, which is CBOR. A later version of a type
//! reads it as it would a data file: an unknown field is passed over, and a new one has its default.

use ciborium::de::Error;
use serde::{Serialize, de::DeserializeOwned};

use super::RunError;
use crate::rules::state_bytes;

/// Any state, as a tree of its fields.
pub type StateTree = ciborium::Value;

pub(crate) fn encode(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    ciborium::into_writer(value, &mut bytes).expect("a game's state and inputs are plain data");
    bytes
}

/// `what` names the value in an error.
pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8], what: &'static str) -> Result<T, RunError> {
    ciborium::from_reader(bytes).map_err(|error| match error {
        Error::Semantic(_, cause) => RunError::Misfit(what, crate::text::clean(&cause, 200)),
        Error::Io(_) | Error::Syntax(_) | Error::RecursionLimitExceeded => {
            RunError::damaged(format!("its {what} cannot be read"))
        }
    })
}

/// The fields of `state`.
pub fn state_tree(state: &impl Serialize) -> StateTree {
    tree(&encode(state))
}

fn tree(bytes: &[u8]) -> StateTree {
    decode(bytes, "state").unwrap_or(StateTree::Null)
}

/// Whether `computed` is the state that was stored, and that this release has decoded as `decoded`.
/// A field that the stored bytes lack is no difference: nobody knows what it would have held.
pub(super) fn is_as_stored<S: Serialize>(computed: &S, decoded: &S, stored: Option<&[u8]>) -> bool {
    state_bytes(computed) == state_bytes(decoded)
        || stored
            .is_some_and(|stored| agree(&state_tree(computed), &state_tree(decoded), &tree(stored)))
}

/// Whether `a` and `b` are the same in all the fields that `known` has.
fn agree(a: &StateTree, b: &StateTree, known: &StateTree) -> bool {
    use ciborium::Value::{Array, Float, Map};
    match (a, b, known) {
        (Map(a), Map(b), Map(known)) if a.len() == b.len() => {
            a.iter().zip(b).enumerate().all(|(nth, ((key, a), (other_key, b)))| {
                let in_place = known.get(nth).filter(|(it, _)| it == key);
                let field = in_place.or_else(|| known.iter().find(|(it, _)| it == key));
                key == other_key && field.is_none_or(|(_, known)| agree(a, b, known))
            })
        }
        (Array(a), Array(b), Array(known)) if a.len() == b.len() && b.len() == known.len() => {
            a.iter().zip(b).zip(known).all(|((a, b), known)| agree(a, b, known))
        }
        (Float(a), Float(b), _) => a.to_bits() == b.to_bits(),
        _ => a == b,
    }
}
