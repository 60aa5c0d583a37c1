//! The backend's protocol.
