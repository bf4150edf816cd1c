// The sequence of commands in each kind of job.

package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/go-version"
	tfjson "github.com/hashicorp/terraform-json"
)

const messageLimit = 4 << 20

// result is what Coder would know at the end of the job.
type result struct {
	Error    string    `json:"error,omitempty"`
	Version  string    `json:"version"`
	Seconds  float64   `json:"seconds"`
	Commands []command `json:"commands"`
	Logs     []logLine `json:"logs"`
	Timings  []timing  `json:"timings"`
	// Graph is from the state after a build, and otherwise from the start plan.
	Graph        *graphComplete  `json:"graph,omitempty"`
	StopGraph    *graphComplete  `json:"stop_graph,omitempty"`
	Plan         json.RawMessage `json:"plan,omitempty"`
	PlanMode     string          `json:"plan_mode,omitempty"`
	DailyCost    int             `json:"daily_cost"`
	Replacements []replacement   `json:"replacements"`
	Variables    []variable      `json:"variables,omitempty"`
	StatesSeen   int             `json:"states_seen,omitempty"`
}

type replacement struct {
	Resource string   `json:"resource"`
	Paths    []string `json:"paths"`
}

type job struct {
	options
	dir     string
	version *version.Version
	started map[timingKey]bool
	lock    sync.Mutex
	result  result
}

func runJob(o options) (result, error) {
	root, err := os.MkdirTemp("", "provisioner")
	if err != nil {
		return result{}, err
	}
	defer os.RemoveAll(root)
	if strings.ContainsRune(o.binary, filepath.Separator) {
		if o.binary, err = filepath.Abs(o.binary); err != nil {
			return result{}, err
		}
	}
	j := &job{options: o, dir: filepath.Join(root, "Session"+newUUID()), started: map[timingKey]bool{}}
	j.result = result{Logs: []logLine{}, Timings: []timing{}, Replacements: []replacement{}}
	size, err := unpack(o.template, j.dir)
	if err != nil {
		return result{}, err
	}
	state, err := os.ReadFile(o.state)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return result{}, err
	}
	if size+len(state) > messageLimit {
		err = errors.New("the archive and the state do not fit one message")
	} else {
		err = j.run(state)
	}
	if err != nil {
		j.result.Error = err.Error()
	}
	return j.result, nil
}

// unpack copies folders and regular files only: links do not survive Coder's unpacking.
func unpack(from, to string) (size int, err error) {
	err = fs.WalkDir(os.DirFS(from), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := entry.Info()
		switch {
		case err != nil:
			return err
		case path == ".pulumi-coder":
			return fs.SkipDir // No way of uploading packs it.
		case entry.IsDir():
			return os.MkdirAll(filepath.Join(to, path), 0o700)
		case !info.Mode().IsRegular():
			return nil
		}
		content, err := os.ReadFile(filepath.Join(from, path))
		if err != nil {
			return err
		}
		size += 512 + len(content)
		return os.WriteFile(filepath.Join(to, path), content, info.Mode().Perm())
	})
	return size, err
}

func (j *job) run(state []byte) error {
	if err := j.askVersion(); err != nil {
		return err
	}
	if j.version.LessThan(version.Must(version.NewVersion("1.1.0"))) {
		return fmt.Errorf("version %s is below the floor: Coder would download Terraform", j.version)
	}
	if err := j.init(); err != nil {
		return err
	}
	variables, err := parseVariables(j.dir)
	if err != nil {
		return err
	}
	j.result.Variables = variables
	if j.variables, err = resolveVariables(variables, j.variables); err != nil {
		return err
	}
	switch j.kind {
	case "import":
		if j.result.Graph, err = j.planAndConvert("start"); err != nil {
			return err
		}
		startPlan := j.result.Plan
		j.result.StopGraph, err = j.planAndConvert("stop")
		j.result.Plan = startPlan
		return err
	case "dry-run":
		j.result.Graph, err = j.planAndConvert("start")
		return err
	}
	return j.build(state)
}

func (j *job) askVersion() error {
	if j.version != nil && (j.kind == "time" || strings.HasPrefix(j.sequence, "newer")) {
		return nil
	}
	output, err := j.output("version", filepath.Dir(j.dir), os.Environ(), "version", "-json")
	if err != nil {
		return err
	}
	var answer tfjson.VersionOutput
	if err := json.Unmarshal(output, &answer); err != nil {
		return fmt.Errorf("version: %w", err)
	}
	j.result.Version = answer.Version
	j.version, err = version.NewVersion(answer.Version)
	return err
}

func (j *job) atLeast(floor string) bool {
	return j.version.GreaterThanOrEqual(version.Must(version.NewVersion(floor)))
}

func (j *job) init() error {
	if j.sequence == "newer-without-init" {
		return nil
	}
	args := []string{"init", "-no-color", "-input=false"}
	if j.atLeast("1.9.0") {
		args = append(args, "-json")
	}
	return j.logged("init", baseEnvironment(), args...)
}

func (j *job) planFile() string  { return filepath.Join(j.dir, "terraform.tfplan") }
func (j *job) stateFile() string { return filepath.Join(j.dir, "terraform.tfstate") }

// plan returns the plan and, in the newer sequences, the graph that was drawn meanwhile.
func (j *job) plan(transition string) (*tfjson.Plan, string, error) {
	if err := j.askVersion(); err != nil {
		return nil, "", err
	}
	args := []string{"plan", "-no-color", "-input=false", "-json", "-refresh=true", "-out=" + j.planFile()}
	if transition == "destroy" {
		args = append(args, "-destroy")
	}
	for _, name := range slices.Sorted(maps.Keys(j.variables)) {
		args = append(args, "-var", name+"="+j.variables[name])
	}
	var early string
	var beside sync.WaitGroup
	if strings.HasPrefix(j.sequence, "newer") {
		beside.Go(func() { early, _ = j.graph() })
	}
	err := j.logged("plan", append(j.buildEnvironment(transition), j.planEnvironment()...), args...)
	beside.Wait()
	if err != nil {
		return nil, "", err
	}
	if info, err := os.Stat(j.planFile()); err == nil {
		j.result.PlanMode = fmt.Sprintf("%o", info.Mode().Perm())
	}
	plan, err := j.showPlan()
	if err != nil {
		return nil, "", err
	}
	j.result.DailyCost, err = dailyCost(plan.PlannedValues.RootModule)
	return plan, early, err
}

func (j *job) showPlan() (*tfjson.Plan, error) {
	output, err := j.output("show-plan", j.dir, baseEnvironment(), "show", "-json", "-no-color", j.planFile())
	if err != nil {
		return nil, err
	}
	plan := new(tfjson.Plan)
	if err := json.Unmarshal(output, plan); err != nil {
		return nil, fmt.Errorf("show-plan: %w", err)
	}
	if plan.PlannedValues == nil || plan.PlannedValues.RootModule == nil {
		return nil, errors.New("show-plan: planned_values.root_module is missing")
	}
	j.result.Plan = bytes.TrimSpace(output)
	return plan, nil
}

func (j *job) graph() (string, error) {
	args := []string{"graph"}
	if j.atLeast("1.7.0") {
		args = append(args, "-type=plan")
	}
	output, err := j.output("graph", j.dir, baseEnvironment(), args...)
	if err != nil {
		return "", err
	}
	return string(output), nil
}

func (j *job) planAndConvert(transition string) (*graphComplete, error) {
	_, dot, err := j.plan(transition)
	if err != nil {
		return nil, err
	}
	plan, err := j.showPlan()
	if err != nil {
		return nil, err
	}
	if dot == "" {
		if dot, err = j.graph(); err != nil {
			return nil, err
		}
	}
	var entries []*tfjson.StateResource
	if plan.PriorState != nil && plan.PriorState.Values != nil {
		entries = slices.DeleteFunc(flatten(plan.PriorState.Values.RootModule), func(entry *tfjson.StateResource) bool {
			return entry.Mode != tfjson.DataResourceMode
		})
	}
	return convert(append(entries, flatten(plan.PlannedValues.RootModule)...), dot)
}

func (j *job) build(state []byte) error {
	var dot string
	if len(state) > 0 || j.transition != "destroy" {
		if len(state) > 0 {
			if err := os.WriteFile(j.stateFile(), state, 0o600); err != nil {
				return err
			}
		}
		plan, early, err := j.plan(j.transition)
		if err != nil {
			return err
		}
		if !strings.Contains(early, " (orphan)") && !strings.Contains(early, " (deposed ") {
			dot = early
		}
		if j.sequence == "older" {
			if _, err := j.graph(); err != nil {
				return err
			}
		}
		j.reportReplacements(plan)
		if err := j.apply(); err != nil {
			return err
		}
	}
	output, err := j.output("show-state", j.dir, baseEnvironment(), "show", "-json", "-no-color")
	if err != nil {
		return err
	}
	var shown tfjson.State
	if err := json.Unmarshal(output, &shown); err != nil {
		return fmt.Errorf("show-state: %w", err)
	}
	if dot == "" {
		if dot, err = j.graph(); err != nil {
			return err
		}
	}
	var entries []*tfjson.StateResource
	if shown.Values != nil {
		entries = flatten(shown.Values.RootModule)
	}
	j.result.Graph, err = convert(entries, dot)
	return err
}

func (j *job) reportReplacements(plan *tfjson.Plan) {
	for _, change := range plan.ResourceChanges {
		if strings.HasPrefix(change.Type, "coder_") || change.Change == nil || change.Change.Actions.NoOp() {
			continue
		}
		found := replacement{Resource: change.Address}
		for _, path := range change.Change.ReplacePaths {
			steps, _ := path.([]any)
			var words []string
			for _, step := range steps {
				words = append(words, fmt.Sprint(step))
			}
			found.Paths = append(found.Paths, strings.Join(words, "."))
		}
		if len(found.Paths) > 0 {
			j.result.Replacements = append(j.result.Replacements, found)
		}
	}
	if j.prebuild != "claim" || len(j.result.Replacements) == 0 {
		return
	}
	// The only command whose failure does not fail the job.
	text, _ := j.output("show-text", j.dir, baseEnvironment(), "show", "-no-color", j.planFile())
	for line := range strings.Lines(string(text)) {
		level := "info"
		if strings.Contains(line, "# forces replacement") {
			level = "warn"
		}
		j.log("show-text", level, strings.TrimRight(line, "\n"))
	}
}

func (j *job) apply() error {
	if err := j.askVersion(); err != nil {
		return err
	}
	stopWatching := j.watch()
	failure := j.logged("apply", j.buildEnvironment(j.transition),
		"apply", "-no-color", "-auto-approve", "-input=false", "-json", j.planFile())
	failure = errors.Join(failure, stopWatching())
	// The state is stored whether or not the apply failed.
	state, err := os.ReadFile(j.stateFile())
	if err == nil && j.state != "" {
		err = os.WriteFile(j.state, state, 0o600)
	}
	if failure != nil {
		return failure
	}
	return err
}
