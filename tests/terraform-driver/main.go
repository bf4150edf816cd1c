// Command terraform-driver runs a `terraform` binary the way Coder's built-in provisioner does, reads its output
// with the libraries that Coder uses, and prints what Coder would conclude, as JSON.
//
//	terraform-driver import|dry-run|build|time -terraform BINARY -template DIR [flags]
//	terraform-driver form < requests.json
//
// `time` is a build that asks for the version only once, so that it is made of exactly seven commands. The exit
// status is 0 when the job succeeded, 1 when it failed, and 2 when the driver could not do its own part.
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"strings"
)

// pairs is a repeatable NAME=VALUE flag.
type pairs map[string]string

func (p pairs) String() string { return "" }

func (p pairs) Set(text string) error {
	name, value, ok := strings.Cut(text, "=")
	if !ok {
		return errors.New("want NAME=VALUE")
	}
	p[name] = value
	return nil
}

type options struct {
	kind, binary, template, state, transition, sequence string
	workspaceID, workspaceName, owner, groups, prebuild string
	cancelWhen                                          string
	debug, watchState                                   bool
	parameters, previous, variables, auth, tokens       pairs
}

func parseOptions(kind string, args []string) options {
	o := options{kind: kind, parameters: pairs{}, previous: pairs{}, variables: pairs{}, auth: pairs{}, tokens: pairs{}}
	f := flag.NewFlagSet(kind, flag.ExitOnError)
	f.StringVar(&o.binary, "terraform", "terraform", "the binary to run")
	f.StringVar(&o.template, "template", ".", "the template's folder; the job works on a copy")
	f.StringVar(&o.state, "state", "", "the stored state: read before a build, and written after its apply")
	f.StringVar(&o.transition, "transition", "start", "start, stop or destroy")
	f.StringVar(&o.sequence, "sequence", "current", "older (graph after plan too), current, newer (graph beside plan) or newer-without-init")
	f.StringVar(&o.workspaceID, "workspace-id", "7b3f2c1e-5a44-4d0b-9c6e-2f8a1d9e0b37", "")
	f.StringVar(&o.workspaceName, "workspace", "dev", "")
	f.StringVar(&o.owner, "owner", "owner", "")
	f.StringVar(&o.groups, "groups", "Everyone", "the owner's groups, separated by commas")
	f.StringVar(&o.prebuild, "prebuild", "", "create or claim")
	f.StringVar(&o.cancelWhen, "cancel-when", "", "cancel the job once this file exists")
	f.BoolVar(&o.debug, "debug", false, "a debug build")
	f.BoolVar(&o.watchState, "watch-state", false, "read the state file all through the apply, and fail if it is ever broken")
	f.Var(o.parameters, "p", "a parameter's value")
	f.Var(o.previous, "previous", "a parameter's value in the build before")
	f.Var(o.variables, "var", "a template variable's value")
	f.Var(o.auth, "external-auth", "PROVIDER=TOKEN")
	f.Var(o.tokens, "running-token", "AGENT_ID=TOKEN, on a claim")
	_ = f.Parse(args)
	return o
}

func run(args []string) (any, bool, error) {
	if len(args) == 0 {
		return nil, false, errors.New("usage: terraform-driver import|dry-run|build|time|form [flags]")
	}
	switch args[0] {
	case "form":
		forms, err := renderForms(os.Stdin)
		return forms, true, err
	case "import", "dry-run", "build", "time":
		result, err := runJob(parseOptions(args[0], args[1:]))
		return result, result.Error == "", err
	}
	return nil, false, fmt.Errorf("unknown command %q", args[0])
}

func main() {
	output, succeeded, err := run(os.Args[1:])
	if err == nil {
		err = json.NewEncoder(os.Stdout).Encode(output)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "terraform-driver:", err)
		os.Exit(2)
	}
	if !succeeded {
		os.Exit(1)
	}
}
