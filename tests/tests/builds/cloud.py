"""A provider that plays a cloud. Its disks are files in $SANDBOX/cloud, and it wants the token in $SANDBOX/token."""

# ruff: noqa: N802  (gRPC names the methods)

import json
import os
import pathlib
from concurrent.futures import ThreadPoolExecutor

import grpc
from google.protobuf import empty_pb2
from google.protobuf.json_format import MessageToDict
from pulumi.runtime.proto import plugin_pb2, provider_pb2, provider_pb2_grpc

SANDBOX = pathlib.Path(os.environ["SANDBOX"])
# That of the folder it is installed in.
VERSION = pathlib.Path(__file__).resolve().parent.name.partition("resource-gcp-v")[2] or "1.2.3"
DISK = {"inputProperties": {"zone": {"type": "string"}}, "properties": {"zone": {"type": "string"}}}


class Cloud(provider_pb2_grpc.ResourceProviderServicer):
    token = None

    def disk(self, name, context):
        wanted = SANDBOX / "token"
        if wanted.exists() and self.token != wanted.read_text():
            context.abort(grpc.StatusCode.UNKNOWN, "the cloud refuses this token")
        (SANDBOX / "cloud").mkdir(exist_ok=True)
        return SANDBOX / "cloud" / name

    def GetPluginInfo(self, request, context):
        return plugin_pb2.PluginInfo(version=VERSION)

    def GetSchema(self, request, context):
        schema = {"name": "gcp", "version": "1.2.3", "resources": {"gcp:index:Disk": DISK}}
        return provider_pb2.GetSchemaResponse(schema=json.dumps(schema))

    def Configure(self, request, context):
        token = MessageToDict(request.args).get("token")
        self.token = token["value"] if isinstance(token, dict) else token
        (SANDBOX / "provider-environment").write_text(json.dumps(dict(os.environ)))
        with (SANDBOX / "configured").open("a") as configured:
            print(os.getpid(), file=configured)
        return provider_pb2.ConfigureResponse()

    def Check(self, request, context):
        return provider_pb2.CheckResponse(inputs=request.news)

    def Diff(self, request, context):
        if request.olds == request.news:
            return provider_pb2.DiffResponse(changes="DIFF_NONE")
        return provider_pb2.DiffResponse(changes="DIFF_SOME", replaces=["zone"])

    def Create(self, request, context):
        name = request.urn.split("::")[-1]
        self.disk(name, context).write_text("")
        if name == "fatal":
            os._exit(1)
        return provider_pb2.CreateResponse(id=name, properties=request.properties)

    def Read(self, request, context):
        if not self.disk(request.id, context).exists():
            return provider_pb2.ReadResponse()
        return provider_pb2.ReadResponse(id=request.id, properties=request.properties, inputs=request.inputs)

    def Delete(self, request, context):
        self.disk(request.id, context).unlink(missing_ok=True)
        return empty_pb2.Empty()


server = grpc.server(ThreadPoolExecutor())
provider_pb2_grpc.add_ResourceProviderServicer_to_server(Cloud(), server)
port = server.add_insecure_port("127.0.0.1:0")
server.start()
print(port, flush=True)
server.wait_for_termination()
