// A gRPC client of Provisioner.Session on a Unix socket.

package main

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"time"
)

// sessionClient holds one stream at a time.
type sessionClient struct {
	requests *io.PipeWriter
	response *http.Response
}

// open starts a stream, and abandons the one before it.
func (c *sessionClient) open(socket string) error {
	if c.response != nil {
		c.requests.Close()
		c.response.Body.Close()
	}
	transport := &http.Transport{
		Protocols: new(http.Protocols),
		DialContext: func(context.Context, string, string) (net.Conn, error) {
			return net.Dial("unix", socket)
		},
	}
	transport.Protocols.SetUnencryptedHTTP2(true)
	var body io.Reader
	body, c.requests = io.Pipe()
	client := http.Client{Transport: transport, Timeout: 20 * time.Minute}
	var err error
	c.response, err = client.Post("http://localhost/provisioner.Provisioner/Session", "application/grpc", body)
	return err
}

// send writes one Request, given in JSON. With a template, the request is the init that carries it.
func (c *sessionClient) send(request json.RawMessage, template string) error {
	var message any = request
	if template != "" {
		archive, err := pack(template)
		if err != nil {
			return err
		}
		message = object{"init": object{"template_source_archive": archive}}
	}
	data, err := codec("provisioner.Request").Marshal(message)
	if err != nil {
		return err
	}
	_, err = c.requests.Write(append(binary.BigEndian.AppendUint32([]byte{0}, uint32(len(data))), data...))
	return err
}

// receive returns the next Response, or the status that ended the stream.
func (c *sessionClient) receive() (object, error) {
	var header [5]byte
	if _, err := io.ReadFull(c.response.Body, header[:]); err == io.EOF {
		trailer := c.response.Trailer
		return object{"status": trailer.Get("grpc-status"), "message": trailer.Get("grpc-message")}, nil
	} else if err != nil {
		return nil, err
	}
	data := make([]byte, binary.BigEndian.Uint32(header[1:]))
	if _, err := io.ReadFull(c.response.Body, data); err != nil {
		return nil, err
	}
	var response object
	err := codec("provisioner.Response").Unmarshal(data, &response)
	return response, err
}
