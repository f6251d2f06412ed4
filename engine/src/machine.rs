//! What a program runs on: areas of memory, and intrinsics written in Rust.

#![allow(unsafe_code)]

use std::any::{Any, TypeId};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;

use crate::types::Type;

/// The number of areas that a machine lends.
pub const AREAS: usize = 7;

/// A stretch of a machine's memory. It needs no alignment.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Area {
    /// Its first byte.
    pub start: *mut u8,
    /// Its length.
    pub bytes: usize,
}

/// Lends memory to a running function.
///
/// # Safety
///
/// The areas may be read, and written where a program stores, and they stay in place while a function runs, also across
/// intrinsics and from one function of a [chain](crate::Function::chain) to the next. The arrays of the machine's programs name plain integers only.
pub unsafe trait Machine: 'static {
    /// What a function is run on, and its intrinsics are given.
    type Context<'a>;

    /// The memory of one run.
    ///
    /// # Safety
    ///
    /// `context` comes from a mutable reference that outlives the run.
    unsafe fn areas(context: *mut Self::Context<'_>) -> [Area; AREAS];

    /// Makes the fuel stay negative, so that every loop ends. It must not panic.
    ///
    /// It is called when an intrinsic has unwound. That call then gives 0, false or the empty set, and the function
    /// goes on. The first payload is resumed once the function has returned.
    fn halt(context: &mut Self::Context<'_>);
}

/// How an array holds each value. A store keeps the bits that fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Element {
    /// An `Int` as an unsigned byte.
    U8,
    /// An `Int` as a signed byte.
    I8,
    /// An `Int` as 16 bits without a sign.
    U16,
    /// An `Int` as 16 bits with a sign.
    I16,
    /// An `Int`.
    I32,
    /// A `Word`.
    U64,
    /// A set. The words up to the program's width that it lacks read as 0, and a store leaves them out. Those beyond
    /// the width are neither read nor written.
    Set {
        /// The number of `u64`s.
        words: u16,
    },
}

impl Element {
    /// The type of what is loaded and stored.
    pub fn value_type(self) -> Type {
        match self {
            Self::U64 => Type::Word,
            Self::Set { .. } => Type::Set,
            _ => Type::Int,
        }
    }

    /// The memory that one takes.
    pub fn bytes(self) -> u32 {
        match self {
            Self::U8 | Self::I8 => 1,
            Self::U16 | Self::I16 => 2,
            Self::I32 => 4,
            Self::U64 => 8,
            Self::Set { words } => 8 * u32::from(words),
        }
    }
}

/// Elements that lie evenly spaced in an area.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Array {
    /// What the text form calls it.
    pub name: &'static str,
    /// The index of its area.
    pub area: u8,
    /// The bytes before its first element.
    pub offset: u32,
    /// The bytes from the start of one element to that of the next.
    pub stride: u32,
    /// The number of elements.
    pub len: u32,
    /// How they are held.
    pub element: Element,
    /// Where the same facts are kept as sets. A store to this array does not update those.
    pub inverse: Option<Inverse>,
}

impl Array {
    /// The bytes that its area needs to have.
    pub(crate) fn end(&self) -> u64 {
        self.len.checked_sub(1).map_or(0, |last| {
            u64::from(self.offset) + u64::from(last) * u64::from(self.stride) + u64::from(self.element.bytes())
        })
    }
}

/// An array of sets that mirrors an array of small numbers indexed by site.
///
/// Set `k`, for `1 <= k < values`, holds exactly the indices at which that array holds `k`. Every other index holds 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Inverse {
    /// The index of its area.
    pub area: u8,
    /// The bytes before set 0.
    pub offset: u32,
    /// The bytes from the start of one set to that of the next.
    pub stride: u32,
    /// The number of `u64`s in each set.
    pub words: u16,
    /// The number of sets.
    pub values: u32,
}

/// What an intrinsic may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Effects {
    /// It is a function of its arguments.
    Pure,
    /// It also reads the machine. It may be dropped, merged, or moved where nothing writes in between, but is never run
    /// where it would not have been.
    Reads,
    /// It has an effect that no load and no reading call can see, such as listing a move. It is never dropped, merged,
    /// or moved out of its conditions or past another call that has an effect.
    Appends,
    /// It may change the machine.
    Writes,
}

/// A Rust function that programs call. Two are equal only if one is a clone of the other.
#[derive(Clone)]
pub struct Intrinsic(Arc<Definition<dyn Any + Send + Sync>>);

struct Definition<F: ?Sized> {
    name: &'static str,
    effects: Effects,
    result: Type,
    is_rare: bool,
    machine: TypeId,
    trampoline: Trampoline,
    code: F,
}

/// Calls an intrinsic's code with a run, and the start and length of its words. It never unwinds.
pub(crate) type Trampoline = unsafe extern "C" fn(*const (), *mut Run<'_>, *mut u64, usize) -> u64;

impl Intrinsic {
    /// Wraps `code`, which is given the arguments in order: `width` words for a set, and one word for anything else,
    /// with an `Int` in the low half and a `Bool` as 0 or 1.
    ///
    /// It returns a scalar result in the same form. It writes a set to the first `width` words, and is then given at
    /// least so many, with zeros behind the arguments.
    pub fn new<M: Machine>(
        name: &'static str,
        effects: Effects,
        result: Type,
        code: impl for<'a> Fn(&mut M::Context<'a>, &mut [u64]) -> u64 + Send + Sync + 'static,
    ) -> Self {
        let trampoline = trampoline_for::<M, _>(&code);
        Self(Arc::new(Definition {
            name,
            effects,
            result,
            is_rare: false,
            machine: TypeId::of::<M>(),
            trampoline,
            code,
        }))
    }

    /// Marks a new intrinsic as seldom called. Such a call is slow, but costs the code around it nothing.
    #[must_use]
    pub fn rare(mut self) -> Self {
        Arc::get_mut(&mut self.0).expect("the intrinsic is new").is_rare = true;
        self
    }

    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    pub(crate) fn is_rare(&self) -> bool {
        self.0.is_rare
    }

    /// What the text form calls it.
    pub fn name(&self) -> &'static str {
        self.0.name
    }

    /// What it may do.
    pub fn effects(&self) -> Effects {
        self.0.effects
    }

    /// The type of what it gives.
    pub fn result(&self) -> Type {
        self.0.result
    }

    pub(crate) fn machine(&self) -> TypeId {
        self.0.machine
    }

    /// What calls it, and the first argument of that, which is valid as long as a clone of `self` lives.
    #[inline]
    pub(crate) fn entry(&self) -> (Trampoline, *const ()) {
        (self.0.trampoline, (&raw const self.0.code).cast())
    }
}

fn trampoline_for<M: Machine, F: for<'a> Fn(&mut M::Context<'a>, &mut [u64]) -> u64>(_: &F) -> Trampoline {
    trampoline::<M, F>
}

/// # Safety
///
/// `code` points to an `F`, `run` to a run on `M`, and `words` to `len` initialised words that nothing else uses.
unsafe extern "C" fn trampoline<M: Machine, F: for<'a> Fn(&mut M::Context<'a>, &mut [u64]) -> u64>(
    code: *const (),
    run: *mut Run<'_>,
    words: *mut u64,
    len: usize,
) -> u64 {
    // SAFETY: the caller vouches for the pointers, and the run has borrowed its context exclusively.
    unsafe {
        let (context, words) = ((*run).context.cast::<M::Context<'_>>(), std::slice::from_raw_parts_mut(words, len));
        catch_unwind(AssertUnwindSafe(|| (*code.cast::<F>())(&mut *context, words))).unwrap_or_else(|payload| {
            (*run).payload.get_or_insert(payload);
            words.fill(0);
            M::halt(&mut *context);
            0
        })
    }
}

impl PartialEq for Intrinsic {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Intrinsic {}

impl Hash for Intrinsic {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.0).cast::<()>().hash(state);
    }
}

impl fmt::Debug for Intrinsic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// An integer that any bits are a value of.
pub(crate) trait Plain: Copy + Default + 'static {}

impl Plain for u8 {}
impl Plain for i8 {}
impl Plain for u16 {}
impl Plain for i16 {}
impl Plain for i32 {}
impl Plain for u64 {}

/// A machine as one call of a function sees it. Native code finds the areas at its start.
#[repr(C)]
pub(crate) struct Run<'a> {
    pub(crate) areas: [Area; AREAS],
    context: *mut (),
    payload: Option<Box<dyn Any + Send>>,
    borrow: PhantomData<&'a mut ()>,
}

impl<'a> Run<'a> {
    #[inline(always)]
    pub(crate) fn new<M: Machine>(context: &'a mut M::Context<'_>) -> Self {
        let context = &raw mut *context;
        // SAFETY: the reference is borrowed for as long as the run lives.
        Self { areas: unsafe { M::areas(context) }, context: context.cast(), payload: None, borrow: PhantomData }
    }

    /// The context, while no function runs on it.
    ///
    /// # Safety
    ///
    /// The run has been made for a context of this type.
    #[inline(always)]
    pub(crate) unsafe fn context<C>(&mut self) -> &mut C {
        // SAFETY: the run has borrowed it exclusively.
        unsafe { &mut *self.context.cast() }
    }

    /// Resumes the first unwinding of an intrinsic, if there was one.
    #[inline]
    pub(crate) fn finish(&mut self) {
        if self.payload.is_some()
            && let Some(payload) = self.payload.take()
        {
            resume_unwind(payload);
        }
    }
}
