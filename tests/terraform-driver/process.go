// Running one command: its time, its cancellation, and the watch on the state file.

package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"time"
)

type command struct {
	Name    string  `json:"name"`
	Seconds float64 `json:"seconds"`
}

// execute fails when the command does, and also when a child still holds its pipes after it has gone: Coder would
// wait for that child.
func (j *job) execute(name, dir string, env []string, stdout, stderr io.Writer, args []string) error {
	cmd := exec.Command(j.binary, args...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = dir, env, stdout, stderr
	cmd.WaitDelay = 20 * time.Second
	start := time.Now()
	if err := cmd.Start(); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	finished := make(chan struct{})
	if j.cancelWhen != "" {
		go j.cancel(cmd.Process, finished)
	}
	err := cmd.Wait()
	close(finished)
	seconds := time.Since(start).Seconds()

	j.lock.Lock()
	defer j.lock.Unlock()
	j.result.Commands = append(j.result.Commands, command{name, seconds})
	j.result.Seconds += seconds
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// cancel signals the process alone, not its group.
func (j *job) cancel(process *os.Process, finished <-chan struct{}) {
	for _, err := os.Stat(j.cancelWhen); err != nil; _, err = os.Stat(j.cancelWhen) {
		select {
		case <-finished:
			return
		case <-time.After(20 * time.Millisecond):
		}
	}
	_ = process.Signal(os.Interrupt)
	select {
	case <-finished:
	case <-time.After(3 * time.Minute):
		_ = process.Kill()
	}
}

// output runs a command whose standard output is one document.
func (j *job) output(name, dir string, env []string, args ...string) ([]byte, error) {
	var stdout, stderr bytes.Buffer
	if err := j.execute(name, dir, env, &stdout, &stderr, args); err != nil {
		return nil, fmt.Errorf("%w: %s", err, stderr.String())
	}
	return stdout.Bytes(), nil
}

// logged runs a command whose output is log lines.
func (j *job) logged(name string, env []string, args ...string) error {
	var stdout, stderr bytes.Buffer
	err := j.execute(name, j.dir, env, &stdout, &stderr, args)
	return errors.Join(err, j.readLogs(name, &stdout, j.readStdout), j.readLogs(name, &stderr, j.readStderr))
}

// watch reads the state file again and again until the function that it returns is called.
func (j *job) watch() func() error {
	if !j.watchState {
		return func() error { return nil }
	}
	stop, verdict := make(chan struct{}), make(chan error, 1)
	go func() {
		var last []byte
		for {
			state, err := os.ReadFile(j.stateFile())
			switch {
			case errors.Is(err, fs.ErrNotExist) && last == nil:
			case err != nil || !json.Valid(state):
				verdict <- fmt.Errorf("the state file was missing or broken during the apply (%d bytes)", len(state))
				return
			case !bytes.Equal(state, last):
				last = state
				j.result.StatesSeen++
			}
			select {
			case <-stop:
				verdict <- nil
				return
			case <-time.After(time.Millisecond):
			}
		}
	}()
	return func() error {
		close(stop)
		return <-verdict
	}
}
