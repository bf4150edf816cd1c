// The build that the program is running in, read at once from the `coder:*` config.
"use strict";

const pulumi = require("@pulumi/pulumi");

const NIL_UUID = "00000000-0000-0000-0000-000000000000";

/** @param {string} key */
const text = (key) => pulumi.runtime.getConfig(`coder:${key}`) ?? "";

/**
 * A config key that holds a JSON object. The result has no prototype, so that any name is safe to look up.
 * @param {string} key
 * @returns {Record<string, any>}
 */
function configObject(key) {
  let value;
  try {
    value = JSON.parse(text(key) || "{}");
  } catch {
    // The parser's message quotes the value, which may be a secret.
  }
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    throw new pulumi.RunError(
      `config coder:${key} is not an object; use \`pulumi config set --path coder:${key}.KEY VALUE\``,
    );
  }
  return Object.setPrototypeOf(value, null);
}

function transition() {
  const value = text("transition") || "start";
  if (value === "start" || value === "stop" || value === "destroy") return value;
  // Read as "not start", a typing mistake would take a running workspace down.
  throw new pulumi.RunError(`config coder:transition is "${value}"; use start, stop or destroy`);
}

/** Whether this is a template import or a dry run. */
const importing = () => text("importing") === "true";

/** @type {(value: unknown, fallback?: string) => string} */
const field = (value, fallback = "") => String(value ?? "") || fallback;

/** @type {typeof import("./index.js").getWorkspace} */
const getWorkspace = () => {
  const given = configObject("workspace");
  const accessUrl = text("url") || "https://coder.invalid";
  if (!URL.canParse(accessUrl)) {
    throw new pulumi.RunError("config coder:url is not a URL; use one like https://coder.example.com");
  }
  const { port, protocol } = new URL(accessUrl);
  const isPrebuildClaim = String(given.is_prebuild_claim) === "true";
  const isPrebuild = String(given.is_prebuild) === "true" && !isPrebuildClaim;
  return {
    id: field(given.id, NIL_UUID),
    name: field(given.name, "default"),
    transition: transition(),
    startCount: Number(transition() === "start"),
    isPrebuild,
    isPrebuildClaim,
    prebuildCount: Number(isPrebuild),
    templateId: field(given.template_id),
    templateName: field(given.template_name),
    templateVersion: field(given.template_version),
    accessUrl,
    accessPort: Number(port) || (protocol === "https:" ? 443 : 80),
  };
};

/** @type {typeof import("./index.js").getWorkspaceOwner} */
const getWorkspaceOwner = () => {
  const given = configObject("owner");
  /** @type {Record<string, unknown>[]} */
  const roles = given.rbac_roles ?? [];
  return {
    id: field(given.id, NIL_UUID),
    name: field(given.name, "default"),
    fullName: field(given.full_name, "default"),
    email: field(given.email, "default@example.com"),
    groups: (given.groups ?? []).map(String),
    loginType: field(given.login_type),
    rbacRoles: roles.map((role) => ({ name: field(role.name), orgId: field(role.org_id) })),
    sshPublicKey: field(given.ssh_public_key),
    sshPrivateKey: pulumi.secret(field(given.ssh_private_key)),
    sessionToken: pulumi.secret(field(given.session_token)),
    oidcAccessToken: pulumi.secret(field(given.oidc_access_token)),
  };
};

/** @type {typeof import("./index.js").getProvisioner} */
const getProvisioner = () => {
  /** @type {Record<string, any>} */
  const names = { win32: "windows", x64: "amd64", arm: "armv7" };
  return { os: names[process.platform] ?? process.platform, arch: names[process.arch] ?? process.arch };
};

module.exports = { configObject, getProvisioner, getWorkspace, getWorkspaceOwner, importing, transition };
