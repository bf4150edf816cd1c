// Coder's resources, and the build that a template is running in. index.d.ts documents them.
"use strict";

const { getProvisioner, getWorkspace, getWorkspaceOwner } = require("./context.js");
const { rewriteLocalhost } = require("./localhost.js");
const { Parameter } = require("./parameter.js");

// Node reads the names that ES modules may import from the text of this statement, so keep its form.
module.exports = {
  ...require("./generated.js"),
  Parameter,
  getProvisioner,
  getWorkspace,
  getWorkspaceOwner,
  rewriteLocalhost,
};
