// The HTTP side: who may connect as a daemon, and the WebSocket, yamux and dRPC layers above it.

package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"regexp"
	"strings"

	"github.com/coder/websocket"
	"github.com/google/uuid"
	"github.com/hashicorp/yamux"
	"storj.io/drpc/drpcmanager"
	"storj.io/drpc/drpcserver"
	"storj.io/drpc/drpcwire"
)

var semver = regexp.MustCompile(`^v\d+\.\d+\.\d+(-[0-9A-Za-z.-]+)?(\+[0-9A-Za-z.-]+)?$`)

// daemon is one accepted connection.
type daemon struct {
	Name         string            `json:"name"`
	Organization string            `json:"organization"`
	Tags         map[string]string `json:"tags"`
	Version      string            `json:"version"`
	Healthy      bool              `json:"healthy"` // what the deployment's health report would say
	Connected    bool              `json:"connected"`
	URL          string            `json:"url"`
	Headers      http.Header       `json:"headers"`

	server *server
	drop   func() error
}

// identity owns jobs, and outlives a connection.
func (d *daemon) identity() string { return d.Organization + "/" + d.Name + "/" + d.Tags["owner"] }

type refusal struct {
	status      int
	Message     string   `json:"message"`
	Validations []object `json:"validations,omitempty"`
}

func (s *server) admit(r *http.Request) (*daemon, *refusal) {
	refuse := func(status int, message string) (*daemon, *refusal) {
		return nil, &refusal{status: status, Message: message}
	}
	query := r.URL.Query()
	d := &daemon{
		Name: query.Get("name"), Organization: r.PathValue("org"), Version: query.Get("version"),
		Healthy: semver.MatchString(r.Header.Get("X-Coder-Build-Version")),
		Tags:    map[string]string{}, URL: r.URL.String(), Headers: r.Header, server: s,
	}
	key := r.Header.Get("Coder-Provisioner-Daemon-Key")
	psk := r.Header.Get("Coder-Provisioner-Daemon-PSK")
	token := r.Header.Get("Coder-Session-Token")
	switch {
	case s.down:
		return refuse(http.StatusBadGateway, "The server is restarting.")
	case s.Unlicensed:
		return refuse(http.StatusForbidden, "This deployment has no licence for external provisioner daemons.")
	case token != "" && key+psk != "":
		return refuse(http.StatusBadRequest, "A session token cannot be combined with another credential.")
	case key != "" && psk != "", key+psk+token == "",
		key != "" && key != s.Key, psk != "" && psk != s.PSK, token != "" && token != s.SessionToken:
		return refuse(http.StatusUnauthorized, "The credential is not valid.")
	case d.Organization != "default" && d.Organization != "research":
		return refuse(http.StatusNotFound, "No such organization.")
	case psk != "" && d.Organization != "default":
		return refuse(http.StatusForbidden, "A pre-shared key works in the default organization only.")
	case key != "" && query.Has("tag"):
		return refuse(http.StatusForbidden, "A key fixes the tags.")
	case len(d.Name) > 64:
		return refuse(http.StatusBadRequest, "The name is too long.")
	case !query.Has("provisioner"):
		return refuse(http.StatusBadRequest, "No provisioner type was given.")
	}
	for _, kind := range query["provisioner"] {
		if kind != "terraform" && kind != "echo" {
			return refuse(http.StatusBadRequest, "Unknown provisioner type.")
		}
	}
	for _, tag := range query["tag"] {
		name, value, ok := strings.Cut(tag, "=")
		if !ok {
			return refuse(http.StatusBadRequest, "A tag is malformed.")
		}
		d.Tags[name] = value
	}
	if key != "" {
		maps.Copy(d.Tags, s.KeyTags)
	}
	d.Tags = completeTags(d.Tags)
	if d.Name == "" {
		d.Name = uuid.NewString()
	}
	if d.Version == "" {
		d.Version = "1.0"
	}
	var major, minor int
	if _, err := fmt.Sscanf(d.Version, "%d.%d", &major, &minor); err != nil || major != 1 || minor > s.APIMinor {
		detail := fmt.Sprintf("this server has version 1.%d", s.APIMinor)
		return nil, &refusal{http.StatusBadRequest, "Unusable API version.", []object{{"field": "version", "detail": detail}}}
	}
	return d, nil
}

func (s *server) serveDaemon(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	s.attempts++
	d, refused := s.admit(r)
	s.mu.Unlock()
	if refused != nil {
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(refused.status)
		_ = json.NewEncoder(w).Encode(refused)
		return
	}

	socket, err := websocket.Accept(w, r, &websocket.AcceptOptions{CompressionMode: websocket.CompressionDisabled})
	if err != nil {
		return
	}
	defer socket.CloseNow()
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	stream := websocket.NetConn(ctx, socket, websocket.MessageBinary)
	socket.SetReadLimit(256 << 10) // after NetConn, which lifts the limit
	config := yamux.DefaultConfig()
	config.LogOutput = io.Discard
	streams, err := yamux.Server(stream, config)
	if err != nil {
		return
	}
	defer streams.Close()

	s.mu.Lock()
	d.Connected, d.drop = true, socket.CloseNow
	s.daemons = append(s.daemons, d)
	s.mu.Unlock()
	limits := drpcmanager.Options{Reader: drpcwire.ReaderOptions{MaximumBufferSize: maxMessageSize}}
	_ = drpcserver.NewWithOptions(d, drpcserver.Options{Manager: limits}).Serve(ctx, streams)
	s.mu.Lock()
	d.Connected = false
	s.mu.Unlock()
}

func (s *server) describeKey(w http.ResponseWriter, r *http.Request) {
	if s.Unlicensed || r.Header.Get("Coder-Provisioner-Daemon-Key") != s.Key {
		w.WriteHeader(http.StatusForbidden)
		return
	}
	tags := map[string]string{}
	maps.Copy(tags, s.KeyTags)
	_ = json.NewEncoder(w).Encode(object{"name": "pulumi", "tags": completeTags(tags)})
}

// cut drops every connection with no goodbye. The caller holds the lock.
func (s *server) cut() {
	for _, d := range s.daemons {
		if d.Connected {
			d.Connected = false
			_ = d.drop()
		}
	}
}
