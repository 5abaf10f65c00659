//! A run's stdin, stdout and stderr.

use std::fs::File;
use std::io::{self, PipeReader, Read, Write};
use std::process::Stdio;
use std::sync::mpsc::SyncSender;
use std::thread;

const CHUNK_BYTES: usize = 1 << 14;

#[derive(Clone, Copy)]
pub(crate) enum Stream {
    Stdout,
    Stderr,
}

/// A run's stdin. It is a pipe, so that what is left in it shows whether the run read any, even if
/// it did so by the name /dev/stdin.
pub(crate) struct Input {
    reader: PipeReader,
    length: u64,
}

impl Input {
    pub(crate) fn new(text: &str) -> io::Result<Self> {
        let (reader, mut writer) = io::pipe()?;
        let bytes = text.as_bytes().to_vec();
        // A pipe holds only so much, so a thread fills it as the run reads.
        thread::Builder::new().spawn(move || writer.write_all(&bytes))?;
        Ok(Self {
            reader,
            length: text.len() as u64,
        })
    }

    pub(crate) fn for_child(&self) -> io::Result<Stdio> {
        Ok(self.reader.try_clone()?.into())
    }

    pub(crate) fn was_read(mut self) -> io::Result<bool> {
        let left = io::copy(&mut self.reader, &mut io::sink())?;
        Ok(left < self.length)
    }
}

/// Sends what comes down `pipe` from a thread of its own, as reading a pipe has no time limit.
pub(crate) fn forward(
    mut pipe: impl Read + Send + 'static,
    stream: Stream,
    sender: SyncSender<(Stream, Vec<u8>)>,
) -> io::Result<()> {
    thread::Builder::new().spawn(move || {
        let mut buffer = vec![0; CHUNK_BYTES];
        // A terminal can report its end just before its last bytes arrive, so ask twice.
        while let Ok(length @ 1..) = pipe.read(&mut buffer).or_else(|_| pipe.read(&mut buffer)) {
            if sender.send((stream, buffer[..length].to_vec())).is_err() {
                break;
            }
        }
    })?;
    Ok(())
}

/// Our end of a raw terminal, and the run's. A program holds back what it prints to a pipe, and a
/// crash would lose that.
#[cfg(unix)]
pub(crate) fn terminal() -> io::Result<(File, Stdio)> {
    use nix::sys::termios::{SetArg, cfmakeraw, tcgetattr, tcsetattr};
    let ends = nix::pty::openpty(None, None)?;
    let mut settings = tcgetattr(&ends.slave)?;
    cfmakeraw(&mut settings);
    tcsetattr(&ends.slave, SetArg::TCSANOW, &settings)?;
    // Unlike the originals, the copies are not inherited.
    Ok((
        ends.master.try_clone()?.into(),
        ends.slave.try_clone()?.into(),
    ))
}

#[cfg(windows)]
pub(crate) fn terminal() -> io::Result<(File, Stdio)> {
    let (reader, writer) = io::pipe()?;
    Ok((
        std::os::windows::io::OwnedHandle::from(reader).into(),
        writer.into(),
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Gives each of its parts, where `None` is the error of a terminal whose other end has closed.
    struct Racing(Vec<Option<&'static [u8]>>);

    impl Read for Racing {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.remove(0).ok_or(io::ErrorKind::Other)?.read(buffer)
        }
    }

    #[test]
    fn bytes_that_arrive_after_the_reported_end_are_kept() {
        let (sender, chunks) = std::sync::mpsc::sync_channel(1);
        let terminal = Racing(vec![Some(b"4 2"), None, Some(b" 1"), None, None]);
        forward(terminal, Stream::Stdout, sender).unwrap();
        let bytes: Vec<u8> = chunks.iter().flat_map(|(_, bytes)| bytes).collect();
        assert_eq!(bytes, b"4 2 1");
    }
}
