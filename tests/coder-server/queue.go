// Workspaces, the queue of jobs, and the message that hands a job to a daemon.

package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/google/uuid"
)

const (
	prebuildsUser = "c42fdf75-3097-471c-8c33-fb52454d81c0"
	reaped        = "reaped: the job was silent for too long"
)

var transitions = map[string]string{
	"import": "START", "dry_run": "START", "start": "START", "prebuild": "START", "claim": "START",
	"stop": "STOP", "delete": "DESTROY", "unknown": "START",
}

// spec is a job as a test describes it.
type spec struct {
	Kind         string            `json:"kind"`      // a key of transitions; "unknown" is a type from a future API
	Template     string            `json:"template"`  // a folder, or a tar file
	Workspace    string            `json:"workspace"` // also its name, unless it is an unclaimed prebuild
	Owner        string            `json:"owner"`
	Parameters   map[string]string `json:"parameters"` // laid over the previous build's
	Variables    map[string]string `json:"variables"`
	ExternalAuth map[string]string `json:"external_auth"`
	Tags         map[string]string `json:"tags"` // laid over the template's
	Debug        bool              `json:"debug"`
	// Cuts drop the connection once each, at "before:X" or "after:X" the server acts on a call. X is a method, a
	// stage that the call opens, or "variables".
	Cuts []string `json:"cuts"`
	// Refuse names methods that answer with an error.
	Refuse []string `json:"refuse"`
}

type job struct {
	ID           string            `json:"id"`
	Kind         string            `json:"kind"`
	Status       string            `json:"status"`
	Error        string            `json:"error"`
	ErrorCode    string            `json:"error_code"`
	Milliseconds float64           `json:"milliseconds"` // from hand-out to the end
	Logs         []logLine         `json:"logs"`
	Stages       []string          `json:"stages"`
	Updates      int               `json:"updates"`
	Variables    []variable        `json:"variables"`
	Readme       string            `json:"readme"`
	Tags         map[string]string `json:"workspace_tags"`
	Cost         *int              `json:"committed_cost"`
	Result       any               `json:"result"` // the CompletedJob
	Tokens       map[string]string `json:"tokens"` // by agent name
	SentState    bool              `json:"sent_state"`
	Secrets      []string          `json:"secrets"` // the owner's, as handed to the daemon
	WorkspaceID  string            `json:"workspace_id"`
	CutsLeft     []string          `json:"cuts_left"`
	// Violations are things that Coder would let pass, and that would do harm.
	Violations []string `json:"violations"`

	spec               spec
	archive            []byte
	routing            map[string]string
	workspace          *workspace // nil unless this is a build
	daemon             string
	canceled, complete bool
	logBytes           int
	started, heard     time.Time
	done               chan struct{}
}

type workspace struct {
	id, owner   string
	state       []byte
	parameters  map[string]string
	firstTokens []object
	cost        int
	busy        bool
}

type server struct {
	settings
	url     string
	session sessionClient

	mu                         sync.Mutex
	changed                    chan struct{} // closed and replaced when a job may have become available
	jobs                       map[string]*job
	pending                    []*job
	workspaces                 map[string]*workspace
	appOwners                  map[string]*workspace
	daemons                    []*daemon
	attempts, waiting, tunnels int
	down                       bool
}

func newServer(config settings) *server {
	return &server{
		settings: config, changed: make(chan struct{}), daemons: []*daemon{},
		jobs: map[string]*job{}, workspaces: map[string]*workspace{}, appOwners: map[string]*workspace{},
	}
}

func userID(name string) string {
	if name == "prebuilds" {
		return prebuildsUser
	}
	return uuid.NewSHA1(uuid.Nil, []byte(name)).String()
}

func (s *server) workspace(name string) *workspace {
	if s.workspaces[name] == nil {
		s.workspaces[name] = &workspace{id: uuid.NewString(), parameters: map[string]string{}}
	}
	return s.workspaces[name]
}

func (s *server) announce() {
	close(s.changed)
	s.changed = make(chan struct{})
}

func (s *server) submit(spec spec) (any, error) {
	if transitions[spec.Kind] == "" {
		return nil, fmt.Errorf("unknown kind of job %q", spec.Kind)
	}
	archive, err := pack(spec.Template)
	if err != nil {
		return nil, err
	}
	tags := declaredTags(archive)
	maps.Copy(tags, spec.Tags)
	j := &job{
		ID: uuid.NewString(), Kind: spec.Kind, Status: "pending", CutsLeft: spec.Cuts,
		spec: spec, archive: archive, routing: completeTags(tags), done: make(chan struct{}),
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if !slices.Contains([]string{"import", "dry_run", "unknown"}, spec.Kind) {
		j.workspace = s.workspace(cmp.Or(spec.Workspace, "dev"))
		j.WorkspaceID = j.workspace.id
	}
	s.jobs[j.ID], s.pending = j, append(s.pending, j)
	s.announce()
	return snapshot(j)
}

// take locks the oldest job that a daemon may run. A workspace's builds run one at a time.
func (s *server) take(d *daemon) *job {
	at := slices.IndexFunc(s.pending, func(j *job) bool {
		return routes(j.routing, d.Tags) && (j.workspace == nil || !j.workspace.busy)
	})
	if at < 0 {
		return nil
	}
	j := s.pending[at]
	s.pending = slices.Delete(s.pending, at, at+1)
	j.Status, j.daemon, j.started, j.heard = "running", d.identity(), time.Now(), time.Now()
	if j.workspace != nil {
		j.workspace.busy = true
	}
	return j
}

func (s *server) finish(j *job, problem string) {
	if j.Status == "running" {
		j.Milliseconds = float64(time.Since(j.started).Microseconds()) / 1000
		if j.workspace != nil {
			j.workspace.busy = false
		}
		j.archive = nil
		close(j.done)
		s.announce()
	}
	switch j.Error = problem; {
	case problem != "":
		j.Status = "failed"
	case j.canceled:
		j.Status = "canceled"
	default:
		j.Status = "succeeded"
	}
}

func (s *server) reapSilentJobs() {
	for range time.Tick(10 * time.Second) {
		s.mu.Lock()
		for _, j := range s.jobs {
			if j.Status == "running" && time.Since(j.heard) > 5*time.Minute {
				s.finish(j, reaped)
			}
		}
		s.mu.Unlock()
	}
}

func listOf(values map[string]string) (list []namedValue) {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		list = append(list, namedValue{Name: name, Value: values[name]})
	}
	return list
}

// describe returns a job as an AcquiredJob.
func (s *server) describe(j *job) object {
	message := object{
		"job_id": j.ID, "created_at": time.Now().UnixMilli(), "provisioner": "terraform", "user_name": "alice",
		"template_source_archive": j.archive,
	}
	metadata := object{"coder_url": s.url}
	variables := listOf(j.spec.Variables)
	switch j.Kind {
	case "unknown":
	case "import":
		metadata["workspace_owner_groups"] = []string{"Everyone"}
		message["template_import"] = object{"metadata": metadata, "user_variable_values": variables}
	case "dry_run":
		message["template_dry_run"] = object{
			"metadata": metadata, "variable_values": variables, "rich_parameter_values": listOf(j.spec.Parameters),
		}
	default:
		message["workspace_build"] = j.describeBuild(metadata)
	}
	return message
}

func (j *job) describeBuild(metadata object) object {
	w, name, stage := j.workspace, cmp.Or(j.spec.Workspace, "dev"), "NONE"
	switch {
	case j.Kind == "claim":
		w.owner, stage = "", "CLAIM"
		metadata["running_agent_auth_tokens"] = w.firstTokens
	case j.Kind == "prebuild", w.owner == "prebuilds":
		w.owner, name, stage = "prebuilds", "prebuild-"+w.id[:8], "CREATE"
	}
	w.owner = cmp.Or(j.spec.Owner, w.owner, "alice")
	previous := listOf(w.parameters)
	maps.Copy(w.parameters, j.spec.Parameters)
	buildID := uuid.NewString()
	j.Secrets = []string{"session-" + uuid.NewString(), "oidc-" + uuid.NewString(), "ssh-" + uuid.NewString()}
	maps.Copy(metadata, object{
		"workspace_transition": transitions[j.Kind], "prebuilt_workspace_build_stage": stage,
		"workspace_id": w.id, "workspace_name": name, "workspace_build_id": buildID,
		"workspace_owner": w.owner, "workspace_owner_id": userID(w.owner), "workspace_owner_name": w.owner,
		"workspace_owner_email": w.owner + "@example.com", "workspace_owner_login_type": "password",
		"workspace_owner_groups":            []string{"Everyone"},
		"workspace_owner_rbac_roles":        []object{{"name": "member"}},
		"workspace_owner_session_token":     j.Secrets[0],
		"workspace_owner_oidc_access_token": j.Secrets[1],
		"workspace_owner_ssh_private_key":   j.Secrets[2],
		"template_id":                       userID("template"), "template_name": "example", "template_version": "first",
	})
	var tokens []object
	for id, token := range j.spec.ExternalAuth {
		tokens = append(tokens, object{"id": id, "access_token": token})
	}
	build := object{
		"workspace_build_id": buildID, "workspace_name": name, "metadata": metadata, "state": w.state,
		"rich_parameter_values": listOf(w.parameters), "previous_parameter_values": previous,
		"variable_values": listOf(j.spec.Variables), "external_auth_providers": tokens,
	}
	if j.spec.Debug {
		build["log_level"] = "debug"
	}
	return build
}
