// Makes an agent's script reach a Coder server that listens on the container's host.
"use strict";

const pulumi = require("@pulumi/pulumi");

const LOOPBACK = /(?<=:\/\/)(localhost|127\.0\.0\.1|\[::1\])(?![\w.-])/g;

/** @type {typeof import("./index.js").rewriteLocalhost} */
exports.rewriteLocalhost = (script, host = "host.docker.internal") =>
  pulumi.output(script).apply((known) => known.replace(LOOPBACK, () => host));
