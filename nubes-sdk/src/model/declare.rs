//! The macros that the generated declarations call.
//!
//! A struct is a thin wrapper of its values, and every method is generic or inline. So the hundreds
//! that a program does not call are only type-checked. All paths are absolute, as the catalog
//! chooses the names that are in scope.

/// A struct, its builder, and a setter and a getter for each member that has one.
///
/// The builder has a type parameter for each required member, which its setter turns into `Given`.
macro_rules! record {
    (
        $doc:literal $name:ident, $builder:ident<$($state:ident = $missing:ident),*>,
        secrets [$($secret:literal),*];
        $($about:literal $member:ident $key:literal $(, set $input:ty => $next:ty)? $(, get $output:ty)?;)*
    ) => {
        #[doc = $doc]
        #[derive(Clone, PartialEq)]
        pub struct $name($crate::value::Object);

        #[doc = concat!("Builds a [`", stringify!($name), "`]. What is left out is up to the platform.")]
        #[must_use]
        pub struct $builder<$($state = $crate::model::Given),*>(
            $crate::value::Object,
            ::std::marker::PhantomData<($($state,)*)>,
        );

        impl $name {
            /// Starts a description. `build` compiles once every required attribute is set.
            #[inline]
            pub fn builder() -> $builder<$($crate::generated::missing::$missing),*> {
                $builder($crate::value::Object::new(), ::std::marker::PhantomData)
            }

            $($(
                #[doc = $about]
                #[inline]
                pub fn $member(&self) -> ::std::option::Option<$output> {
                    $crate::model::member::Read::read(self.0.get($key)?)
                }
            )?)*
        }

        impl<$($state),*> $builder<$($state),*> {
            $($(
                #[doc = $about]
                pub fn $member(mut self, value: impl ::std::convert::Into<$input>) -> $next {
                    $crate::model::member::put(&mut self.0, $key, value.into().into());
                    $builder(self.0, ::std::marker::PhantomData)
                }
            )?)*

            /// The description.
            #[inline]
            pub fn build(self) -> $name where $($state: $crate::model::IsGiven),* {
                $name(self.0)
            }
        }

        impl ::std::fmt::Debug for $name {
            #[inline]
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                $crate::model::member::show(f, stringify!($name), &self.0, &[$($secret),*])
            }
        }
    };
}

/// Makes a record the value of an attribute.
macro_rules! nested {
    ($name:ident, $builder:ident) => {
        impl $name {
            /// Starts a change of some members, for `update`. None is required.
            #[inline]
            pub fn partial() -> $builder {
                $builder($crate::value::Object::new(), ::std::marker::PhantomData)
            }
        }

        impl ::std::convert::From<$name> for $crate::value::Value {
            #[inline]
            fn from(record: $name) -> Self {
                Self::Object(record.0)
            }
        }

        impl $crate::model::member::Read<'_> for $name {
            #[inline]
            fn read(value: &$crate::value::Value) -> ::std::option::Option<Self> {
                $crate::model::member::members(value).map(Self)
            }
        }
    };
}

/// Makes a record stand for a resource type.
macro_rules! resource {
    ($name:ident, $builder:ident, $type_name:literal) => {
        impl $name {
            /// Starts from one that exists, by the id that `get` takes. Nothing else is required.
            #[inline]
            pub fn existing(id: &str) -> $builder {
                let mut values = $crate::value::Object::new();
                $crate::model::member::put(&mut values, "id", id.into());
                $builder(values, ::std::marker::PhantomData)
            }
        }

        impl $crate::model::Typed for $name {
            const TYPE_NAME: &'static str = $type_name;
        }

        impl $crate::model::Model for $name {
            #[inline]
            fn from_spec(spec: &$crate::Spec) -> Self {
                Self(spec.attributes().clone())
            }
        }

        impl $crate::model::AsSpec for $name {
            type Model = Self;

            #[inline]
            fn as_spec(&self) -> $crate::Spec {
                $crate::Spec::with_attributes($type_name, self.0.clone())
            }
        }
    };
}

/// An enum of the values that the catalog lists, which holds any other as well.
macro_rules! choice {
    ($doc:literal $name:ident { $($about:literal $variant:ident = $text:literal,)* }) => {
        #[doc = $doc]
        #[derive(Debug, Clone, PartialEq)]
        #[non_exhaustive]
        pub enum $name {
            $(#[doc = $about] $variant,)*
            /// A value that the bundled catalog does not list.
            Other(::std::string::String),
        }

        impl $name {
            /// As the platform spells it.
            #[inline]
            pub fn as_str(&self) -> &str {
                match self {
                    $(Self::$variant => $text,)*
                    Self::Other(text) => text,
                }
            }
        }

        impl ::std::convert::From<&str> for $name {
            #[inline]
            fn from(text: &str) -> Self {
                match text {
                    $($text => Self::$variant,)*
                    _ => Self::Other(text.to_owned()),
                }
            }
        }

        impl ::std::convert::From<$name> for $crate::value::Value {
            #[inline]
            fn from(choice: $name) -> Self {
                choice.as_str().into()
            }
        }

        impl $crate::model::member::Read<'_> for $name {
            #[inline]
            fn read(value: &$crate::value::Value) -> ::std::option::Option<Self> {
                value.as_str().map(Self::from)
            }
        }
    };
}

pub(crate) use {choice, nested, record, resource};
