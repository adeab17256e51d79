//! Reading arrays of numbers: interleaved, sparse, or packed as integers.
//!
//! The library's own readers panic on a file whose counts and offsets do not fit its buffers.

use bytemuck::Pod;
use gltf::json::{
    Accessor, Index, accessor::ComponentType, buffer::View, validation::Checked::Valid,
};

use super::{
    document::{Document, out_of_range},
    error::{Result, finite, invalid},
};

/// Where the elements of an array lie.
#[derive(Clone, Copy)]
struct Layout {
    view: Index<View>,
    offset: u64,
    count: usize,
    component: ComponentType,
    width: usize,
}

impl Document<'_> {
    /// The number of elements at `index`.
    pub(super) fn count(&self, index: Index<Accessor>) -> Result<u64> {
        Ok(self.get(index, "accessor")?.count.0)
    }

    /// The vectors at `index`, which a message calls `what`. One number less than `N` will do if `N`
    /// is 4, and the last is then 1.
    pub(super) fn floats<const N: usize>(
        &self,
        index: Index<Accessor>,
        what: &str,
    ) -> Result<Vec<[f32; N]>> {
        let is_normalized = self.get(index, "accessor")?.normalized;
        let values = self.elements(index, what, ComponentType::F32, 1.0, |component, bytes| {
            float(component, bytes, is_normalized)
        })?;
        finite(values.as_flattened().iter().all(|value| value.is_finite()), what)?;
        Ok(values)
    }

    /// The whole numbers at `index`.
    pub(super) fn integers<const N: usize>(
        &self,
        index: Index<Accessor>,
        what: &str,
    ) -> Result<Vec<[u32; N]>> {
        self.elements(index, what, ComponentType::U32, 0, integer)
    }

    /// Numbers that are stored as `native` are a `T` already.
    fn elements<T: Pod + Default, const N: usize>(
        &self,
        index: Index<Accessor>,
        what: &str,
        native: ComponentType,
        absent: T,
        convert: impl Fn(ComponentType, &[u8]) -> T,
    ) -> Result<Vec<[T; N]>> {
        let accessor = self.get(index, "accessor")?;
        let misfit = || invalid(format!("its {what} are of the wrong type"));
        let (Valid(component), Valid(shape)) = (&accessor.component_type, &accessor.type_) else {
            return Err(misfit());
        };
        let (component, width) = (component.0, shape.multiplicity());
        if width != N && (width, N) != (3, 4) {
            return Err(misfit());
        }
        self.unpack(accessor.count.0.saturating_mul(size_of::<[T; N]>() as u64))?;
        let count = accessor.count.0 as usize;
        let is_as_stored = (component, width) == (native, N) && cfg!(target_endian = "little");
        let element = |bytes: &[u8]| {
            if is_as_stored {
                return bytemuck::pod_read_unaligned(bytes);
            }
            let mut numbers = bytes.chunks_exact(component.size());
            [(); N].map(|()| numbers.next().map_or(absent, |number| convert(component, number)))
        };
        let offset = accessor.byte_offset.map_or(0, |offset| offset.0);
        let mut values: Vec<_> = match accessor.buffer_view {
            Some(view) => self
                .slices(Layout { view, offset, count, component, width }, what)?
                .map(element)
                .collect(),
            None => vec![[T::default(); N]; count],
        };
        let Some(sparse) = &accessor.sparse else { return Ok(values) };
        let Valid(index_type) = &sparse.indices.component_type else { return Err(misfit()) };
        let (count, index_type) = (sparse.count.0.min(count as u64) as usize, index_type.0);
        let (view, offset) = (sparse.indices.buffer_view, sparse.indices.byte_offset.0);
        let places =
            self.slices(Layout { view, offset, count, component: index_type, width: 1 }, what)?;
        let (view, offset) = (sparse.values.buffer_view, sparse.values.byte_offset.0);
        for (place, bytes) in
            places.zip(self.slices(Layout { view, offset, count, component, width }, what)?)
        {
            let place = integer(index_type, place) as usize;
            *values.get_mut(place).ok_or_else(|| out_of_range("sparse element", place))? =
                element(bytes);
        }
        Ok(values)
    }

    /// The bytes of each element.
    fn slices(&self, layout: Layout, what: &str) -> Result<impl Iterator<Item = &[u8]>> {
        let Layout { view, offset, count, component, width } = layout;
        let ((bytes, stride), size) = (self.view(view)?, component.size() * width);
        let stride = stride.unwrap_or(size);
        let length =
            count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride).saturating_add(size));
        let bytes = bytes.get(offset as usize..).and_then(|rest| rest.get(..length));
        let bytes = bytes
            .ok_or_else(|| invalid(format!("its {what} run past the end of their buffer view")))?;
        Ok((0..count).map(move |index| &bytes[index * stride..][..size]))
    }
}

fn integer(component: ComponentType, bytes: &[u8]) -> u32 {
    match component {
        ComponentType::U8 | ComponentType::I8 => bytes[0].into(),
        ComponentType::U16 | ComponentType::I16 => u16::from_le_bytes([bytes[0], bytes[1]]).into(),
        ComponentType::U32 | ComponentType::F32 => {
            u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]])
        }
    }
}

fn float(component: ComponentType, bytes: &[u8], is_normalized: bool) -> f32 {
    let bits = integer(component, bytes);
    let (value, greatest) = match component {
        ComponentType::F32 => return f32::from_bits(bits),
        ComponentType::I8 => (f32::from(bits as i8), f32::from(i8::MAX)),
        ComponentType::U8 => (bits as f32, f32::from(u8::MAX)),
        ComponentType::I16 => (f32::from(bits as i16), f32::from(i16::MAX)),
        ComponentType::U16 => (bits as f32, f32::from(u16::MAX)),
        ComponentType::U32 => (bits as f32, u32::MAX as f32),
    };
    if is_normalized { (value / greatest).max(-1.0) } else { value }
}
