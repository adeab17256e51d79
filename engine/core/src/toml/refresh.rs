//! Bringing a tree up to date with a value, in place.
//!
//! Each step of a drag changes a few numbers in a map of thousands of objects. A fresh tree takes
//! ten allocations an object, which is most of the step. Writing over the old one takes none.

use serde::{
    Serialize, Serializer,
    ser::{Error as _, Impossible, SerializeSeq, SerializeStruct, SerializeTuple},
};
use serde_json::{Error, Value, map::IterMut};

/// Makes `slot` what [`tree`](super::tree) gives for `value`.
pub fn refresh<T: Serialize + ?Sized>(slot: &mut Value, value: &T) {
    if value.serialize(Over(slot)).is_err() {
        *slot = super::tree(&value);
    }
}

/// Writes over a value of the same form, and fails on any other, which is then made afresh.
struct Over<'a>(&'a mut Value);

fn unlike<T>() -> Result<T, Error> {
    Err(Error::custom("another form"))
}

macro_rules! overwrite {
    ($($method:ident: $kind:ty),*) => {$(
        fn $method(self, value: $kind) -> Result<(), Error> {
            *self.0 = value.into();
            Ok(())
        }
    )*};
}

macro_rules! refuse {
    ($($method:ident($($argument:ty),*) -> $result:ty;)*) => {$(
        fn $method(self, $(_: $argument),*) -> Result<$result, Error> {
            unlike()
        }
    )*};
}

type Never = Impossible<(), Error>;
type Name = &'static str;

impl<'a> Serializer for Over<'a> {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Items<'a>;
    type SerializeTuple = Items<'a>;
    type SerializeStruct = Fields<'a>;
    type SerializeTupleStruct = Never;
    type SerializeTupleVariant = Never;
    type SerializeStructVariant = Never;
    type SerializeMap = Never;

    overwrite!(serialize_bool: bool, serialize_f32: f32, serialize_f64: f64);
    overwrite!(serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64);
    overwrite!(serialize_u8: u8, serialize_u16: u16, serialize_u32: u32, serialize_u64: u64);

    refuse! {
        serialize_char(char) -> ();
        serialize_bytes(&[u8]) -> ();
        serialize_unit() -> ();
        serialize_unit_struct(Name) -> ();
        serialize_tuple_struct(Name, usize) -> Never;
        serialize_tuple_variant(Name, u32, Name, usize) -> Never;
        serialize_struct_variant(Name, u32, Name, usize) -> Never;
        serialize_map(Option<usize>) -> Never;
    }

    fn serialize_str(self, text: &str) -> Result<(), Error> {
        if *self.0 != text {
            *self.0 = text.into();
        }
        Ok(())
    }

    fn serialize_unit_variant(self, _: Name, _: u32, variant: Name) -> Result<(), Error> {
        self.serialize_str(variant)
    }

    fn serialize_none(self) -> Result<(), Error> {
        *self.0 = Value::Null;
        Ok(())
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<(), Error> {
        value.serialize(self)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        _: Name,
        value: &T,
    ) -> Result<(), Error> {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: Name,
        _: u32,
        _: Name,
        _: &T,
    ) -> Result<(), Error> {
        unlike()
    }

    fn serialize_seq(self, length: Option<usize>) -> Result<Items<'a>, Error> {
        length.map_or_else(unlike, |length| self.serialize_tuple(length))
    }

    fn serialize_tuple(self, length: usize) -> Result<Items<'a>, Error> {
        let Value::Array(items) = self.0 else { return unlike() };
        items.resize(length, Value::Null);
        Ok(Items(items.iter_mut()))
    }

    fn serialize_struct(self, _: Name, length: usize) -> Result<Fields<'a>, Error> {
        match self.0 {
            Value::Object(table) if table.len() == length => Ok(Fields(table.iter_mut())),
            _ => unlike(),
        }
    }
}

struct Items<'a>(std::slice::IterMut<'a, Value>);

impl SerializeSeq for Items<'_> {
    type Ok = ();
    type Error = Error;

    fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Error> {
        refresh(self.0.next().map_or_else(unlike, Ok)?, value);
        Ok(())
    }

    fn end(self) -> Result<(), Error> {
        Ok(())
    }
}

impl SerializeTuple for Items<'_> {
    type Ok = ();
    type Error = Error;

    fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Error> {
        SerializeSeq::serialize_element(self, value)
    }

    fn end(self) -> Result<(), Error> {
        Ok(())
    }
}

struct Fields<'a>(IterMut<'a>);

impl SerializeStruct for Fields<'_> {
    type Ok = ();
    type Error = Error;

    fn serialize_field<T: Serialize + ?Sized>(
        &mut self,
        key: Name,
        value: &T,
    ) -> Result<(), Error> {
        let Some((_, slot)) = self.0.next().filter(|(old, _)| *old == key) else { return unlike() };
        refresh(slot, value);
        Ok(())
    }

    fn end(self) -> Result<(), Error> {
        Ok(())
    }
}
