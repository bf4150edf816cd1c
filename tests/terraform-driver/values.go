// An entry's `values` as a message. Decoding is strict about JSON types, and no provider default is applied.

package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"
)

func decode(entry *tfjson.StateResource, into ...any) error {
	values, err := json.Marshal(entry.AttributeValues)
	for _, target := range into {
		if err == nil {
			err = json.Unmarshal(values, target)
		}
	}
	if err != nil {
		return fmt.Errorf("%s: %w", entry.Address, err)
	}
	return nil
}

func first[T any](blocks []T) *T {
	if len(blocks) == 0 {
		return nil
	}
	return &blocks[0]
}

func decodeAgent(entry *tfjson.StateResource) (*agent, error) {
	var v struct {
		ID, Auth, Token, OS, Arch, Dir string
		Env                            map[string]string
		Order                          int64
		Scope                          string `json:"api_key_scope"`
		Startup                        string `json:"startup_script"`
		Behavior                       string `json:"startup_script_behavior"`
		Shutdown                       string `json:"shutdown_script"`
		Timeout                        int32  `json:"connection_timeout"`
		Troubleshooting                string `json:"troubleshooting_url"`
		Motd                           string `json:"motd_file"`
		Metadata                       []struct {
			Key                      string
			DisplayName              string `json:"display_name"`
			Script                   string
			Interval, Timeout, Order int64
		}
		DisplayApps []displayApps                        `json:"display_apps"`
		Monitoring  []struct{ Memory, Volume []monitor } `json:"resources_monitoring"`
	}
	if err := decode(entry, &v); err != nil {
		return nil, err
	}
	a := &agent{
		ID: v.ID, Name: entry.Name, Env: v.Env, OS: v.OS, Arch: v.Arch, Directory: v.Dir, Order: v.Order,
		ConnectionTimeout: v.Timeout, TroubleshootingURL: v.Troubleshooting, MotdFile: v.Motd, APIKeyScope: v.Scope,
		DisplayApps: *cmp.Or(first(v.DisplayApps), &displayApps{true, false, true, true, true}),
	}
	if v.Auth != "token" {
		a.InstanceID = new(string)
	} else if a.Token = &v.Token; v.Token != "" && !uuidPattern.MatchString(v.Token) {
		return nil, fmt.Errorf("%s: the token is not a UUID", entry.Address)
	}
	for _, m := range v.Metadata {
		a.Metadata = append(a.Metadata, agentMetadata(m))
	}
	if m := first(v.Monitoring); m != nil {
		a.Monitoring = monitoring{first(m.Memory), m.Volume}
	}
	if v.Startup != "" {
		a.Scripts = append(a.Scripts, script{
			DisplayName: "Startup Script", Icon: "/emojis/25b6-fe0f.png", LogPath: "coder-startup-script.log",
			Script: v.Startup, RunOnStart: true, StartBlocksLogin: v.Behavior == "blocking",
		})
	}
	if v.Shutdown != "" {
		a.Scripts = append(a.Scripts, script{
			DisplayName: "Shutdown Script", Icon: "/emojis/25c0.png", LogPath: "coder-shutdown-script.log",
			Script: v.Shutdown, RunOnStop: true,
		})
	}
	return a, nil
}

func decodeApp(entry *tfjson.StateResource) (app, error) {
	var v struct {
		app
		Order       int64         `json:"order"`
		Healthcheck []healthcheck `json:"healthcheck"`
		Share       string
	}
	err := decode(entry, &v)
	a := v.app
	a.Order, a.Healthcheck, a.DisplayName = v.Order, first(v.Healthcheck), cmp.Or(a.DisplayName, a.Slug)
	a.SharingLevel = map[string]string{"authenticated": "AUTHENTICATED", "public": "PUBLIC"}[v.Share]
	a.OpenIn = cmp.Or(map[string]string{"tab": "TAB"}[a.OpenIn], "SLIM_WINDOW")
	a.ID = cmp.Or(a.ID, newUUID())
	return a, err
}

func decodeScript(entry *tfjson.StateResource) (script, error) {
	var s script
	var v struct{ Timeout int32 }
	err := decode(entry, &s, &v)
	s.Timeout = v.Timeout
	return s, err
}

var formTypes = map[string]string{
	"": "", "error": "FORM_ERROR", "radio": "RADIO", "dropdown": "DROPDOWN", "input": "INPUT", "textarea": "TEXTAREA",
	"slider": "SLIDER", "checkbox": "CHECKBOX", "switch": "SWITCH", "tag-select": "TAGSELECT", "multi-select": "MULTISELECT",
}

func decodeParameter(entry *tfjson.StateResource) (parameter, error) {
	var p parameter
	var v struct {
		Default    string
		Optional   bool
		Option     []option
		Validation []struct {
			Min, Max                int32
			MinDisabled             bool `json:"min_disabled"`
			MaxDisabled             bool `json:"max_disabled"`
			Regex, Error, Monotonic string
		}
	}
	if err := decode(entry, &p, &v); err != nil {
		return p, err
	}
	formType, known := formTypes[p.FormType]
	if !known {
		return p, fmt.Errorf("%s: unknown form type %q", entry.Address, p.FormType)
	}
	p.FormType, p.DefaultValue, p.Required, p.Options = formType, v.Default, !v.Optional, v.Option
	if rule := first(v.Validation); rule != nil {
		p.Regex, p.Error, p.Monotonic = rule.Regex, rule.Error, rule.Monotonic
		if !rule.MinDisabled {
			p.Min = &rule.Min
		}
		if !rule.MaxDisabled {
			p.Max = &rule.Max
		}
	}
	return p, nil
}

func decodePreset(entry *tfjson.StateResource) (preset, error) {
	var v struct {
		preset
		Parameters map[string]string `json:"parameters"`
		Prebuilds  []struct {
			Instances  int32
			Expiration []expiration `json:"expiration_policy"`
			Scheduling []scheduling
		}
	}
	err := decode(entry, &v)
	p := v.preset
	for _, name := range slices.SortedFunc(maps.Keys(v.Parameters), strings.Compare) {
		p.Parameters = append(p.Parameters, option{Name: name, Value: v.Parameters[name]})
	}
	if b := first(v.Prebuilds); b != nil {
		p.Prebuild = prebuild{b.Instances, first(b.Expiration), first(b.Scheduling)}
	}
	return p, err
}

type resourceMetadata struct {
	Hide      bool
	Icon      string
	DailyCost int32 `json:"daily_cost"`
	Item      []item
}

// dailyCost counts every planned coder_metadata, attached to a resource or not.
func dailyCost(planned *tfjson.StateModule) (cost int, err error) {
	for _, entry := range flatten(planned) {
		if entry.Type == "coder_metadata" {
			var v resourceMetadata
			if err := decode(entry, &v); err != nil {
				return 0, err
			}
			cost += int(v.DailyCost)
		}
	}
	return cost, nil
}
