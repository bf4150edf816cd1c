// Mocks for unit-testing a template. testing.d.ts documents them.
"use strict";

exports.run = require("./mocked-run.js").run;
