// Commands, files, containers and volumes for a workspace.

export * from "./generated.js";
