// The ProvisionerDaemon service.

package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/google/uuid"
	"storj.io/drpc"
)

var errDuplicate = errors.New("duplicate key value violates a unique constraint")

var unary = map[string]struct {
	request, reply codec
	handle         func(*server, *job, json.RawMessage) (object, error)
}{
	"UpdateJob":   {"provisionerd.UpdateJobRequest", "provisionerd.UpdateJobResponse", (*server).updateJob},
	"CommitQuota": {"provisionerd.CommitQuotaRequest", "provisionerd.CommitQuotaResponse", (*server).commitQuota},
	"FailJob":     {"provisionerd.FailedJob", "provisionerd.Empty", (*server).failJob},
	"CompleteJob": {"provisionerd.CompletedJob", "provisionerd.Empty", (*server).completeJob},
}

func (d *daemon) HandleRPC(stream drpc.Stream, rpc string) error {
	name, ours := strings.CutPrefix(rpc, "/provisionerd.ProvisionerDaemon/")
	if ours && name == "AcquireJobWithCancel" {
		return d.acquire(stream)
	}
	method, known := unary[name]
	if !ours || !known {
		return fmt.Errorf("unknown rpc %q", rpc)
	}
	var request json.RawMessage
	if err := stream.MsgRecv(&request, method.request); err != nil {
		return err
	}
	reply, err := d.call(name, request)
	if err != nil {
		return err
	}
	return stream.MsgSend(reply, method.reply)
}

func (d *daemon) call(method string, request json.RawMessage) (object, error) {
	var common struct {
		JobID string `json:"job_id"`
		update
	}
	if err := json.Unmarshal(request, &common); err != nil {
		return nil, err
	}
	s := d.server
	s.mu.Lock()
	defer s.mu.Unlock()
	j := s.jobs[common.JobID]
	switch {
	case !d.Connected:
		return nil, errors.New("the connection was cut")
	case j == nil || j.daemon != d.identity():
		return nil, errors.New("the job is unknown, or belongs to another daemon")
	case slices.Contains(j.spec.Refuse, method):
		return nil, errors.New("the database is read-only")
	}
	points := []string{method}
	for _, line := range common.Logs {
		points = append(points, line.Stage)
	}
	if len(common.Variables) > 0 {
		points = append(points, "variables")
	}
	if s.cutAt(j, "before:", points) {
		return nil, errors.New("the connection was cut")
	}
	defer s.cutAt(j, "after:", points)
	j.heard = time.Now()
	return unary[method].handle(s, j, request)
}

func (s *server) cutAt(j *job, when string, points []string) bool {
	for _, point := range points {
		if at := slices.Index(j.CutsLeft, when+point); at >= 0 {
			j.CutsLeft = slices.Delete(j.CutsLeft, at, at+1)
			s.cut()
			return true
		}
	}
	return false
}

func (d *daemon) acquire(stream drpc.Stream) error {
	s := d.server
	defer stream.Close()
	ended := make(chan error, 1)
	go func() { ended <- stream.MsgRecv(&object{}, codec("provisionerd.CancelAcquire")) }()
	for {
		s.mu.Lock()
		if !d.Connected {
			s.mu.Unlock()
			return nil
		}
		if j := s.take(d); j != nil {
			message := s.describe(j)
			s.mu.Unlock()
			s.handOut(stream, j, message)
			return nil
		}
		changed := s.changed
		s.waiting++
		s.mu.Unlock()

		var err error
		stopped := false
		select {
		case <-changed:
		case err = <-ended:
			stopped = true
		}
		s.mu.Lock()
		s.waiting--
		s.mu.Unlock()
		if err != nil { // close-send lands here too, and aborts the wait
			return nil
		}
		if stopped {
			return stream.MsgSend(object{}, codec("provisionerd.AcquiredJob"))
		}
	}
}

func (s *server) handOut(stream drpc.Stream, j *job, message object) {
	encoding := codec("provisionerd.AcquiredJob")
	data, err := encoding.Marshal(message)
	if err == nil && len(data) > maxMessageSize {
		err = errors.New("the job does not fit in one message")
	}
	if err == nil {
		err = stream.MsgSend(message, encoding)
	}
	if err != nil {
		s.mu.Lock()
		s.finish(j, "handing out the job: "+err.Error())
		s.mu.Unlock()
	}
}

func (j *job) violate(format string, values ...any) {
	j.Violations = append(j.Violations, fmt.Sprintf(format, values...))
}

func (s *server) updateJob(j *job, request json.RawMessage) (object, error) {
	var u update
	if err := json.Unmarshal(request, &u); err != nil {
		return nil, err
	}
	j.Updates++
	if err := j.addLogs(u.Logs); err != nil {
		j.violate("%v", err)
		return nil, err
	}
	if len(u.Tags) > 0 {
		if j.Tags != nil {
			return nil, errDuplicate
		}
		j.Tags = u.Tags
	}
	if len(u.Readme) > 0 {
		if !utf8.Valid(u.Readme) || slices.Contains(u.Readme, 0) {
			return nil, errors.New("the README is not valid text")
		}
		j.Readme = string(u.Readme)
	}
	if len(u.Variables) > 0 && j.Variables != nil {
		return nil, errDuplicate
	}
	var values []namedValue
	var missing []string
	for _, v := range u.Variables {
		value := v.Default
		for _, given := range u.UserValues {
			if given.Name == v.Name {
				value = given.Value
			}
		}
		if v.Required && value == "" {
			missing = append(missing, v.Name)
		}
		j.Variables, values = append(j.Variables, v), append(values, namedValue{v.Name, value, v.Sensitive})
	}
	if missing != nil {
		return nil, fmt.Errorf("required template variables have no value: %s", strings.Join(missing, ", "))
	}
	return object{"canceled": j.canceled, "variable_values": values}, nil
}

func (j *job) addLogs(lines []logLine) error {
	for _, line := range lines {
		if !named(line.Level) || !named(line.Source) || strings.ContainsRune(line.Stage+line.Output, 0) {
			return fmt.Errorf("a log line cannot be stored: %+v", line)
		}
	}
	for _, line := range lines {
		j.logBytes += len(line.Output)
		switch {
		case utf8.RuneCountInString(line.Output) > 1024 || utf8.RuneCountInString(line.Stage) > 128:
			j.violate("a log line would be cut short: %.40s", line.Output)
		case j.logBytes > 1<<20 && j.logBytes-len(line.Output) <= 1<<20:
			j.violate("the log overflowed")
		case time.Since(time.UnixMilli(line.CreatedAt)).Abs() > time.Hour:
			j.violate("a log line's time is not in milliseconds: %d", line.CreatedAt)
		case j.complete:
			j.violate("a log line came after the end: %.40s", line.Output)
		}
		if !slices.Contains(j.Stages, line.Stage) {
			if line.Source != "PROVISIONER_DAEMON" || line.Level != "INFO" || line.Output != "" {
				j.violate("stage %q does not open with an empty line from the daemon", line.Stage)
			}
			j.Stages = append(j.Stages, line.Stage)
		}
		j.Logs = append(j.Logs, line)
	}
	return nil
}

func (s *server) commitQuota(j *job, request json.RawMessage) (object, error) {
	var asked struct {
		Cost int `json:"daily_cost"`
	}
	if err := json.Unmarshal(request, &asked); err != nil || j.workspace == nil {
		return nil, cmp.Or(err, errors.New("the job is not a build"))
	}
	j.Cost = &asked.Cost
	if s.Budget == nil {
		return object{"ok": true, "budget": -1}, nil
	}
	consumed := asked.Cost - j.workspace.cost
	for _, w := range s.workspaces {
		consumed += w.cost
	}
	ok := consumed <= *s.Budget || asked.Cost < j.workspace.cost
	if ok {
		j.workspace.cost = asked.Cost
	}
	return object{"ok": ok, "credits_consumed": consumed, "budget": *s.Budget}, nil
}

func (j *job) checkStages() {
	if len(j.Stages) < 2 || j.Stages[0] != "Setting up" || j.Stages[len(j.Stages)-1] != "Cleaning Up" {
		j.violate("the job ended after the stages %q", j.Stages)
	}
}

func (s *server) failJob(j *job, request json.RawMessage) (object, error) {
	var failed failure
	if err := json.Unmarshal(request, &failed); err != nil {
		return nil, err
	}
	if j.Status != "running" {
		return nil, errors.New("the job has already completed")
	}
	if strings.ContainsRune(failed.Error, 0) {
		return nil, errors.New("the error is not valid text")
	}
	if failed.Error == "" {
		j.violate("FailJob has no error, which counts as success")
	}
	if (j.workspace != nil) != (failed.Build != nil) {
		j.violate("FailJob has the wrong type")
	} else if failed.Build != nil && len(failed.Build.State) > 0 {
		j.workspace.state, j.SentState = failed.Build.State, true
	}
	j.checkStages()
	j.ErrorCode, j.complete = failed.Code, true
	s.finish(j, failed.Error)
	return object{}, nil
}

func (s *server) completeJob(j *job, request json.RawMessage) (object, error) {
	var done completion
	if err := json.Unmarshal(request, &done); err != nil {
		return nil, err
	}
	if j.complete { // a reaped job is not complete, and is accepted
		return nil, errDuplicate
	}
	c := checker{server: s, job: j, tokens: map[string]string{}}
	problem := ""
	switch {
	case done.Build != nil && j.workspace != nil:
		c.resources(done.Build.Resources, transitions[j.Kind] == "START")
	case done.DryRun != nil && j.Kind == "dry_run":
		c.resources(done.DryRun.Resources, true)
	case done.Import != nil && j.Kind == "import":
		c.template(done.Import)
		for _, provider := range done.Import.ExternalAuth {
			if !slices.Contains(s.ExternalAuth, provider.ID) {
				problem = fmt.Sprintf("external auth provider %q is not configured", provider.ID)
			}
		}
	default:
		return nil, errors.New("the result has no type, or not the job's")
	}
	if c.problems != nil {
		return nil, errors.Join(c.problems...)
	}
	if w := j.workspace; w != nil {
		if len(done.Build.State) == 0 && j.Kind != "delete" {
			j.violate("CompleteJob erased the state")
		}
		for _, timing := range done.Build.Timings {
			if timing.Start == "" || timing.End == "" || !slices.Contains([]string{"init", "plan", "graph", "apply"}, timing.Stage) {
				j.violate("a timing would be skipped: %+v", timing)
			}
		}
		w.state, j.SentState = done.Build.State, len(done.Build.State) > 0
		for _, id := range c.appIDs {
			s.appOwners[id] = w
		}
		if j.Kind == "prebuild" {
			for _, token := range c.tokens {
				w.firstTokens = append(w.firstTokens, object{"agent_id": uuid.NewString(), "token": token})
			}
		}
		if j.Kind == "delete" {
			w.cost = 0
		}
	}
	j.checkStages()
	j.Result, j.Tokens, j.complete = request, c.tokens, true
	s.finish(j, problem)
	return object{}, nil
}
