// Commands, files, containers and volumes for a workspace.
"use strict";

module.exports = require("./generated.js");
