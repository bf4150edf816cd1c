// Log lines and the timings in them.

package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"
)

type logLine struct {
	Stage  string `json:"stage"`
	Level  string `json:"level"`
	Output string `json:"output"`
}

type timingKey struct {
	Kind     string `json:"-"`
	Stage    string `json:"stage"`
	Action   string `json:"action"`
	Source   string `json:"source"`
	Resource string `json:"resource"`
}

type timing struct {
	timingKey
	Failed bool `json:"failed"`
}

type machineLine struct {
	Level      string `json:"@level"`
	Message    string `json:"@message"`
	Timestamp  string `json:"@timestamp"`
	Type       string `json:"type"`
	Code       string `json:"message_code"`
	Diagnostic *struct{ Severity, Summary, Detail string }
	Hook       struct {
		Action   string
		Resource struct {
			Addr     string
			Provider string `json:"implied_provider"`
		}
	}
}

func (j *job) log(stage, level, output string) {
	j.lock.Lock()
	defer j.lock.Unlock()
	j.result.Logs = append(j.result.Logs, logLine{stage, level, output})
}

// readLogs fails on a line of 64 KiB or more, where Coder would stop reading.
func (j *job) readLogs(stage string, output io.Reader, read func(stage, text string) error) error {
	scanner := bufio.NewScanner(output)
	for scanner.Scan() {
		if text := scanner.Text(); strings.TrimSpace(text) != "" {
			if err := read(stage, text); err != nil {
				return fmt.Errorf("%s: %w: %s", stage, err, text)
			}
		}
	}
	return scanner.Err()
}

func (j *job) readStdout(stage, text string) error {
	var line machineLine
	if json.Unmarshal([]byte(text), &line) != nil {
		j.log(stage, "info", text)
		return nil
	}
	if !slices.Contains([]string{"trace", "debug", "info", "warn", "error"}, line.Level) {
		return fmt.Errorf("unknown log level %q", line.Level)
	}
	j.log(stage, line.Level, line.Message)
	if line.Diagnostic != nil {
		for detail := range strings.Lines(line.Diagnostic.Detail) {
			j.log(stage, line.Level, strings.TrimRight(detail, "\n"))
		}
	}
	if line.Type == "init_output" {
		j.result.Timings = append(j.result.Timings, timing{timingKey: timingKey{Stage: stage, Action: line.Code}})
		return nil
	}
	kind, moment, _ := strings.Cut(line.Type, "_")
	if !slices.Contains([]string{"apply", "provision", "refresh"}, kind) || moment == "progress" {
		return nil
	}
	if _, err := time.Parse("2006-01-02T15:04:05.000000Z07:00", line.Timestamp); err != nil {
		return err
	}
	key := timingKey{kind, stage, line.Hook.Action, line.Hook.Resource.Provider, line.Hook.Resource.Addr}
	if moment == "start" {
		j.started[key] = true
	} else if j.started[key] {
		delete(j.started, key)
		j.result.Timings = append(j.result.Timings, timing{key, moment == "errored"})
	}
	return nil
}

func (j *job) readStderr(stage, text string) error {
	var line machineLine
	switch {
	case json.Unmarshal([]byte(text), &line) != nil:
		j.log(stage, "error", text)
	case line.Level == "info":
		j.log(stage, "debug", line.Message)
	case line.Level != "trace":
		j.log(stage, line.Level, line.Message)
	}
	return nil
}
