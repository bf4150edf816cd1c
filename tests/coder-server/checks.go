// What CompleteJob refuses: names, uniqueness and the widths of columns.

package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/google/uuid"
)

var slug = regexp.MustCompile(`^[a-z0-9]+(-[a-z0-9]+)*$`)

type checker struct {
	server   *server
	job      *job
	problems []error
	tokens   map[string]string
	appIDs   []string
}

// named reports whether an enum's value is one that the server knows.
func named(value any) bool {
	_, ok := value.(string)
	return ok
}

func (c *checker) require(ok bool, format string, values ...any) {
	if !ok {
		c.problems = append(c.problems, fmt.Errorf(format, values...))
	}
}

func (c *checker) fits(width int, column string, values ...string) {
	for _, value := range values {
		c.require(utf8.RuneCountInString(value) <= width, "%s: value too long for %d characters", column, width)
	}
}

// unique returns a function that refuses a value it has seen before.
func (c *checker) unique(what string) func(string) {
	seen := map[string]bool{}
	return func(value string) {
		c.require(!seen[value], "duplicate %s %q", what, value)
		seen[value] = true
	}
}

func (c *checker) template(result *importResult) {
	c.resources(result.StartResources, true)
	c.resources(result.StopResources, false)
	parameterName, presetName, defaults := c.unique("parameter"), c.unique("preset"), 0
	for _, parameter := range result.Parameters {
		parameterName(parameter.Name)
		c.require(named(parameter.FormType), "unknown form type")
		c.require(slices.Contains([]string{"", "increasing", "decreasing"}, parameter.Monotonic), "unknown monotonic rule")
	}
	for _, preset := range result.Presets {
		presetName(preset.Name)
		c.fits(128, "preset description", preset.Description)
		c.fits(256, "preset icon", preset.Icon)
		if preset.Default {
			defaults++
		}
	}
	c.require(defaults <= 1, "more than one default preset")
	c.require(len(result.Plan) == 0 || json.Valid(result.Plan), "the plan is not JSON")
}

// resources checks one list. Agents are discarded unchecked unless the workspace is running.
func (c *checker) resources(resources []resource, running bool) {
	agentName := c.unique("agent name")
	for _, r := range resources {
		c.fits(64, "resource name", r.Name)
		c.fits(192, "resource type", r.Type)
		c.fits(256, "resource icon or instance type", r.Icon, r.InstanceType)
		key, appSlug := c.unique("resource metadata key"), c.unique("app slug")
		for _, item := range r.Metadata {
			if !item.IsNull {
				key(item.Key)
				c.fits(1024, "resource metadata key", item.Key)
			}
		}
		for _, a := range r.Agents {
			if running {
				c.agent(a, agentName, appSlug)
			}
		}
	}
}

func (c *checker) agent(a agent, agentName, appSlug func(string)) {
	agentName(strings.ToLower(a.Name))
	c.require(slug.MatchString(strings.ToLower(a.Name)), "agent name %q is not valid", a.Name)
	c.require(a.Token == "" || uuid.Validate(a.Token) == nil, "the token of agent %q is no UUID", a.Name)
	c.fits(64, "agent name, system or architecture", a.Name, a.OS, a.Architecture)
	c.fits(4096, "agent directory", a.Directory)
	c.tokens[a.Name] = cmp.Or(a.Token, uuid.NewString())
	if a.DisplayApps == nil {
		c.job.violate("agent %q has no display_apps, and Coder applies no default", a.Name)
	}
	key := c.unique("agent metadata key")
	for _, item := range a.Metadata {
		key(item.Key)
		c.fits(127, "agent metadata", item.Key, item.DisplayName)
	}
	c.attachments(a.Apps, a.Scripts, a.Envs, appSlug)
	for _, container := range a.Devcontainers {
		if len(container.Apps)+len(container.Scripts)+len(container.Envs) > 0 && c.job.workspace != nil {
			c.require(uuid.Validate(container.SubagentID) == nil, "devcontainer %q has no subagent id", container.Name)
			agentName(strings.ToLower(container.Name))
			c.attachments(container.Apps, container.Scripts, container.Envs, appSlug)
		}
	}
}

func (c *checker) attachments(apps []app, scripts []script, envs []env, appSlug func(string)) {
	for _, a := range apps {
		appSlug(a.Slug)
		c.require(slug.MatchString(a.Slug), "app slug %q is not valid", a.Slug)
		c.fits(64, "app display name", a.DisplayName)
		c.fits(256, "app icon", a.Icon)
		c.fits(2048, "app tooltip", a.Tooltip)
		if a.ID == "" {
			continue
		}
		owner := c.server.appOwners[a.ID]
		c.require(uuid.Validate(a.ID) == nil, "the id of app %q is no UUID", a.Slug)
		c.require(owner == nil || owner == c.job.workspace, "the id of app %q belongs to another workspace", a.Slug)
		c.appIDs = append(c.appIDs, a.ID)
		if c.job.workspace == nil {
			c.job.violate("app %q has an id outside a build", a.Slug)
		}
	}
	for _, s := range scripts {
		c.fits(127, "script display name", s.DisplayName)
		for _, dependency := range s.Dependencies {
			stated := named(dependency.Requirement) && dependency.Requirement != "SCRIPT_DEPENDENCY_REQUIREMENT_UNSPECIFIED"
			c.require(dependency.Address != "" && stated, "script %q has an incomplete dependency", s.DisplayName)
		}
	}
	seen := map[string]bool{}
	for _, e := range envs {
		c.require(!seen[e.Name] || e.Strategy != "error", "duplicate environment variable %q", e.Name)
		seen[e.Name] = true
	}
}
