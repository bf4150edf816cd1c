//! Storj's dRPC framing, for a byte stream that carries one call.

use std::io;

use bytes::{Buf, BufMut, Bytes, BytesMut};
use prost::encoding::encode_varint;
use pulumi_coder_protos::MAX_MESSAGE_SIZE;
use tokio_util::codec::{Decoder, Encoder};

/// Every call has a yamux stream of its own, so it is always dRPC's first.
const STREAM_ID: u64 = 1;
const FRAME_SIZE: usize = 64 * 1024;
const DONE: u8 = 0x01;
const CONTROL: u8 = 0x80;
const ERROR_CODE_SIZE: usize = 8;

const INVOKE: u8 = 1;
const MESSAGE: u8 = 2;
const ERROR: u8 = 3;
const CANCEL: u8 = 4;
const CLOSE: u8 = 5;
const CLOSE_SEND: u8 = 6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Packet {
    /// Opens the call, naming its method.
    Invoke(String),
    /// One protobuf message.
    Message(Bytes),
    /// Ends the call with the other side's refusal.
    Error(String),
    /// Ends both directions.
    Close,
    /// The sender has no more messages.
    CloseSend,
}

/// Splits packets into frames and joins them again.
#[derive(Default)]
pub(super) struct Codec {
    last_sent: u64,
    last_finished: u64,
    partial: Option<Partial>,
}

struct Partial {
    id: u64,
    kind: u8,
    data: BytesMut,
}

fn invalid(problem: &str) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, format!("invalid dRPC data: {problem}"))
}

/// Reads one varint, or `None` if the input ends inside it.
fn varint(input: &mut &[u8]) -> io::Result<Option<u64>> {
    if input.len() < 10 && input.iter().all(|byte| byte & 0x80 != 0) {
        return Ok(None);
    }
    prost::encoding::decode_varint(input).map(Some).map_err(|_| invalid("a number is too long"))
}

impl Encoder<Packet> for Codec {
    type Error = io::Error;

    fn encode(&mut self, packet: Packet, output: &mut BytesMut) -> io::Result<()> {
        let (kind, mut data) = match packet {
            Packet::Invoke(method) => (INVOKE, method.into()),
            Packet::Message(data) => (MESSAGE, data),
            Packet::Error(text) => (ERROR, [&[0; ERROR_CODE_SIZE], text.as_bytes()].concat().into()),
            Packet::Close => (CLOSE, Bytes::new()),
            Packet::CloseSend => (CLOSE_SEND, Bytes::new()),
        };
        self.last_sent += 1;
        loop {
            let frame = data.split_to(data.len().min(FRAME_SIZE));
            output.put_u8(kind << 1 | if data.is_empty() { DONE } else { 0 });
            for number in [STREAM_ID, self.last_sent, frame.len() as u64] {
                encode_varint(number, output);
            }
            output.put(frame);
            if data.is_empty() {
                return Ok(());
            }
        }
    }
}

impl Decoder for Codec {
    type Item = Packet;
    type Error = io::Error;

    fn decode(&mut self, input: &mut BytesMut) -> io::Result<Option<Packet>> {
        loop {
            let Some((&header, mut rest)) = input.split_first() else { return Ok(None) };
            let (Some(stream), Some(id), Some(length)) = (varint(&mut rest)?, varint(&mut rest)?, varint(&mut rest)?)
            else {
                return Ok(None);
            };
            let kind = (header & !CONTROL) >> 1;
            let earlier = match &self.partial {
                Some(partial) if partial.id > id => return Err(invalid("a packet is out of order")),
                Some(partial) if partial.id == id && partial.kind != kind => {
                    return Err(invalid("a packet changes its kind"));
                }
                Some(partial) if partial.id == id => partial.data.len(),
                _ => 0,
            };
            if stream != STREAM_ID || id <= self.last_finished {
                return Err(invalid("a packet is out of order"));
            }
            if length > (MAX_MESSAGE_SIZE - earlier) as u64 {
                return Err(invalid("a packet is larger than 4 MiB"));
            }
            if rest.len() < length as usize {
                return Ok(None);
            }

            input.advance(input.len() - rest.len());
            // A higher id discards an unfinished packet.
            let mut data = self.partial.take().filter(|partial| partial.id == id).map(|p| p.data).unwrap_or_default();
            data.put(input.split_to(length as usize));
            if header & DONE == 0 {
                self.partial = Some(Partial { id, kind, data });
                continue;
            }
            self.last_finished = id;
            let text = |from: usize| String::from_utf8_lossy(data.get(from..).unwrap_or_default()).into_owned();
            return Ok(Some(match kind {
                INVOKE => Packet::Invoke(text(0)),
                MESSAGE => Packet::Message(data.freeze()),
                ERROR => Packet::Error(text(ERROR_CODE_SIZE)),
                CANCEL | CLOSE => Packet::Close,
                CLOSE_SEND => Packet::CloseSend,
                _ if header & CONTROL != 0 => continue,
                _ => return Err(invalid("a packet is of an unknown kind")),
            }));
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use pulumi_coder_mutate as mutate;

    use super::*;

    fn encode(packets: &[Packet]) -> BytesMut {
        let (mut codec, mut wire) = (Codec::default(), BytesMut::new());
        packets.iter().for_each(|packet| codec.encode(packet.clone(), &mut wire).unwrap());
        wire
    }

    fn decode(wire: &[u8], chunk_size: usize) -> io::Result<Vec<Packet>> {
        let (mut codec, mut buffer, mut packets) = (Codec::default(), BytesMut::new(), Vec::new());
        for chunk in wire.chunks(chunk_size) {
            buffer.put(chunk);
            while let Some(packet) = codec.decode(&mut buffer)? {
                packets.push(packet);
            }
        }
        Ok(packets)
    }

    fn message(data: impl Into<Bytes>) -> Packet {
        Packet::Message(data.into())
    }

    #[test]
    fn a_call_has_the_bytes_that_the_go_library_writes() {
        let method = "/provisionerd.ProvisionerDaemon/UpdateJob";
        let call = [Packet::Invoke(method.into()), message("\x0a\x01j"), Packet::CloseSend, Packet::Close];
        let rest = b"\x05\x01\x02\x03\x0a\x01j\x0d\x01\x03\x00\x0b\x01\x04\x00";
        assert_eq!(encode(&call), [b"\x03\x01\x01\x29", method.as_bytes(), rest].concat());
        let reply = b"\x05\x01\x01\x02\x08\x01\x0d\x01\x02\x00";
        assert_eq!(decode(reply, 1).unwrap(), [message("\x08\x01"), Packet::CloseSend]);
        assert_eq!(decode(b"\x07\x01\x01\x0a\0\0\0\0\0\0\0\0no", 1).unwrap(), [Packet::Error("no".into())]);
    }

    #[test]
    fn unfinished_and_unknown_control_packets_are_dropped() {
        assert_eq!(decode(b"\x04\x01\x01\x01a\xff\x01\x02\x01b\x05\x01\x03\x01c", 1).unwrap(), [message("c")]);
    }

    #[test]
    fn broken_framing_is_an_error() {
        for (wire, problem) in [
            (&b"\x05\x01\x01\x00\x05\x01\x01\x00"[..], "out of order"),
            (b"\x04\x01\x02\x00\x05\x01\x01\x00", "out of order"),
            (b"\x05\x02\x01\x00", "out of order"),
            (b"\x04\x01\x01\x00\x07\x01\x01\x00", "changes its kind"),
            (b"\x7f\x01\x01\x00", "unknown kind"),
            (b"\x05\x01\x01\xff\xff\xff\xff\x0f", "larger than"),
            (b"\x05\x01\x01\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff", "too long"),
        ] {
            let error = decode(wire, 1).unwrap_err().to_string();
            assert!(error.contains(problem), "{wire:?}: {error}");
        }
    }

    #[test]
    fn the_limit_on_a_packet_is_exact() {
        assert_eq!(decode(&encode(&[message(vec![1; MAX_MESSAGE_SIZE])]), 100_000).unwrap().len(), 1);
        assert!(decode(&encode(&[message(vec![1; MAX_MESSAGE_SIZE + 1])]), 100_000).is_err());
    }

    fn packet() -> impl Strategy<Value = Packet> {
        let sizes = prop_oneof![0..300_usize, FRAME_SIZE - 1..FRAME_SIZE + 2, Just(2 * FRAME_SIZE)];
        prop_oneof![
            any::<String>().prop_map(Packet::Invoke),
            any::<String>().prop_map(Packet::Error),
            (any::<u8>(), sizes).prop_map(|(byte, size)| message(vec![byte; size])),
            Just(Packet::Close),
            Just(Packet::CloseSend),
        ]
    }

    proptest! {
        #[test]
        fn fuzz_packets_survive_any_chunking(packets in prop::collection::vec(packet(), 0..6), chunk in 1..5000_usize) {
            prop_assert_eq!(decode(&encode(&packets), chunk).unwrap(), packets);
        }

        #[test]
        fn fuzz_noise_reads_the_same_however_it_arrives(wire in prop::collection::vec(prop_oneof![0..8_u8, any::<u8>()], 0..60)) {
            prop_assert_eq!(decode(&wire, 1).ok(), decode(&wire, 64).ok());
        }

        #[test]
        fn fuzz_damaged_calls_never_grow(
            wire in mutate::bytes([
                encode(&[Packet::Invoke("/a/B".into()), message(vec![1; 200]), Packet::Error("no".into()), Packet::Close]),
                BytesMut::from(&b"\x04\x01\x01\x01a\x04\x01\x01\x01b\xff\x01\x02\x01c\x05\x01\x03\x01d"[..]),
            ]),
            chunk in 1..300_usize,
        ) {
            let packets = decode(&wire, chunk).ok();
            prop_assert_eq!(&packets, &decode(&wire, wire.len() + 1).ok());
            let sizes = packets.iter().flatten().map(|packet| if let Packet::Message(data) = packet { data.len() } else { 0 });
            prop_assert!(sizes.sum::<usize>() <= wire.len());
        }
    }
}
