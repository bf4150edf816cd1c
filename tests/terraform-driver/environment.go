// The three environments that commands run in.

package main

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
)

func newUUID() string {
	b := make([]byte, 16)
	_, _ = rand.Read(b)
	return fmt.Sprintf("%x-%x-%x-%x-%x", b[:4], b[4:6], b[6:8], b[8:10], b[10:])
}

func hashed(name string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(name))) }

func baseEnvironment() []string {
	return slices.DeleteFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "CODER_") })
}

// buildEnvironment is what both plan and apply get.
func (j *job) buildEnvironment(transition string) []string {
	groups, _ := json.Marshal(strings.Split(j.groups, ","))
	workspace := pairs{"OWNER_GROUPS": `["Everyone"]`, "OWNER_RBAC_ROLES": "null", "TRANSITION": transition}
	known := pairs{"ID": j.workspaceID, "NAME": j.workspaceName, "OWNER": j.owner, "OWNER_ID": "c2a9d0f4-81b6-4e57-a3d2-6b1f0e7c9a58"}
	built := pairs{
		"BUILD_ID":                newUUID(),
		"TEMPLATE_ID":             "0e6d4b2a-93c1-4f78-b5a0-d8c7e1f23b49",
		"TEMPLATE_NAME":           "template",
		"TEMPLATE_VERSION":        "version",
		"OWNER_NAME":              "Workspace Owner",
		"OWNER_EMAIL":             j.owner + "@example.com",
		"OWNER_LOGIN_TYPE":        "password",
		"OWNER_SESSION_TOKEN":     "owner-session-token",
		"OWNER_OIDC_ACCESS_TOKEN": "owner-oidc-token",
		"OWNER_SSH_PUBLIC_KEY":    "owner-public-key",
		"OWNER_SSH_PRIVATE_KEY":   "owner-private-key",
	}
	isBuild := j.kind == "build" || j.kind == "time"
	for values, filled := range map[*pairs]bool{&known: j.kind != "import", &built: isBuild} {
		for name, value := range *values {
			if !filled {
				value = ""
			}
			workspace[name] = value
		}
	}
	if isBuild {
		workspace["OWNER_GROUPS"] = string(groups)
		workspace["OWNER_RBAC_ROLES"] = `[{"name":"member","org_id":""}]`
	}
	switch j.prebuild {
	case "create":
		workspace["IS_PREBUILD"] = "true"
	case "claim":
		workspace["IS_PREBUILD_CLAIM"] = "true"
	}

	env := append(baseEnvironment(), "CODER_AGENT_URL=https://coder.example.com")
	for name, value := range workspace {
		env = append(env, "CODER_WORKSPACE_"+name+"="+value)
	}
	for _, platform := range []string{"linux_amd64", "linux_arm64", "linux_armv7", "darwin_amd64", "darwin_arm64", "windows_amd64", "windows_arm64"} {
		env = append(env, "CODER_AGENT_SCRIPT_"+platform+"=start-agent ${ACCESS_URL} ${AUTH_TYPE}")
	}
	for agent, token := range j.tokens {
		if len(j.tokens) == 1 {
			agent = ""
		}
		env = append(env, "CODER_RUNNING_WORKSPACE_AGENT_TOKEN_"+hashed(agent)+"="+token)
	}
	if j.debug {
		env = append(env, "TF_LOG=JSON")
	}
	return env
}

// planEnvironment is what plan gets and apply does not.
func (j *job) planEnvironment() (env []string) {
	if j.kind == "import" {
		return nil
	}
	for name, value := range j.parameters {
		env = append(env, "CODER_PARAMETER_"+hashed(name)+"="+value)
	}
	for name, value := range j.previous {
		env = append(env, "CODER_PARAMETER_PREVIOUS_"+hashed(name)+"="+value)
	}
	for id, token := range j.auth {
		env = append(env, "CODER_EXTERNAL_AUTH_ACCESS_TOKEN_"+id+"="+token, "CODER_GIT_AUTH_ACCESS_TOKEN_"+id+"="+token)
	}
	return env
}
