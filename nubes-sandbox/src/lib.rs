//! A local stand-in for the Nubes Cloud API.
