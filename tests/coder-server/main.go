// Command coder-server stands in for the part of a Coder server that external provisioner daemons talk to.
//
// It uses the libraries that Coder uses, and enforces the checks and limits that Coder is known to apply. A test
// drives it with one JSON command per line on standard input, and it exits when that closes.
package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"time"
)

// settings is the first line of input.
type settings struct {
	TLS          bool              `json:"tls"`
	Unlicensed   bool              `json:"unlicensed"`
	Key          string            `json:"key"`
	KeyTags      map[string]string `json:"key_tags"`
	PSK          string            `json:"psk"`
	SessionToken string            `json:"session_token"`
	APIMinor     int               `json:"api_minor"`
	Budget       *int              `json:"budget"` // absent: quotas are not licensed
	ExternalAuth []string          `json:"external_auth"`
}

type command struct {
	Op        string          `json:"op"`
	Job       spec            `json:"job"`
	ID        string          `json:"id"`
	Seconds   int             `json:"seconds"`
	Workspace string          `json:"workspace"`
	Path      string          `json:"path"`
	Down      bool            `json:"down"`
	Request   json.RawMessage `json:"request"`
}

func main() {
	protos := flag.String("protos", "", "the folder that holds provisioner.proto and provisionerd.proto")
	flag.Parse()
	if err := run(*protos); err != nil {
		log.Fatal(err)
	}
}

func run(protos string) error {
	if err := loadProtos(protos); err != nil {
		return err
	}
	in, out := json.NewDecoder(bufio.NewReader(os.Stdin)), json.NewEncoder(os.Stdout)
	in.DisallowUnknownFields()
	config := settings{APIMinor: 20}
	if err := in.Decode(&config); err != nil {
		return err
	}
	s := newServer(config)
	addresses, err := s.listen()
	if err != nil {
		return err
	}
	go s.reapSilentJobs()
	for reply := any(addresses); out.Encode(reply) == nil && in.More(); {
		var c command
		if err := in.Decode(&c); err != nil {
			return err
		}
		if reply, err = s.obey(c); err != nil {
			reply = object{"failure": err.Error()}
		}
	}
	return nil
}

func (s *server) obey(c command) (any, error) {
	switch c.Op {
	case "submit":
		return s.submit(c.Job)
	case "session_open":
		return object{}, s.session.open(c.Path)
	case "session_send":
		return object{}, s.session.send(c.Request, c.Path)
	case "session_receive":
		return s.session.receive()
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	switch c.Op {
	case "status":
		return snapshot(object{"daemons": s.daemons, "attempts": s.attempts, "waiting": s.waiting, "tunnels": s.tunnels})
	case "cut":
		s.down = c.Down
		s.cut()
		return object{}, nil
	case "pull_state":
		return object{}, os.WriteFile(c.Path, s.workspace(c.Workspace).state, 0o600)
	case "push_state":
		state, err := os.ReadFile(c.Path)
		s.workspace(c.Workspace).state = state
		return object{}, err
	}

	j := s.jobs[c.ID]
	if j == nil {
		return nil, fmt.Errorf("%s: no job %q", c.Op, c.ID)
	}
	switch c.Op {
	case "job":
	case "wait":
		s.mu.Unlock()
		select {
		case <-j.done:
		case <-time.After(time.Duration(c.Seconds) * time.Second):
		}
		s.mu.Lock()
	case "cancel":
		j.canceled = true
	case "reap":
		s.finish(j, reaped)
	default:
		return nil, errors.New("unknown command " + c.Op)
	}
	return snapshot(j)
}

// snapshot encodes a value while the lock that guards it is still held.
func snapshot(value any) (any, error) {
	data, err := json.Marshal(value)
	return json.RawMessage(data), err
}
