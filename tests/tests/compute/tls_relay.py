"""Relays TLS on loopback to a Unix socket, for clients with the certificate. It ends when its input does."""

import asyncio
import ssl
import sys


async def copy(reader, writer):
    while data := await reader.read(65536):
        writer.write(data)
    writer.close()


async def relay(reader, writer):
    engine_reader, engine_writer = await asyncio.open_unix_connection(sys.argv[1])
    await asyncio.gather(copy(reader, engine_writer), copy(engine_reader, writer), return_exceptions=True)


async def main():
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH, cafile="ca.pem")
    context.load_cert_chain("cert.pem", "key.pem")
    context.verify_mode = ssl.CERT_REQUIRED
    server = await asyncio.start_server(relay, "127.0.0.1", 0, ssl=context)
    print(server.sockets[0].getsockname()[1], flush=True)
    await asyncio.to_thread(sys.stdin.read)


asyncio.run(main())
