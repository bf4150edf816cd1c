// Listeners on loopback: the server, with a private CA if asked, and a proxy that leads only to it.

package main

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"io"
	"log"
	"net"
	"net/http"
	"time"
)

func (s *server) listen() (object, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	proxy, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	address := listener.Addr().String()
	s.url = "http://" + address
	var authority []byte
	if s.TLS {
		var certificate tls.Certificate
		if authority, certificate, err = issueCertificate(); err != nil {
			return nil, err
		}
		// Offering HTTP/2, as real front ends do, catches a client that agrees to it and then cannot upgrade.
		config := &tls.Config{Certificates: []tls.Certificate{certificate}, NextProtos: []string{"h2", "http/1.1"}}
		listener, s.url = tls.NewListener(listener, config), "https://"+address
	}
	routes := http.NewServeMux()
	routes.HandleFunc("GET /api/v2/organizations/{org}/provisionerdaemons/serve", s.serveDaemon)
	routes.HandleFunc("GET /api/v2/provisionerkeys/{unused}", s.describeKey)
	go (&http.Server{Handler: routes, ErrorLog: log.New(io.Discard, "", 0)}).Serve(listener)
	go http.Serve(proxy, s.tunnelTo(address))
	return object{"url": s.url, "proxy": "http://" + proxy.Addr().String(), "ca": string(authority)}, nil
}

func (s *server) tunnelTo(address string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodConnect || r.Host != address {
			http.Error(w, "this proxy leads only to the stand-in server", http.StatusForbidden)
			return
		}
		far, err := net.Dial("tcp", address)
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadGateway)
			return
		}
		defer far.Close()
		near, _, err := http.NewResponseController(w).Hijack()
		if err != nil {
			return
		}
		defer near.Close()
		s.mu.Lock()
		s.tunnels++
		s.mu.Unlock()
		_, _ = io.WriteString(near, "HTTP/1.1 200 OK\r\n\r\n")
		go func() {
			_, _ = io.Copy(far, near)
			far.Close()
		}()
		_, _ = io.Copy(near, far)
	}
}

// issueCertificate makes a CA, returned as PEM, and a certificate from it for 127.0.0.1.
func issueCertificate() ([]byte, tls.Certificate, error) {
	var none tls.Certificate
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, none, err
	}
	from, until := time.Now().Add(-time.Hour), time.Now().Add(24*time.Hour)
	authority := &x509.Certificate{
		Subject: pkix.Name{CommonName: "test CA"}, NotBefore: from, NotAfter: until,
		IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageCertSign,
	}
	leaf := &x509.Certificate{
		Subject: pkix.Name{CommonName: "coder"}, NotBefore: from, NotAfter: until,
		IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
	}
	authorityDER, err := x509.CreateCertificate(rand.Reader, authority, authority, key.Public(), key)
	if err != nil {
		return nil, none, err
	}
	leafDER, err := x509.CreateCertificate(rand.Reader, leaf, authority, key.Public(), key)
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: authorityDER}),
		tls.Certificate{Certificate: [][]byte{leafDER}, PrivateKey: key}, err
}
