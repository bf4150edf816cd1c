// From `show -json` and `graph` to provisioner messages.

package main

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/awalterschulze/gographviz"
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	tfjson "github.com/hashicorp/terraform-json"
)

var (
	uuidPattern   = regexp.MustCompile(`^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$`)
	slugPattern   = regexp.MustCompile(`^[a-z0-9](-?[a-z0-9])*$`)
	modulePattern = regexp.MustCompile(`^(module\.[^.]+\.)*`)
	unreported    = []string{"coder_agent", "coder_agent_instance", "coder_app", "coder_script", "coder_metadata"}
)

// flatten lists child modules before a module's own entries.
func flatten(module *tfjson.StateModule) (entries []*tfjson.StateResource) {
	if module == nil {
		return nil
	}
	for _, child := range module.ChildModules {
		entries = append(entries, flatten(child)...)
	}
	return append(entries, module.Resources...)
}

func label(entry *tfjson.StateResource) string {
	label, _, _ := strings.Cut(entry.Address, "[")
	return label
}

// owner is the lists of an agent or a devcontainer that apps, scripts and variables join.
type owner struct {
	apps    *[]app
	scripts *[]script
	envs    *[]env
}

type converter struct {
	graph    *gographviz.Graph
	nodes    map[string]string      // by label
	hosts    map[string][]*resource // by label
	managed  []*tfjson.StateResource
	agents   map[string]*agent // by id
	owners   map[string]owner  // by id
	messages graphComplete
}

func convert(entries []*tfjson.StateResource, dot string) (*graphComplete, error) {
	graph, err := gographviz.Read([]byte(dot))
	if err != nil {
		return nil, fmt.Errorf("graph: %w", err)
	}
	c := converter{
		graph: graph, nodes: map[string]string{}, hosts: map[string][]*resource{},
		agents: map[string]*agent{}, owners: map[string]owner{},
	}
	for _, node := range graph.Nodes.Nodes {
		if name := c.labelOf(node.Name); name != "" {
			c.nodes[name] = node.Name
			c.messages.HasExternalAgents = c.messages.HasExternalAgents || strings.HasPrefix(name, "coder_external_agent.")
		}
	}
	seen := map[string]bool{}
	for _, entry := range entries {
		if _, problems := hclsyntax.ParseTraversalAbs([]byte(entry.Address), "", hcl.InitialPos); problems.HasErrors() {
			return nil, fmt.Errorf("%q is not an address: %w", entry.Address, problems)
		}
		if seen[entry.Address] {
			return nil, fmt.Errorf("%s is listed twice", entry.Address)
		}
		seen[entry.Address] = true
		if entry.Mode == tfjson.ManagedResourceMode {
			c.managed = append(c.managed, entry)
		}
	}
	slices.SortFunc(c.managed, func(a, b *tfjson.StateResource) int { return strings.Compare(a.Address, b.Address) })
	c.addResources()
	return &c.messages, errors.Join(c.addAgents(), c.addDevcontainers(), c.addToAgents(), c.addMetadata(), c.addDeclarations(entries))
}

func (c *converter) labelOf(node string) string {
	return strings.Trim(c.graph.Nodes.Lookup[node].Attrs["label"], `"`)
}

func (c *converter) ofType(name string) []*tfjson.StateResource {
	return slices.DeleteFunc(slices.Clone(c.managed), func(entry *tfjson.StateResource) bool { return entry.Type != name })
}

// nearest finds the instances of the closest resource that can be a host. A tie goes to the lower label.
func (c *converter) nearest(from string, edges map[string]map[string][]*gographviz.Edge) []*resource {
	level := map[string]bool{from: true}
	for range c.graph.Nodes.Nodes {
		next, found := map[string]bool{}, []string{}
		for node := range level {
			for neighbour := range edges[node] {
				next[neighbour] = true
				if name := c.labelOf(neighbour); c.hosts[name] != nil {
					found = append(found, name)
				}
			}
		}
		if len(found) > 0 {
			return c.hosts[slices.Min(found)]
		}
		level = next
	}
	return nil
}

func (c *converter) addResources() {
	for _, entry := range c.managed {
		if slices.Contains(unreported, entry.Type) {
			continue
		}
		module := strings.TrimSuffix(modulePattern.FindString(entry.Address), ".")
		r := &resource{Name: entry.Name, Type: entry.Type, ModulePath: module}
		c.messages.Resources = append(c.messages.Resources, r)
		if !strings.HasPrefix(entry.Type, "coder_") || entry.Type == "coder_external_agent" {
			c.hosts[label(entry)] = append(c.hosts[label(entry)], r)
		}
	}
}

func (c *converter) addAgents() error {
	names := map[string]bool{}
	for _, entry := range c.ofType("coder_agent") {
		name := strings.ToLower(entry.Name)
		if !slugPattern.MatchString(name) || names[name] {
			return fmt.Errorf("the agent name %q is malformed or repeated", entry.Name)
		}
		names[name] = true
		a, err := decodeAgent(entry)
		if err != nil {
			return err
		}
		node, drawn := c.nodes[label(entry)]
		if !drawn {
			return fmt.Errorf("the graph has no node for %s", entry.Address)
		}
		for _, host := range c.nearest(node, c.graph.Edges.DstToSrcs) {
			host.Agents = append(host.Agents, a)
			if a.ID != "" {
				c.agents[a.ID], c.owners[a.ID] = a, owner{&a.Apps, &a.Scripts, &a.Envs}
			}
		}
	}
	return nil
}

func agentID(entry *tfjson.StateResource) string {
	id, _ := entry.AttributeValues["agent_id"].(string)
	return id
}

func (c *converter) addDevcontainers() error {
	for _, entry := range c.ofType("coder_devcontainer") {
		d := new(devcontainer)
		if err := decode(entry, d); err != nil {
			return err
		}
		d.Name = entry.Name
		if a := c.agents[agentID(entry)]; a != nil {
			a.Devcontainers = append(a.Devcontainers, d)
			c.owners[d.SubagentID] = owner{&d.Apps, &d.Scripts, &d.Envs}
		}
	}
	delete(c.owners, "")
	return nil
}

// addToAgents goes by id alone. What has no owner is dropped without a word, as Coder drops it.
func (c *converter) addToAgents() (err error) {
	slugs := map[string]bool{}
	for _, entry := range c.managed {
		to, owned := c.owners[agentID(entry)]
		if !owned {
			to = owner{new([]app), new([]script), new([]env)}
		}
		switch entry.Type {
		case "coder_app":
			var a app
			if a, err = decodeApp(entry); err == nil && (!slugPattern.MatchString(a.Slug) || slugs[a.Slug]) {
				err = fmt.Errorf("the slug %q is malformed or repeated", a.Slug)
			}
			slugs[a.Slug], *to.apps = true, append(*to.apps, a)
		case "coder_script":
			var s script
			s, err = decodeScript(entry)
			*to.scripts = append(*to.scripts, s)
		case "coder_env":
			var e env
			err = decode(entry, &e)
			*to.envs = append(*to.envs, e)
		case "coder_agent_instance":
			if a := c.agents[agentID(entry)]; a != nil && a.InstanceID != nil {
				err = decode(entry, &struct {
					ID *string `json:"instance_id"`
				}{a.InstanceID})
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *converter) addMetadata() error {
	described := map[*resource]bool{}
	for _, entry := range c.ofType("coder_metadata") {
		var v resourceMetadata
		if err := decode(entry, &v); err != nil {
			return err
		}
		for _, r := range c.nearest(c.nodes[label(entry)], c.graph.Edges.SrcToDsts) {
			if described[r] {
				return fmt.Errorf("%s is the second metadata of %s", entry.Address, r.Name)
			}
			described[r] = true
			r.Hide, r.Icon, r.DailyCost, r.Metadata = v.Hide, v.Icon, v.DailyCost, v.Item
		}
	}
	return nil
}

func (c *converter) addDeclarations(entries []*tfjson.StateResource) (err error) {
	m, auth := &c.messages, map[string]externalAuth{}
	for _, entry := range entries {
		switch entry.Type {
		case "coder_parameter":
			var p parameter
			if p, err = decodeParameter(entry); slices.ContainsFunc(m.Parameters, func(q parameter) bool { return q.Name == p.Name }) {
				err = fmt.Errorf("the parameter %q is repeated", p.Name)
			}
			m.Parameters = append(m.Parameters, p)
		case "coder_workspace_preset":
			var p preset
			if p, err = decodePreset(entry); slices.ContainsFunc(m.Presets, func(q preset) bool { return q.Name == p.Name || q.Default && p.Default }) {
				err = fmt.Errorf("the preset %q is repeated, or a second default", p.Name)
			}
			m.Presets = append(m.Presets, p)
		case "coder_external_auth":
			var a externalAuth
			err = decode(entry, &a)
			auth[a.ID] = a
		}
		if err != nil {
			return err
		}
	}
	for _, id := range slices.Sorted(maps.Keys(auth)) {
		m.ExternalAuth = append(m.ExternalAuth, auth[id])
	}
	return nil
}
