// Coder's provisioner messages, in protobuf's JSON form with the field names of the .proto file.

package main

type graphComplete struct {
	Resources         []*resource    `json:"resources,omitempty"`
	Parameters        []parameter    `json:"parameters,omitempty"`
	ExternalAuth      []externalAuth `json:"external_auth_providers,omitempty"`
	Presets           []preset       `json:"presets,omitempty"`
	HasExternalAgents bool           `json:"has_external_agents,omitempty"`
}

type resource struct {
	Name       string   `json:"name,omitempty"`
	Type       string   `json:"type,omitempty"`
	Agents     []*agent `json:"agents,omitempty"`
	Metadata   []item   `json:"metadata,omitempty"`
	Hide       bool     `json:"hide,omitempty"`
	Icon       string   `json:"icon,omitempty"`
	DailyCost  int32    `json:"daily_cost,omitempty"`
	ModulePath string   `json:"module_path,omitempty"`
}

type item struct {
	Key       string `json:"key,omitempty"`
	Value     string `json:"value,omitempty"`
	Sensitive bool   `json:"sensitive,omitempty"`
	IsNull    bool   `json:"is_null,omitempty"`
}

type agent struct {
	ID                 string            `json:"id,omitempty"`
	Name               string            `json:"name,omitempty"`
	Env                map[string]string `json:"env,omitempty"`
	OS                 string            `json:"operating_system,omitempty"`
	Arch               string            `json:"architecture,omitempty"`
	Directory          string            `json:"directory,omitempty"`
	Apps               []app             `json:"apps,omitempty"`
	Token              *string           `json:"token,omitempty"`
	InstanceID         *string           `json:"instance_id,omitempty"`
	ConnectionTimeout  int32             `json:"connection_timeout_seconds,omitempty"`
	TroubleshootingURL string            `json:"troubleshooting_url,omitempty"`
	MotdFile           string            `json:"motd_file,omitempty"`
	Metadata           []agentMetadata   `json:"metadata,omitempty"`
	DisplayApps        displayApps       `json:"display_apps"`
	Scripts            []script          `json:"scripts,omitempty"`
	Envs               []env             `json:"extra_envs,omitempty"`
	Order              int64             `json:"order,omitempty,string"`
	Monitoring         monitoring        `json:"resources_monitoring"`
	Devcontainers      []*devcontainer   `json:"devcontainers,omitempty"`
	APIKeyScope        string            `json:"api_key_scope,omitempty"`
}

type agentMetadata struct {
	Key         string `json:"key,omitempty"`
	DisplayName string `json:"display_name,omitempty"`
	Script      string `json:"script,omitempty"`
	Interval    int64  `json:"interval,omitempty,string"`
	Timeout     int64  `json:"timeout,omitempty,string"`
	Order       int64  `json:"order,omitempty,string"`
}

type displayApps struct {
	VSCode         bool `json:"vscode,omitempty"`
	VSCodeInsiders bool `json:"vscode_insiders,omitempty"`
	WebTerminal    bool `json:"web_terminal,omitempty"`
	SSHHelper      bool `json:"ssh_helper,omitempty"`
	PortForwarding bool `json:"port_forwarding_helper,omitempty"`
}

type monitoring struct {
	Memory  *monitor  `json:"memory,omitempty"`
	Volumes []monitor `json:"volumes,omitempty"`
}

type monitor struct {
	Path      string `json:"path,omitempty"`
	Enabled   bool   `json:"enabled,omitempty"`
	Threshold int32  `json:"threshold,omitempty"`
}

type app struct {
	Slug         string       `json:"slug,omitempty"`
	DisplayName  string       `json:"display_name,omitempty"`
	Command      string       `json:"command,omitempty"`
	URL          string       `json:"url,omitempty"`
	Icon         string       `json:"icon,omitempty"`
	Subdomain    bool         `json:"subdomain,omitempty"`
	Healthcheck  *healthcheck `json:"healthcheck,omitempty"`
	SharingLevel string       `json:"sharing_level,omitempty"`
	External     bool         `json:"external,omitempty"`
	Order        int64        `json:"order,omitempty,string"`
	Hidden       bool         `json:"hidden,omitempty"`
	OpenIn       string       `json:"open_in,omitempty"`
	Group        string       `json:"group,omitempty"`
	ID           string       `json:"id,omitempty"`
	Tooltip      string       `json:"tooltip,omitempty"`
}

type healthcheck struct {
	URL       string `json:"url,omitempty"`
	Interval  int32  `json:"interval,omitempty"`
	Threshold int32  `json:"threshold,omitempty"`
}

type script struct {
	DisplayName      string `json:"display_name,omitempty"`
	Icon             string `json:"icon,omitempty"`
	Script           string `json:"script,omitempty"`
	Cron             string `json:"cron,omitempty"`
	StartBlocksLogin bool   `json:"start_blocks_login,omitempty"`
	RunOnStart       bool   `json:"run_on_start,omitempty"`
	RunOnStop        bool   `json:"run_on_stop,omitempty"`
	Timeout          int32  `json:"timeout_seconds,omitempty"`
	LogPath          string `json:"log_path,omitempty"`
}

type env struct {
	Name          string `json:"name,omitempty"`
	Value         string `json:"value,omitempty"`
	MergeStrategy string `json:"merge_strategy,omitempty"`
}

type devcontainer struct {
	WorkspaceFolder string   `json:"workspace_folder,omitempty"`
	ConfigPath      string   `json:"config_path,omitempty"`
	Name            string   `json:"name,omitempty"`
	ID              string   `json:"id,omitempty"`
	SubagentID      string   `json:"subagent_id,omitempty"`
	Apps            []app    `json:"apps,omitempty"`
	Scripts         []script `json:"scripts,omitempty"`
	Envs            []env    `json:"envs,omitempty"`
}

type parameter struct {
	Name         string   `json:"name,omitempty"`
	Description  string   `json:"description,omitempty"`
	Type         string   `json:"type,omitempty"`
	Mutable      bool     `json:"mutable,omitempty"`
	DefaultValue string   `json:"default_value,omitempty"`
	Icon         string   `json:"icon,omitempty"`
	Options      []option `json:"options,omitempty"`
	Regex        string   `json:"validation_regex,omitempty"`
	Error        string   `json:"validation_error,omitempty"`
	Min          *int32   `json:"validation_min,omitempty"`
	Max          *int32   `json:"validation_max,omitempty"`
	Monotonic    string   `json:"validation_monotonic,omitempty"`
	Required     bool     `json:"required,omitempty"`
	DisplayName  string   `json:"display_name,omitempty"`
	Order        int32    `json:"order,omitempty"`
	Ephemeral    bool     `json:"ephemeral,omitempty"`
	FormType     string   `json:"form_type,omitempty"`
}

type option struct {
	Name        string `json:"name,omitempty"`
	Description string `json:"description,omitempty"`
	Value       string `json:"value,omitempty"`
	Icon        string `json:"icon,omitempty"`
}

type externalAuth struct {
	ID       string `json:"id,omitempty"`
	Optional bool   `json:"optional,omitempty"`
}

type preset struct {
	Name        string   `json:"name,omitempty"`
	Parameters  []option `json:"parameters,omitempty"`
	Prebuild    prebuild `json:"prebuild"`
	Default     bool     `json:"default,omitempty"`
	Description string   `json:"description,omitempty"`
	Icon        string   `json:"icon,omitempty"`
}

type prebuild struct {
	Instances  int32       `json:"instances,omitempty"`
	Expiration *expiration `json:"expiration_policy,omitempty"`
	Scheduling *scheduling `json:"scheduling,omitempty"`
}

type expiration struct {
	TTL int32 `json:"ttl,omitempty"`
}

type scheduling struct {
	Timezone string `json:"timezone,omitempty"`
	Schedule []struct {
		Cron      string `json:"cron,omitempty"`
		Instances int32  `json:"instances,omitempty"`
	} `json:"schedule,omitempty"`
}
