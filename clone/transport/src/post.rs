//! One HTTP post, over a connection that has been made already.

use std::io::{Read, Write};
use std::sync::Mutex;
use std::time::Duration;

use soccar_psynet::{VERSION, build_id};
use ureq::unversioned::resolver::DefaultResolver;
use ureq::unversioned::transport::{
    Buffers, ConnectionDetails, Connector, LazyBuffers, NextTimeout, Transport,
};

use crate::socket::Stream;

const BUFFER_BYTES: usize = 64 << 10;

/// ureq's own connectors cannot pin a certificate.
#[derive(Debug)]
struct Made(Mutex<Option<Stream>>);

#[derive(Debug)]
struct Buffered(Stream, LazyBuffers);

impl Connector for Made {
    type Out = Buffered;

    fn connect(
        &self,
        _: &ConnectionDetails,
        _: Option<()>,
    ) -> Result<Option<Buffered>, ureq::Error> {
        let stream = self.0.lock().ok().and_then(|mut stream| stream.take());
        Ok(stream.map(|stream| Buffered(stream, LazyBuffers::new(BUFFER_BYTES, BUFFER_BYTES))))
    }
}

/// The stream has timeouts of its own.
impl Transport for Buffered {
    fn buffers(&mut self) -> &mut dyn Buffers {
        &mut self.1
    }

    fn transmit_output(&mut self, amount: usize, _: NextTimeout) -> Result<(), ureq::Error> {
        Ok(self.0.write_all(&self.1.output()[..amount]).and_then(|()| self.0.flush())?)
    }

    fn await_input(&mut self, _: NextTimeout) -> Result<bool, ureq::Error> {
        let amount = self.0.read(self.1.input_append_buf())?;
        self.1.input_appended(amount);
        Ok(amount > 0)
    }

    fn is_open(&mut self) -> bool {
        false
    }
}

/// Returns the answer's body.
pub(crate) fn post(
    stream: Stream,
    authority: &str,
    path: &str,
    body: &str,
    patience: Duration,
) -> Result<String, String> {
    let config =
        ureq::Agent::config_builder().timeout_global(Some(patience)).max_redirects(0).proxy(None);
    let made = Made(Mutex::new(Some(stream)));
    ureq::Agent::with_parts(config.build(), made, DefaultResolver::default())
        .post(format!("http://{authority}{path}"))
        .header("PsyBuildID", build_id(VERSION).to_string())
        .send(body)
        .and_then(|mut answer| answer.body_mut().read_to_string())
        .map_err(|error| match error {
            ureq::Error::StatusCode(status) => format!("{authority} answers with status {status}"),
            error => format!("{authority}: {error}"),
        })
}
