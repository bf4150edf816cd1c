// Protobuf messages, read from the project's .proto files at run time and handled in their JSON form.

package main

import (
	"context"
	"encoding/json"

	"github.com/bufbuild/protocompile"
	"github.com/bufbuild/protocompile/linker"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/dynamicpb"
	"storj.io/drpc"
)

const maxMessageSize = 4 << 20

type object = map[string]any

var messageTypes linker.Resolver

func loadProtos(folder string) error {
	sources := &protocompile.SourceResolver{ImportPaths: []string{folder}}
	compiler := protocompile.Compiler{Resolver: protocompile.WithStandardImports(sources)}
	files, err := compiler.Compile(context.Background(), "provisioner.proto", "provisionerd.proto")
	messageTypes = files.AsResolver()
	return err
}

// codec converts between one message type on the wire and any Go value with the same JSON form.
type codec protoreflect.FullName

func (c codec) empty() *dynamicpb.Message {
	found, err := messageTypes.FindDescriptorByName(protoreflect.FullName(c))
	if err != nil {
		panic(err)
	}
	return dynamicpb.NewMessage(found.(protoreflect.MessageDescriptor))
}

func (c codec) Marshal(value drpc.Message) ([]byte, error) {
	text, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	message := c.empty()
	if err := protojson.Unmarshal(text, message); err != nil {
		return nil, err
	}
	return proto.Marshal(message)
}

func (c codec) Unmarshal(data []byte, value drpc.Message) error {
	message := c.empty()
	if err := proto.Unmarshal(data, message); err != nil {
		return err
	}
	text, err := protojson.MarshalOptions{UseProtoNames: true, EmitDefaultValues: true}.Marshal(message)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, value)
}

// The fields that the server acts on. An enum is `any`, since a number that has no name stays a number.

type namedValue struct {
	Name      string `json:"name"`
	Value     string `json:"value"`
	Sensitive bool   `json:"sensitive,omitempty"`
}

type logLine struct {
	Source    any    `json:"source"`
	Level     any    `json:"level"`
	CreatedAt int64  `json:"created_at,string"`
	Stage     string `json:"stage"`
	Output    string `json:"output"`
}

type variable struct {
	Name      string `json:"name"`
	Type      string `json:"type"`
	Default   string `json:"default_value"`
	Required  bool   `json:"required"`
	Sensitive bool   `json:"sensitive"`
}

type update struct {
	Logs       []logLine
	Variables  []variable   `json:"template_variables"`
	UserValues []namedValue `json:"user_variable_values"`
	Readme     []byte
	Tags       map[string]string `json:"workspace_tags"`
}

type failure struct {
	Error string
	Code  string                  `json:"error_code"`
	Build *struct{ State []byte } `json:"workspace_build"`
}

type completion struct {
	Build *struct {
		State     []byte
		Resources []resource
		Timings   []struct{ Start, End, Stage string }
	} `json:"workspace_build"`
	Import *importResult                   `json:"template_import"`
	DryRun *struct{ Resources []resource } `json:"template_dry_run"`
}

type importResult struct {
	StartResources []resource `json:"start_resources"`
	StopResources  []resource `json:"stop_resources"`
	Parameters     []struct {
		Name      string
		FormType  any    `json:"form_type"`
		Monotonic string `json:"validation_monotonic"`
	} `json:"rich_parameters"`
	ExternalAuth []struct{ ID string } `json:"external_auth_providers"`
	Presets      []struct {
		Name, Description, Icon string
		Default                 bool
	}
	Plan []byte
}

type resource struct {
	Name, Type, Icon string
	InstanceType     string `json:"instance_type"`
	Agents           []agent
	Metadata         []struct {
		Key    string
		IsNull bool `json:"is_null"`
	}
}

type agent struct {
	Name, Architecture, Directory, Token string
	OS                                   string `json:"operating_system"`
	Apps                                 []app
	Scripts                              []script
	Envs                                 []env `json:"extra_envs"`
	DisplayApps                          any   `json:"display_apps"`
	Metadata                             []struct {
		Key         string
		DisplayName string `json:"display_name"`
	}
	Devcontainers []struct {
		Name       string
		SubagentID string `json:"subagent_id"`
		Apps       []app
		Scripts    []script
		Envs       []env
	}
}

type app struct {
	ID, Slug, Icon, Tooltip string
	DisplayName             string `json:"display_name"`
}

type script struct {
	DisplayName  string `json:"display_name"`
	Dependencies []struct {
		Address     string `json:"prerequisite_resource_address"`
		Requirement any
	}
}

type env struct {
	Name     string
	Strategy string `json:"merge_strategy"`
}
